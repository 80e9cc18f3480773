#include "core/io/scene_file/fields.hpp"

#include <fmt/format.h>

#include <charconv>

#include "core/image/color.hpp"

namespace rl::scene_file {
namespace {

template <int N>
ValueType<glm::vec<N, float>> numberList(double min, double max) {
    return {[=] { return schema::tupleOf(N, schema::number(min, max)); },
            [=](const TomlValue& value) { return value.vector<N>(static_cast<float>(min), static_cast<float>(max)); }};
}

template <int N>
ValueType<glm::vec<N, float>> numberOrList(double min, double max) {
    const auto one = number(min, max);
    const auto list = numberList<N>(min, max);
    return {[first = one.schema, second = list.schema] { return schema::either({first(), second()}); },
            [readOne = one.read, readList = list.read](const TomlValue& value) {
                return value.isNumber() ? glm::vec<N, float>(readOne(value)) : readList(value);
            }};
}

vec3 readHexColor(const TomlValue& value) {
    const std::string digits = value.text();
    const char* end = digits.data() + digits.size();
    unsigned rgb = 0;
    if (digits.size() != 7 || digits[0] != '#' || std::from_chars(digits.data() + 1, end, rgb, 16).ptr != end) {
        value.fail(fmt::format("'{}' is not a colour. Write \"#rrggbb\", [r, g, b] or one number.", digits));
    }
    const auto linear = srgbTable<uint8_t>();
    return {linear[rgb >> 16U], linear[rgb >> 8U & 255U], linear[rgb & 255U]};
}

}  // namespace

ValueType<bool> boolean() {
    return {[] { return schema::any("boolean"); }, &TomlValue::boolean};
}

ValueType<int> integer(int min, int max) {
    return {[=] { return schema::integer(min, max); }, [=](const TomlValue& value) { return value.integer(min, max); }};
}

ValueType<float> number(double min, double max) {
    return {[=] { return schema::number(min, max); },
            [=](const TomlValue& value) { return value.number(static_cast<float>(min), static_cast<float>(max)); }};
}

ValueType<float> fraction() { return number(0, 1); }

ValueType<float> extent() { return number(smallestLength, largestLength); }

ValueType<float> angle(double min, double max) {
    const ValueType<float> degrees = number(min, max);
    return {degrees.schema, [read = degrees.read](const TomlValue& value) { return glm::radians(read(value)); }};
}

ValueType<std::string> text() {
    return {[] { return schema::any("string"); }, &TomlValue::text};
}

ValueType<std::filesystem::path> path() { return {text().schema, &TomlValue::path}; }

ValueType<vec3> point() { return numberList<3>(-largestLength, largestLength); }

ValueType<vec2> oneOrTwo(double min, double max) { return numberOrList<2>(min, max); }

ValueType<vec3> oneOrThree(double min, double max) { return numberOrList<3>(min, max); }

ValueType<vec3> color(double max) {
    const ValueType<vec3> linear = oneOrThree(0, max);
    const auto rules = [numbers = linear.schema] {
        return schema::either({numbers(), schema::Json{{"type", "string"}, {"pattern", "^#[0-9a-fA-F]{6}$"}}});
    };
    return {rules, [read = linear.read](const TomlValue& value) {
                return value.isText() ? readHexColor(value) : read(value);
            }};
}

ValueType<std::string> option(std::string_view key) {
    return {[key] { return schema::optionValue(*findOption(key)); },
            [key](const TomlValue& value) { return std::string(Settings().apply({value.option(key)}).text(key)); }};
}

ValueType<TomlValue> deferred(LazySchema rules) {
    return {std::move(rules), [](const TomlValue& value) { return value; }};
}

}  // namespace rl::scene_file
