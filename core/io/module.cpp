#include "core/io/module.hpp"

#include <dlfcn.h>

#include "core/base/error.hpp"

namespace rl {

void* moduleExport(const char* file, const char* symbol, std::string_view purpose) {
    void* module = dlopen(file, RTLD_LAZY);  // The program's RUNPATH leads to it.
    void* entry = module != nullptr ? dlsym(module, symbol) : nullptr;
    if (entry == nullptr) throw InputError("{} need a part of reflectlab that did not load: {}", purpose, dlerror());
    return entry;
}

}  // namespace rl
