#pragma once

#include <optional>
#include <span>

#include "core/image/image.hpp"

namespace rl {

/// A few colours that stand for all the frames of an animation. With one palette and a fixed dither, a pixel that does
/// not change keeps its colour, so the palette adds no flicker of its own.
class Palette {
public:
    /// The frames are RGB. `size` is at most 256.
    Palette(std::span<const Image8> frames, size_t size);

    [[nodiscard]] const std::vector<vec3>& colors() const { return colors_; }

    /// One channel of indices into `colors`, whose local mean is the frame's colour.
    Image8 dither(const Image8& frame);

private:
    /// The two palette colours that are dithered to approximate a colour.
    struct Pair {
        uint8_t nearest;
        uint8_t partner;
    };
    [[nodiscard]] Pair findPair(vec3 color) const;

    std::vector<vec3> colors_;                ///< Whole numbers from 0 to 255.
    std::vector<std::optional<Pair>> pairs_;  ///< A cache, with an entry for each cell of the RGB cube.
};

}  // namespace rl
