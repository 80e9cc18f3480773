#include "core/post/effect_program.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/gl/shader_source.hpp"

namespace rl {
namespace {

/// An effect's lines are numbered from here. Logs differ by driver, and some lose the source number, but all give
/// the line, and no other number in them is this large.
constexpr int lineZero = 70'000'000;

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
    return fmt::format("{}#line {} 1\n{}{}", source, lineZero + 1, effect.code, mainFunction(effect));
}

/// Turns "1:70000012(5): error: ..." or "1(70000012) : error ..." into "fog.glsl:12: error: ...".
std::string inUsersTerms(std::string_view log, const Effect& effect) {
    const std::string zero = std::to_string(lineZero);
    const auto lastLine = std::ranges::count(effect.code.substr(0, effect.code.find_last_not_of(" \t\n")), '\n') + 1;
    std::string message;
    for (const std::string& entry : split(log, '\n')) {
        const size_t at = entry.find(zero.substr(0, 2));
        const auto number = at == std::string::npos ? std::nullopt : parseNumber(entry.substr(at, zero.size()));
        if (!number || *number <= lineZero) continue;
        const size_t colon = entry.find(':', at);
        message += fmt::format("\n{}:{}: {}", effect.origin, std::min(static_cast<long>(*number) - lineZero, lastLine),
                               trim(entry.substr(colon + 1)));
    }
    return message.empty() ? fmt::format(" {}", log) : message;
}

}  // namespace

gl::Program& compileEffect(gl::ProgramCache& programs, const Effect& effect, const Settings& settings) {
    try {
        return programs.get(
            {gl::shaderSource("common/fullscreen.vert", {}, settings), fragmentSource(effect, settings)});
    } catch (const DeviceError& error) {
        throw InputError("the effect {} does not compile:{}", effect.origin, inUsersTerms(error.what(), effect));
    }
}

}  // namespace rl
