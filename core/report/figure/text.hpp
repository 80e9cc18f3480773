#pragma once

#include "core/report/figure/drawing.hpp"

namespace rl {

/// DejaVu Sans, which is built in.
std::string_view fontBytes(bool bold);

/// Places the letters of one line. Bytes that are not UTF-8 become U+FFFD, and control characters spaces.
DrawnText typeset(std::string_view text, const TextStyle& style);

float textWidth(std::string_view utf8, const TextStyle& style);

/// The style, made smaller if the text would be wider than `width`.
TextStyle fitted(std::string_view utf8, TextStyle style, float width);

}  // namespace rl
