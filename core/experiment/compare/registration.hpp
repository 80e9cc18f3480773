#pragma once

#include <string>

#include "core/image/image.hpp"

namespace rl {

/// How another renderer's picture differs from the reference in ways that are not reflection error.
struct Registration {
    bool sameView = true;  ///< Whether its edges match the reference's at all. If not, the rest means nothing.
    bool upsideDown = false;
    bool mirrored = false;
    ivec2 shift{0};   ///< Of its content, in pixels to the right and down.
    float stops = 0;  ///< How much brighter it is.

    /// A phrase for each that is large enough to spoil a score, such as "is 0.5 stops brighter than the reference".
    [[nodiscard]] std::vector<std::string> faults() const;
};

/// The pictures are sRGB-encoded RGB of one size. Pixels that `reflective` selects are left out, if enough others
/// remain, since they are expected to differ.
Registration registerPicture(const Image8& reference, const Image8& picture, const ImageF& reflective);

}  // namespace rl
