#include "core/post/effect.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/gl/shader_source.hpp"
#include "core/options/effect_list.hpp"

namespace rl {
namespace {

constexpr std::array<std::string_view, 6> builtInEffects{"bloom", "dof", "edges", "exposure", "sharpen", "tonemap"};

void rejectUnknownArguments(const EffectCall& call, const std::vector<Declaration>& parameters) {
    std::vector<std::string_view> names;
    names.reserve(parameters.size());
    for (const Declaration& parameter : parameters) names.emplace_back(parameter.name);
    for (const auto& [name, value] : call.arguments) {
        if (std::ranges::contains(names, name)) continue;
        throw InputError("{}: {} has no argument '{}'.{} It takes {}.", postChainKey, call.effect, name,
                         suggestion(name, names), names.empty() ? "none" : alternatives(names));
    }
}

/// Throws InputError for an argument that is unknown, missing or malformed.
std::map<std::string, UniformValue> matchArguments(const EffectCall& call, const std::vector<Declaration>& parameters) {
    rejectUnknownArguments(call, parameters);
    std::map<std::string, UniformValue> values;
    for (const Declaration& parameter : parameters) {
        checkParameterType(call.effect, parameter);
        if (const auto given = call.arguments.find(parameter.name); given != call.arguments.end()) {
            values[parameter.name] =
                parseArgument(fmt::format("{}: the argument '{}' of {}", postChainKey, parameter.name, call.effect),
                              parameter, given->second);
        } else if (parameter.initializer.empty()) {
            throw InputError("{0}:{1}: the argument '{2}' has no default. Give it in {3}, as {0}:{2}=VALUE.",
                             call.effect, parameter.line, parameter.name, postChainKey);
        }
    }
    return values;
}

std::string builtInName(const std::string& typed) {
    std::string name = lowercase(typed);
    if (std::ranges::contains(builtInEffects, name)) return name;
    const bool isCurve = std::ranges::contains(findOption("tonemap")->choices, name);
    throw InputError("{}: an effect is a GLSL file, like ./fog.glsl, or one of {}, not '{}'.{}", postChainKey,
                     alternatives(builtInEffects), typed,
                     isCurve             ? fmt::format(" Write tonemap, and choose it with --tonemap {}.", name)
                     : parseNumber(name) ? " Spaces part a vector's numbers, as in color=1 0 0."
                                         : suggestion(name, builtInEffects));
}

/// A built-in effect's arguments are options, which give them their defaults and ranges.
void fillFromOptions(EffectCall& call, const std::vector<Declaration>& parameters, Settings settings) {
    for (const Declaration& parameter : parameters) {
        const std::string key = fmt::format("post.{}.{}", call.effect, parameter.name);
        if (call.arguments.contains(parameter.name)) settings.set(key, call.arguments[parameter.name], postChainKey);
        call.arguments[parameter.name] = settings.text(key);
    }
}

void addOutput(Effect& effect, const Declaration& output) {
    const auto require = [&](bool met, std::string_view need) {
        if (!met) throw InputError("{}:{}: the output '{}' {}.", effect.origin, output.line, output.name, need);
    };
    if (output.name == "depth") {
        require(output.type == "float", "must be a float");
        effect.writesDepth = true;
    } else if (output.name == "normal") {
        require(output.type == "vec3", "must be a vec3");
        effect.writesNormal = true;
    } else {
        require(output.name != "color", "is what effect() returns, and needs no declaration");
        require(floatCount(output.type) > 0, "must be a float, vec2, vec3 or vec4");
        require(effect.writes.size() < Effect::mostBuffers,
                fmt::format("is over the limit of {} buffers for one effect", Effect::mostBuffers));
        effect.writes.push_back({output.name, output.type});
    }
}

void addInput(Effect& effect, const Declaration& input, const std::vector<Effect>& earlier) {
    std::vector<std::string_view> buffers;
    for (const Effect& other : earlier) {
        for (const Effect::Buffer& buffer : other.writes) buffers.emplace_back(buffer.name);
    }
    if (!std::ranges::contains(buffers, input.name)) {
        throw InputError("{}:{}: no earlier effect in the chain writes a buffer '{}'.{}", effect.origin, input.line,
                         input.name, suggestion(input.name, buffers));
    }
    effect.reads.push_back(input.name);
}

std::string uniquePass(const std::filesystem::path& origin, const std::vector<Effect>& earlier) {
    const std::string plain = "post/" + lowercase(origin.stem().string());
    std::string pass = plain;
    for (int number = 2; std::ranges::contains(earlier, pass, &Effect::pass); ++number)
        pass = fmt::format("{}-{}", plain, number);
    return pass;
}

Effect loadEffect(EffectCall call, const Settings& settings, const std::vector<Effect>& earlier) {
    if (parseNumber(call.effect) || !call.isFile()) call.effect = builtInName(call.effect);
    const UserCode source = scanUserCode(
        call.isFile() ? readShaderFile(call.effect) : gl::shaderSource("post/" + call.effect + ".glsl", {}, settings));
    if (!source.firstLines.contains("effect")) throw InputError("{} must define `vec3 effect(vec2 uv)`.", call.effect);
    if (source.firstLines.contains("discard")) {
        throw InputError("{}:{}: discard would leave the pixel undefined. Return colorAt(uv) to keep it.", call.effect,
                         source.firstLines.at("discard"));
    }

    Effect effect{.origin = call.effect,
                  .builtIn = !call.isFile(),
                  .pass = uniquePass(call.effect, earlier),
                  .code = source.code};
    std::vector<Declaration> parameters;
    for (const Declaration& declaration : source.declarations) {
        if (declaration.isOutput) {
            addOutput(effect, declaration);
        } else if (declaration.type == "sampler2D") {
            addInput(effect, declaration, earlier);
        } else {
            parameters.push_back(declaration);
        }
    }
    if (effect.builtIn) fillFromOptions(call, parameters, settings);
    effect.arguments = matchArguments(call, parameters);
    return effect;
}

void checkToneSteps(const std::vector<Effect>& effects) {
    for (const std::string_view name : {"exposure", "tonemap"}) {
        if (std::ranges::count(effects, name, &Effect::origin) > 1)
            throw InputError("{}: {} is applied once, so the chain may name it only once.", postChainKey, name);
    }
    const auto toneMapping = std::ranges::find(effects, "tonemap", &Effect::origin);
    if (std::ranges::contains(toneMapping, effects.end(), "exposure", &Effect::origin))
        throw InputError("{}: exposure scales linear light, so it must come before tonemap.", postChainKey);
}

}  // namespace

std::vector<Effect> loadEffects(const Settings& settings) {
    std::vector<Effect> effects;
    for (const EffectCall& call : parseEffectList(settings.text(postChainKey)))
        effects.push_back(loadEffect(call, settings, effects));
    checkToneSteps(effects);
    return effects;
}

}  // namespace rl
