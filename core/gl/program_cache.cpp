#include "core/gl/program_cache.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "core/base/hash.hpp"

namespace rl::gl {
namespace {

void dumpIfAsked(const std::string& source, const char* extension) {
    if (const char* folder = std::getenv("REFLECTLAB_DUMP_SHADERS"); folder != nullptr && !source.empty()) {
        std::filesystem::create_directories(folder);
        std::ofstream(std::filesystem::path(folder) / (Hash().text(source).hex() + extension)) << source;
    }
}

}  // namespace

Program& ProgramCache::get(ProgramSource source) {
    auto& [key, program] = *programs_.try_emplace(std::move(source)).first;
    if (!program) {
        program = std::make_unique<Program>(key, samplers_, compileMs_);
        dumpIfAsked(key.vertex, ".vert");
        dumpIfAsked(key.fragment, ".frag");
        dumpIfAsked(key.compute, ".comp");
    }
    return *program;
}

}  // namespace rl::gl
