#include "core/post/effect_program.hpp"

#include "core/base/error.hpp"
#include "core/gl/shader_source.hpp"
#include "core/gl/user_code/compile_log.hpp"

namespace rl {
namespace {

std::string mainFunction(const Effect& effect) {
    std::string outputs;
    std::string before;
    std::string after;
    if (effect.writesDepth) {
        before += "depth = rlSurfaceOut.w;\n";
        after += "rlSurfaceOut.w = depth;\n";
    }
    if (effect.writesNormal) {
        before += "normal = rlSurfaceOut.xyz;\n";
        after += "rlSurfaceOut.xyz = normal;\n";
    }
    for (size_t i = 0; i < effect.writes.size(); ++i) {
        outputs += fmt::format("layout(location = {}) out vec4 rlBufferOut{};\n", i + 2, i);
        before += fmt::format("{} = {}(0.0);\n", effect.writes[i].name, effect.writes[i].type);
        after += fmt::format("rlBufferOut{} = rlTexel({});\n", i, effect.writes[i].name);
    }
    return fmt::format(
        "{}void main() {{\nrlSurfaceOut = rlSurfaceAt(vUv);\n{}rlColorOut = rlTidy(effect(vUv));\n{}}}\n", outputs,
        before, after);
}

std::string fragmentSource(const Effect& effect, const Settings& settings) {
    std::string source = gl::shaderSource("post/interface.glsl", {}, settings);
    if (effect.builtIn)
        source += fmt::format("// source 1 is post/{}.glsl\n",
                              effect.origin);  // The marker that shaderSource gives each file.
    // A program keeps its uniforms, so calls that leave different ones at their defaults cannot share one.
    for (const auto& [name, value] : effect.arguments) source += fmt::format("// given {}\n", name);
    return source + numberedAsUsers(effect.code) + mainFunction(effect);
}

}  // namespace

gl::Program& compileEffect(gl::ProgramCache& programs, const Effect& effect, const Settings& settings) {
    try {
        return programs.get(
            {gl::shaderSource("common/fullscreen.vert", {}, settings), fragmentSource(effect, settings)});
    } catch (const DeviceError& error) {
        throw InputError("the effect {} does not compile:{}", effect.origin,
                         inUsersTerms(error.what(), effect.origin, effect.code));
    }
}

}  // namespace rl
