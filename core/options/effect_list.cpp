#include "core/options/effect_list.hpp"

#include "core/base/text.hpp"
#include "core/options/toml.hpp"

namespace rl {
namespace {

constexpr std::string_view effectSyntax = ",:\\";

std::string escaped(std::string_view text) { return withBackslashes(text, effectSyntax); }

/// For each effect, its name and then its arguments.
std::vector<std::vector<std::string>> effectFields(std::string_view text) {
    std::vector<std::vector<std::string>> effects{{""}};
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] == ',') {
            effects.push_back({""});
        } else if (text[i] == ':') {
            effects.back().emplace_back();
        } else {
            if (text[i] == '\\' && i + 1 < text.size() && effectSyntax.contains(text[i + 1])) ++i;
            effects.back().back() += text[i];
        }
    }
    return effects;
}

EffectCall effectOfTable(const TomlValue& table) {
    EffectCall call{table.at("effect").text()};
    for (const auto& [name, value] : table.entries()) {
        std::string& text = call.arguments[name];
        for (const TomlValue& item : value.list()) text += (text.empty() ? "" : " ") + item.text();
    }
    return call;
}

}  // namespace

std::vector<EffectCall> parseEffectList(std::string_view text, std::string_view source) {
    if (text.starts_with('[') && text.ends_with(']'))
        return parseEffectList(effectListText(TomlValue::parse("a=" + std::string(text), source).at("a")), source);
    std::vector<EffectCall> calls;
    for (const auto& fields : effectFields(text)) {
        const std::string effect(trim(fields.front()));
        if (fields.size() == 1 && (effect.empty() || lowercase(effect) == "none")) continue;
        EffectCall& call = calls.emplace_back(EffectCall{effect});
        for (const std::string& field : std::span(fields).subspan(1)) {
            const Override argument = parseOverride(field, source);
            call.arguments[argument.key] = argument.value;
        }
    }
    return calls;
}

std::string formatEffectList(const std::vector<EffectCall>& calls) {
    std::string text;
    for (const EffectCall& call : calls) {
        text += (text.empty() ? "" : ",") + escaped(call.effect);
        for (const auto& [name, value] : call.arguments) text += ':' + escaped(name) + '=' + escaped(value);
    }
    return text;
}

std::string effectListText(const TomlValue& list) {
    std::vector<EffectCall> calls;
    for (const TomlValue& item : list.list()) {
        const auto more =
            item.isTable() ? std::vector{effectOfTable(item)} : parseEffectList(item.text(), item.where());
        calls.insert(calls.end(), more.begin(), more.end());
    }
    return formatEffectList(calls);
}

}  // namespace rl
