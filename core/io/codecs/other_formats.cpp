#include "core/io/codecs/other_formats.hpp"

#include <dlfcn.h>

namespace rl {

const OtherFormats& otherFormats() {
    static const OtherFormats* const formats = [] {
        void* module = dlopen(REFLECTLAB_OIIO_MODULE, RTLD_LAZY);  // The program's RUNPATH leads to it.
        void* entry = module != nullptr ? dlsym(module, "reflectlabOtherFormats") : nullptr;
        if (entry == nullptr) {
            throw InputError("formats other than PNG, JPEG and WebP need a part of reflectlab that did not load: {}",
                             dlerror());
        }
        return reinterpret_cast<decltype(&reflectlabOtherFormats)>(entry)();
    }();
    return *formats;
}

}  // namespace rl
