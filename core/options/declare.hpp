#pragma once

#include "core/options/settings.hpp"

/// Shorthand for the rows of the option table.
namespace rl::declare {

using Text = std::string_view;

struct Range {
    double min;
    double max;
    Text unit;
};

inline Option boolean(Text key, Text fallback, Text help) { return {key, Option::Type::boolean, fallback, help}; }

inline Option integer(Text key, Text fallback, Range range, Text help) {
    return {key, Option::Type::integer, fallback, help, range.min, range.max, range.unit};
}

inline Option number(Text key, Text fallback, Range range, Text help) {
    return {key, Option::Type::number, fallback, help, range.min, range.max, range.unit};
}

/// A number, or "auto", which is its default.
inline Option numberOrAuto(Text key, Range range, Text help) {
    return {key, Option::Type::number, "auto", help, range.min, range.max, range.unit, {"auto"}};
}

/// In scene units, or in metres with an "m" after the number. Its default is 0, which each option gives a meaning.
inline Option length(Text key, Text help) { return {key, Option::Type::length, "0", help, 0, 1e9, "scene units"}; }

inline Option size(Text key, Text fallback, Range range, Text help) {
    return {key, Option::Type::size, fallback, help, range.min, range.max, range.unit};
}

inline Option choice(Text key, Text fallback, std::vector<Text> choices, Text help) {
    return {key, Option::Type::choice, fallback, help, 0, 0, {}, std::move(choices)};
}

inline Option text(Text key, Text fallback, Text help) { return {key, Option::Type::text, fallback, help}; }

/// A relative path is taken from the folder of the file that sets it.
inline Option path(Text key, Text help) { return {key, Option::Type::path, "", help}; }

/// The parts of the table.
std::vector<Option> sceneOptions();
std::vector<Option> renderOptions();
std::vector<Option> postOptions();
/// Each method declares its own, so this one is defined in core/reflections/catalog.cpp.
std::vector<Option> methodOptions();

}  // namespace rl::declare
