#include "core/gl/user_code/arguments.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace rl {
namespace {

/// One number stands for all components, as in GLSL's vec3(1).
std::optional<UniformValue> parseFloats(std::string text, int count) {
    std::ranges::replace(text, ',', ' ');
    std::vector<float> numbers;
    for (const std::string& word : split(text, ' ')) {
        if (word.empty()) continue;
        const auto number = parseNumber(word);
        if (!number || std::abs(*number) > std::numeric_limits<float>::max()) return std::nullopt;
        numbers.push_back(static_cast<float>(*number));
    }
    if (numbers.size() != 1 && std::ssize(numbers) != count) return std::nullopt;
    vec4 value(numbers.front());
    std::ranges::copy(numbers, &value.x);
    return std::array<UniformValue, 4>{value.x, vec2(value), vec3(value), value}.at(static_cast<size_t>(count - 1));
}

}  // namespace

UniformValue parseArgument(std::string_view subject, const Declaration& parameter, const std::string& text) {
    std::string wanted;
    if (parameter.type == "bool") {
        if (const std::string word = lowercase(text); word == "true" || word == "false") return word == "true" ? 1 : 0;
        wanted = "true or false";
    } else if (parameter.type == "int") {
        const auto number = parseNumber(text);
        if (number && *number == std::floor(*number) && std::abs(*number) <= std::numeric_limits<int>::max())
            return static_cast<int>(*number);
        wanted = "a whole number";
    } else {
        const int count = floatCount(parameter.type);
        if (const auto value = parseFloats(text, count)) return *value;
        wanted = count == 1 ? "a number" : fmt::format("{} numbers", count);
    }
    throw InputError("{} must be {}, not '{}'.", subject, wanted, text);
}

int floatCount(std::string_view type) {
    constexpr std::array<std::string_view, 4> types{"float", "vec2", "vec3", "vec4"};
    const auto* found = std::ranges::find(types, type);
    return found == types.end() ? 0 : static_cast<int>(found - types.begin()) + 1;
}

void checkParameterType(std::string_view file, const Declaration& parameter) {
    if (parameter.type == "bool" || parameter.type == "int" || floatCount(parameter.type) > 0) return;
    throw InputError("{}:{}: a uniform must be a bool, int, float, vec2, vec3, vec4 or sampler2D, not {}.", file,
                     parameter.line, parameter.type);
}

}  // namespace rl
