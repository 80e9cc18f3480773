#pragma once

#include "core/base/math.hpp"

namespace rl {

/// The pixels from `min` up to, but without, `max`.
struct Rect {
    ivec2 min{0};
    ivec2 max{0};

    [[nodiscard]] ivec2 size() const { return glm::max(max - min, 0); }
    [[nodiscard]] int area() const { return size().x * size().y; }
    [[nodiscard]] bool empty() const { return area() == 0; }
    [[nodiscard]] Rect grown(int margin) const { return {min - margin, max + margin}; }

    bool operator==(const Rect&) const = default;
    Rect operator&(const Rect& other) const { return {glm::max(min, other.min), glm::min(max, other.max)}; }
    Rect operator|(const Rect& other) const {
        if (empty()) return other;
        if (other.empty()) return *this;
        return {glm::min(min, other.min), glm::max(max, other.max)};
    }
};

}  // namespace rl
