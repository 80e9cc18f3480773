#include "core/reflections/user/user_shader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/options/chain_text.hpp"
#include "core/options/shader_options.hpp"
#include "core/reflections/user/user_method.hpp"

namespace rl {
namespace {

constexpr std::string_view historySuffix = "Before";

/// The words after "tune:" or "scale:" in a declaration's comment.
std::optional<std::vector<std::string>> annotation(const Declaration& declaration, std::string_view label) {
    const size_t at = lowercase(declaration.comment).find(label);
    if (at == std::string::npos) return std::nullopt;
    std::vector<std::string> words =
        split(withReplacements(declaration.comment.substr(at + label.size()), {{',', " "}, {'\t', " "}}), ' ');
    std::erase(words, "");
    return words;
}

/// The file's stem as an option's section, with a number if another file or a built-in option has that.
std::string freeSection(const std::filesystem::path& file, const std::set<std::string_view>& ofOtherFiles) {
    std::string stem = lowercase(file.stem().string());
    std::ranges::replace_if(stem, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    const auto taken = [&](const std::string& section) {
        return ofOtherFiles.contains(section) || std::ranges::any_of(optionTable(), [&](const Option& option) {
                   return option.key.substr(0, option.key.find('.')) == section;
               });
    };
    std::string section = stem;
    for (int number = 2; taken(section); ++number) section = fmt::format("{}_{}", stem, number);
    return section;
}

/// A default that is one plain number or truth value, as an option would take it.
std::optional<std::string> literalDefault(const Declaration& parameter) {
    std::string text = lowercase(parameter.initializer);
    if (parameter.type == "bool") return text == "true" || text == "false" ? std::optional(text) : std::nullopt;
    if (text.ends_with('f')) text.pop_back();
    const bool octal = text.size() > 1 && text.starts_with('0') && !text.contains('.');
    const auto number = parseNumber(text);
    const bool fits = parameter.type == "int" ? parseWholeNumber(text, -2e9, 2e9).has_value()
                                              : parameter.type == "float" && number && std::abs(*number) < 1e38;
    return fits && !octal ? std::optional(fmt::format("{}", number.value_or(0))) : std::nullopt;
}

/// A method runs as a compute shader on a GPU, so these would work only on some devices.
void rejectFragmentFeatures(const std::string& file, const UserCode& source) {
    for (const auto& [word, line] : source.firstLines) {
        if (word == "discard")
            throw InputError("{}:{}: a method cannot discard. Return noAnswer() to pass the ray on.", file, line);
        if (word.starts_with("dFd") || word.starts_with("fwidth") || word.starts_with("gl_")) {
            throw InputError("{}:{}: a method cannot use {}, since it runs as a fragment or a compute shader.", file,
                             line, word);
        }
    }
}

}  // namespace

const UserShader& UserShader::load(std::string_view file) {
    static std::mutex mutex;
    static std::map<std::filesystem::path, std::unique_ptr<const UserShader>> shaders;
    std::error_code unreadable;  // Reading the file says why.
    const std::filesystem::path key = std::filesystem::canonical(file, unreadable);
    const std::scoped_lock lock(mutex);
    if (const auto known = shaders.find(key); known != shaders.end()) return *known->second;

    std::set<std::string_view> sections;
    for (const auto& [path, shader] : shaders) sections.insert(shader->info.section);
    std::unique_ptr<const UserShader> shader(new UserShader(file, freeSection(file, sections)));
    addShaderOptions(shader->info.options);
    return *shaders.emplace(key, std::move(shader)).first->second;
}

UserShader::UserShader(std::string_view path, std::string section)
    : file(path), source(scanUserCode(readShaderFile(path))) {
    if (!source.globals.contains("reflection")) throw InputError("{} must define `Answer reflection(Ray ray)`.", file);
    rejectFragmentFeatures(file, source);
    info.name = keep(std::filesystem::path(file).filename().string());
    info.section = keep(std::move(section));
    for (const Declaration& declaration : source.declarations) {
        if (declaration.isOutput)
            throw InputError("{}:{}: a method has no outputs. A pass returns its value.", file, declaration.line);
        declaration.type == "sampler2D" ? addBuffer(declaration) : addParameter(declaration);
    }
    checkBuffers();

    const bool remembers = calls({"lastColorAt", "toLastScreen", "frameNumber"}) ||
                           std::ranges::any_of(buffers, [](const Buffer& buffer) { return !buffer.history.empty(); });
    info.keepsHistory = remembers ? always : nullptr;
    info.tracesRays = always;
    info.create = [this](const MethodContext& context) { return std::make_unique<UserMethod>(context, *this); };
}

void UserShader::addParameter(const Declaration& parameter) {
    checkParameterType(file, parameter);
    const std::string_view key = keep(fmt::format("{}.{}", info.section, lowercase(parameter.name)));
    if (std::ranges::contains(info.options, key, &Option::key))
        throw InputError("{}:{}: another option is named {}, in some letter case.", file, parameter.line,
                         parameter.name);

    const std::string_view help = keep(parameter.comment.substr(0, lowercase(parameter.comment).find("tune:")));
    const auto literal = literalDefault(parameter);
    const std::string_view fallback = keep(literal.value_or(""));
    // Any other value is text, which is empty for the default in the code.
    info.options.push_back(!literal                   ? declare::text(key, "", help)
                           : parameter.type == "bool" ? declare::boolean(key, fallback, help)
                           : parameter.type == "int"  ? declare::integer(key, fallback, {-2e9, 2e9}, help)
                                                      : declare::number(key, fallback, {-1e38, 1e38}, help));
    parameters_.push_back(parameter);
    addKnob(parameter, info.options.back());
}

void UserShader::addKnob(const Declaration& parameter, const Option& option) {
    std::vector<std::string> values;
    if (const auto listed = annotation(parameter, "tune:")) {
        for (const std::string& word : *listed) {
            parseArgument(fmt::format("{}:{}: a value after 'tune:'", file, parameter.line), parameter, word);
            values.push_back(parseNumber(word) ? fmt::format("{}", parseNumber(word).value_or(0)) : lowercase(word));
        }
    } else if (option.type == Option::Type::boolean) {
        values = {"false", "true"};
    } else if (const double usual = parseNumber(option.fallback).value_or(0); usual > 0 && usual < 1e9) {
        const double half = option.type == Option::Type::integer ? std::ceil(usual / 2) : usual / 2;
        for (const double value : std::set{half, usual, 2 * usual}) values.push_back(fmt::format("{}", value));
    }
    if (values.empty()) return;
    Knob& knob = info.knobs.emplace_back(Knob{option.key, {}, 0.2});
    for (std::string& value : values) knob.values.push_back(keep(std::move(value)));
}

void UserShader::addBuffer(const Declaration& sampler) {
    const auto isBefore = [&](const Buffer& buffer) {
        return buffer.name + std::string(historySuffix) == sampler.name;
    };
    if (const auto kept = std::ranges::find_if(buffers, isBefore); kept != buffers.end()) {
        kept->history = sampler.name;
        return;
    }
    Buffer buffer{.name = sampler.name,
                  .function = sampler.name + "Pass",
                  .pass = fmt::format("{}/{}", info.name, lowercase(sampler.name))};
    if (!source.globals.contains(buffer.function)) {
        throw InputError("{}:{}: nothing draws '{}'. Define `vec4 {}(vec2 uv)`{}.", file, sampler.line, sampler.name,
                         buffer.function,
                         sampler.name.ends_with(historySuffix) ? ", or declare the buffer that it keeps above it" : "");
    }
    if (const auto words = annotation(sampler, "scale:")) {
        buffer.scale = static_cast<float>(words->empty() ? 0 : parseNumber(words->front()).value_or(0));
        if (buffer.scale <= 0 || buffer.scale > 2)
            throw InputError("{}:{}: 'scale:' needs a number above 0, up to 2.", file, sampler.line);
    }
    buffers.push_back(std::move(buffer));
}

void UserShader::checkBuffers() {
    for (auto buffer = buffers.begin(); buffer != buffers.end(); ++buffer) {
        const auto reads = [&](const std::string& name) { return source.reaches(buffer->function, name); };
        buffer->readsRays = reads("rayAt") || reads("hasRay") || reads("noise") || reads("surfaceOf");
        for (auto other = buffers.begin(); other != buffers.end(); ++other) {
            if (!reads(other->name)) continue;
            if (other >= buffer) {
                throw InputError(
                    "{0}:{1}: {2} reads '{3}', which is not drawn yet. Buffers are drawn in the order that they are "
                    "declared, and {3}{4} holds the last frame's.",
                    file, source.firstLines.at(buffer->function), buffer->function, other->name, historySuffix);
            }
            buffer->readsRays = buffer->readsRays || other->readsRays;
        }
    }
}

bool UserShader::calls(std::initializer_list<const char*> functions) const {
    return std::ranges::any_of(functions, [&](const char* name) { return source.firstLines.contains(name); });
}

std::map<std::string, UniformValue> UserShader::arguments(const Settings& settings) const {
    std::map<std::string, UniformValue> values;
    for (size_t i = 0; i < parameters_.size(); ++i) {
        const Declaration& parameter = parameters_[i];
        const std::string_view key = info.options[i].key;
        if (const std::string text = settings.text(key); !text.empty()) {
            values[parameter.name] = parseArgument(key, parameter, text);
        } else if (parameter.initializer.empty()) {
            throw InputError("{0}:{1}: the option '{2}' has no default. Give it after the chain, as {0}:{2}=VALUE.",
                             file, parameter.line, parameter.name);
        }
    }
    return values;
}

void loadShadersOf(std::string_view chain) {
    for (const std::string& method : ChainText::split(chain).methods) {
        if (isShaderFile(method)) UserShader::load(method);
    }
}

}  // namespace rl
