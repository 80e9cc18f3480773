#include "core/options/settings.hpp"

#include <algorithm>
#include <mutex>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/options/shader_options.hpp"

namespace rl {
namespace {

std::optional<bool> parseBoolean(const std::string& word) {
    if (word == "true" || word == "on" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "off" || word == "no" || word == "0") return false;
    return std::nullopt;
}

std::optional<double> parseInRange(const Option& option, std::string_view word) {
    const auto number = parseNumber(word);
    return number && *number >= option.min && *number <= option.max ? number : std::nullopt;
}

std::optional<int> parseInteger(const Option& option, std::string_view word) {
    return parseWholeNumber(word, option.min, option.max);
}

std::optional<Length> parseLength(const Option& option, std::string_view word) {
    const bool inMetres = word.ends_with('m');
    const auto amount = parseInRange(option, word.substr(0, word.size() - (inMetres ? 1 : 0)));
    return amount ? std::optional(Length{*amount, inMetres}) : std::nullopt;
}

std::optional<ivec2> parseSize(const Option& option, std::string word) {
    constexpr std::string_view times = "×";
    if (const size_t at = word.find(times); at != std::string::npos) word.replace(at, times.size(), "x");
    const auto sides = split(word, 'x');
    if (sides.size() != 2) return std::nullopt;
    const auto width = parseInteger(option, sides[0]);
    const auto height = parseInteger(option, sides[1]);
    if (!width || !height) return std::nullopt;
    return ivec2(*width, *height);
}

std::optional<std::string> parseChoice(const Option& option, const std::string& word) {
    for (const std::string_view choice : option.choices) {
        if (choice == word || (parseNumber(word) && parseNumber(word) == parseNumber(choice)))
            return std::string(choice);
    }
    // TOML makes it natural to write `backfaces = false` for "off".
    const auto off = std::ranges::find(option.choices, "off");
    if (word == "false" && off != option.choices.end()) return "off";
    return std::nullopt;
}

std::string sourcePrefix(std::string_view source) { return source.empty() ? "" : fmt::format("{}: ", source); }

[[noreturn]] void rejectKey(std::string_view key, std::string_view source) {
    std::vector<std::string_view> keys;
    for (const Option& option : optionTable()) keys.push_back(option.key);
    throw InputError("{}there is no option '{}'.{} `reflectlab options` lists them all.", sourcePrefix(source), key,
                     suggestion(key, keys));
}

}  // namespace

Override parseOverride(std::string_view assignment, std::string_view source) {
    const size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
        throw InputError("{}expected KEY=VALUE, not '{}'.", sourcePrefix(source), assignment);
    }
    return {std::string(trim(assignment.substr(0, equals))), std::string(trim(assignment.substr(equals + 1))),
            std::string(source)};
}

Settings::Settings() {
    for (const Option& option : optionTable()) {
        const auto fallback = parse(option, option.fallback);
        if (!fallback) throw std::logic_error(fmt::format("the default of {} is not allowed", option.key));
        values_.emplace(option.key, *fallback);
    }
}

std::optional<Settings::Value> Settings::parse(const Option& option, std::string_view text) {
    const std::string word = lowercase(trim(text));
    switch (option.type) {
        case Option::Type::boolean:
            return parseBoolean(word);
        case Option::Type::integer:
            return parseInteger(option, word);
        case Option::Type::number:
            if (std::ranges::contains(option.choices, word)) return word;
            return parseInRange(option, word);
        case Option::Type::length:
            return parseLength(option, word);
        case Option::Type::size:
            return parseSize(option, word);
        case Option::Type::choice:
            return parseChoice(option, word);
        case Option::Type::text:
        case Option::Type::path:
            break;
    }
    return std::string(text);
}

Settings& Settings::set(std::string_view key, std::string_view value, std::string_view source) {
    const Option* option = findOption(key);
    if (option == nullptr) rejectKey(key, source);
    auto parsed = parse(*option, value);
    if (!parsed) {
        throw InputError("{}{} must be {}, not '{}'.{}", sourcePrefix(source), option->key, allowedValues(*option),
                         value, parseNumber(value) ? "" : suggestion(value, option->choices));
    }
    if (option->key == "method") loadShadersOf(value);
    // A shader's option is held only while it is off its default, so that equal settings stay equal whenever they
    // were made.
    if (findShaderOption(option->key) != nullptr && parsed == parse(*option, option->fallback)) {
        values_.erase(option->key);
    } else {
        values_[option->key] = std::move(*parsed);
    }
    return *this;
}

Settings& Settings::limit(std::string_view key, float most) {
    return set(key, fmt::format("{}", std::min(number(key), most)));
}

Settings& Settings::apply(const Overrides& overrides) {
    for (const Override& entry : overrides) set(entry.key, entry.value, entry.source);
    return *this;
}

const Settings::Value& Settings::value(std::string_view key) const {
    const auto found = values_.find(key);
    if (found != values_.end()) return found->second;
    const Option* option = findShaderOption(key);
    if (option == nullptr) throw std::logic_error(fmt::format("option {} is not declared", key));
    static std::mutex mutex;
    static std::map<std::string_view, Value> shaderDefaults;
    const std::scoped_lock lock(mutex);
    return shaderDefaults.try_emplace(option->key, parse(*option, option->fallback).value()).first->second;
}

template <class T>
const T& Settings::get(std::string_view key) const {
    const T* typed = std::get_if<T>(&value(key));
    if (typed == nullptr) throw std::logic_error(fmt::format("option {} has another type", key));
    return *typed;
}

bool Settings::boolean(std::string_view key) const { return get<bool>(key); }
int Settings::integer(std::string_view key) const { return get<int>(key); }

float Settings::number(std::string_view key) const {
    const bool automatic =
        std::holds_alternative<std::string>(value(key)) && findOption(key)->type == Option::Type::number;
    return automatic ? 0 : static_cast<float>(get<double>(key));
}

ivec2 Settings::size(std::string_view key) const { return get<ivec2>(key); }

float Settings::length(std::string_view key) const {
    if (get<Length>(key).inMetres) throw std::logic_error(fmt::format("option {} is still in metres", key));
    return static_cast<float>(get<Length>(key).amount);
}

bool Settings::hasMetres() const { return withMetresAs(1) != *this; }

Settings Settings::withMetresAs(double sceneUnits) const {
    Settings converted = *this;
    for (auto& [key, held] : converted.values_) {
        if (auto* length = std::get_if<Length>(&held); length != nullptr && length->inMetres)
            *length = {length->amount * sceneUnits};
    }
    return converted;
}

bool Settings::is(std::string_view key, std::string_view choice) const {
    if (get<std::string>(key) == choice) return true;
    const auto& choices = findOption(key)->choices;
    if (!std::ranges::contains(choices, choice)) {
        throw std::logic_error(fmt::format("option {} has no choice {}", key, choice));
    }
    return false;
}

std::string Settings::text(std::string_view key) const {
    return std::visit(
        []<class T>(const T& held) {
            if constexpr (std::is_same_v<T, ivec2>) {
                return fmt::format("{}x{}", held.x, held.y);
            } else if constexpr (std::is_same_v<T, Length>) {
                return fmt::format("{}{}", held.amount, held.inMetres ? "m" : "");
            } else {
                return fmt::format("{}", held);
            }
        },
        value(key));
}

std::map<std::string, std::string> Settings::changed() const {
    static const Settings defaults;
    std::map<std::string, std::string> texts;
    for (const auto& [key, held] : values_) {
        if (held != defaults.value(key)) texts.emplace(key, text(key));
    }
    return texts;
}

}  // namespace rl
