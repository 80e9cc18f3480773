#include "core/io/schema/vocabulary.hpp"

namespace rl::schema {

Keys operator+(Keys keys, const Keys& more) {
    keys.insert(keys.end(), more.begin(), more.end());
    return keys;
}

Json any(std::string_view type) { return {{"type", type}}; }

Json number(double min, double max) { return {{"type", "number"}, {"minimum", min}, {"maximum", max}}; }

Json integer(double min, double max) {
    return {{"type", "integer"}, {"minimum", std::llround(min)}, {"maximum", std::llround(max)}};
}

Json choice(const Words& words) { return {{"enum", words}}; }

Json either(const std::vector<Json>& schemas) { return {{"anyOf", schemas}}; }

Json listOf(const Json& item) { return {{"type", "array"}, {"items", item}}; }

Json tupleOf(size_t count, const Json& item) {
    return {{"type", "array"}, {"items", item}, {"minItems", count}, {"maxItems", count}};
}

Json oneOrList(const Json& item) { return either({item, listOf(item)}); }

Json mapOf(const Json& value) { return {{"type", "object"}, {"additionalProperties", value}}; }

// Draft 7 ignores whatever stands beside a $ref, such as a description.
Json defined(std::string_view name) {
    return {{"allOf", Json::array({{{"$ref", "#/definitions/" + std::string(name)}}})}};
}

Json record(const Keys& keys, const Words& required) {
    Json schema = any("object");
    for (const Key& key : keys) {
        Json& property = schema["properties"][key.name] = key.schema;
        if (!key.help.empty()) property["description"] = key.help;
    }
    if (!required.empty()) schema["required"] = required;
    return schema;
}

Json table(const Keys& keys, const Words& required) {
    Json schema = record(keys, required);
    schema["additionalProperties"] = false;
    return schema;
}

}  // namespace rl::schema
