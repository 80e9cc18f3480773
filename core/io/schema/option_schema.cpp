#include "core/base/text.hpp"
#include "core/io/schema/vocabulary.hpp"
#include "core/options/effect_list.hpp"
#include "core/options/settings.hpp"

namespace rl::schema {
namespace {

/// TOML lets `msaa = 4` and `backfaces = false` go without quotes.
Json optionChoices(const Option& option) {
    Json schema = choice(option.choices);
    for (const std::string_view word : option.choices) {
        if (const auto value = parseNumber(word)) schema["enum"].push_back(*value);
        if (word == "off") schema["enum"].push_back(false);
    }
    return schema;
}

/// Adds a table for each first part of a dotted key, at any depth.
Keys withSections(Keys keys) {
    std::map<std::string, Keys> sections;
    for (const Key& key : keys) {
        if (const size_t dot = key.name.find('.'); dot != std::string::npos) {
            sections[key.name.substr(0, dot)].push_back({key.name.substr(dot + 1), key.schema, key.help});
        }
    }
    for (const auto& [name, members] : sections) keys.push_back({name, table(withSections(members))});
    return keys;
}

}  // namespace

Json optionValue(const Option& option) {
    switch (option.type) {
        case Option::Type::boolean:
            return any("boolean");
        case Option::Type::integer:
            return integer(option.min, option.max);
        case Option::Type::number:
            return option.choices.empty() ? number(option.min, option.max)
                                          : either({number(option.min, option.max), choice(option.choices)});
        case Option::Type::length:
            return either({number(option.min, option.max), Json{{"type", "string"}, {"pattern", "^[0-9.e+-]+ ?m$"}}});
        case Option::Type::choice:
            return optionChoices(option);
        case Option::Type::size:
            return either({Json{{"type", "string"}, {"pattern", "^[0-9]+x[0-9]+$"}},
                           tupleOf(2, integer(option.min, option.max))});
        case Option::Type::path:
            return any("string");
        case Option::Type::text:
            break;
    }
    if (option.key == postChainKey) {
        return oneOrList(either({any("string"), record({{"effect", any("string")}}, {"effect"})}));
    }
    return oneOrList(either({any("string"), any("number")}));
}

Keys optionKeys(bool lists) {
    Keys keys;
    for (const Option& option : optionTable()) {
        std::string help(option.help);
        if (!option.fallback.empty()) help += " Default: " + std::string(option.fallback);
        keys.push_back({std::string(option.key), lists ? oneOrList(optionValue(option)) : optionValue(option), help});
    }
    return withSections(keys);
}

}  // namespace rl::schema
