#include "core/reflections/user/user_program.hpp"

#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/gl/program_cache.hpp"
#include "core/gl/user_code/compile_log.hpp"

namespace rl {
namespace {

/// The renderer's own inputs and outputs are named as uNear and oImages are, and the processor finds them by name.
bool isNamedAsBinding(std::string_view name) {
    return name.size() > 1 && (name[0] == 'u' || name[0] == 'o') &&
           std::isupper(static_cast<unsigned char>(name[1])) != 0;
}

/// The renderer's library and the interface over it. The library's names, such as `saturate` and `Ray`, are renamed
/// while it is read, so that the user has them free and cannot come to depend on them.
std::string interfaceSource(const gl::Gpu& gpu, bool drawsBuffer) {
    const gl::Defines defines{{"COMPUTE_SHADER", gpu.usesCompute()},
                              {"COUNT_WORK", gpu.workCounter() != nullptr},
                              {"FULL_FLOAT_RADIANCE", gpu.radianceFormat() == GL_RGBA32F},
                              {"RAYS_STORED", true},
                              {"DRAWS_BUFFER", drawsBuffer}};
    std::string source =
        gl::shaderSource("reflections/user/interface.glsl", defines, gpu.settings(), "reflections/user/bridge.glsl");
    const size_t library = source.find("// source ");
    const size_t interface = source.rfind("// source ");
    const std::string_view libraryText = std::string_view(source).substr(library, interface - library);

    std::string renames;
    std::string restores;
    for (const auto& [name, words] : scanUserCode(libraryText).globals) {
        if (name == "main" || name.starts_with("rl") || isNamedAsBinding(name)) continue;
        restores += fmt::format("#undef {}\n", name);
        if (!libraryText.contains("#define " + name)) renames += fmt::format("#define {0} rl_{0}\n", name);
    }
    return source.insert(interface, restores).insert(library, renames);
}

}  // namespace

std::string compiledName(const std::string& uniform) {
    return isNamedAsBinding(uniform) ? "rlUser_" + uniform : uniform;
}

gl::Program& compileUserPass(gl::Gpu& gpu, const UserShader& shader, const UserShader::Buffer* buffer) {
    std::string source = interfaceSource(gpu, buffer != nullptr);
    for (const auto& [name, words] : shader.source.globals) {
        if (compiledName(name) != name) source += fmt::format("#define {} {}\n", name, compiledName(name));
    }
    // A program keeps its uniforms, so jobs that leave different ones at their defaults cannot share one.
    for (const auto& [name, value] : shader.arguments(gpu.settings())) source += fmt::format("// given {}\n", name);
    source += numberedAsUsers(shader.source.code);
    // A function of another type is then an error on the user's own line.
    const std::string entry = buffer != nullptr ? buffer->function : "reflection";
    source += numberedAsUsers(std::string(static_cast<size_t>(shader.source.firstLines.at(entry) - 1), '\n'));
    source += buffer != nullptr ? fmt::format("vec4 rlUserPass(vec2 rlUv) {{ return {}(rlUv); }}\n", entry)
                                : "Answer rlUserAnswer(Ray rlRay) { return reflection(rlRay); }\n";
    try {
        return gpu.programs().get(
            gpu.usesCompute()
                ? gl::ProgramSource{.compute = std::move(source)}
                : gl::ProgramSource{gl::shaderSource("common/fullscreen.vert", {}, gpu.settings()), std::move(source)});
    } catch (const DeviceError& error) {
        throw InputError("the method {} does not compile:{}", shader.file,
                         inUsersTerms(error.what(), shader.file, shader.source.code));
    }
}

}  // namespace rl
