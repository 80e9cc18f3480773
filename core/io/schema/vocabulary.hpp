#pragma once

#include <nlohmann/json.hpp>

#include "core/options/settings.hpp"

/// Shorthand for the parts of a JSON Schema.
namespace rl::schema {

using Json = nlohmann::ordered_json;

struct Key {
    std::string name;
    Json schema;
    std::string help;
};
using Keys = std::vector<Key>;
using Words = std::vector<std::string_view>;

Keys operator+(Keys keys, const Keys& more);

/// "boolean", "string" or another of JSON Schema's types, with no limits.
Json any(std::string_view type);
Json number(double min, double max);
Json integer(double min, double max);
Json choice(const Words& words);
Json either(const std::vector<Json>& schemas);
Json listOf(const Json& item);
Json tupleOf(size_t count, const Json& item);
Json oneOrList(const Json& item);
/// An object with keys of any name.
Json mapOf(const Json& value);
/// A schema under the document's `definitions`.
Json defined(std::string_view name);

/// An object that may have other keys too, as a later release's report will.
Json record(const Keys& keys, const Words& required = {});
/// An object with no other keys.
Json table(const Keys& keys, const Words& required = {});

Json optionValue(const Option& option);
/// Every option, both as `[ssr] steps` and as `"ssr.steps"`. With `lists`, a list may stand for each value.
Keys optionKeys(bool lists = false);

}  // namespace rl::schema
