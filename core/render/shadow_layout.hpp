#pragma once

#include <vector>

#include "core/options/settings.hpp"
#include "core/render/view.hpp"

namespace rl {

/// A cube is six tiles, in three columns and two rows. It also serves spots that are too wide for one tile.
enum class ShadowKind { none, tile, cube };

ShadowKind shadowKind(const Light& light, const Settings& settings);

/// Where each light's shadow lies in the atlas.
struct ShadowLayout {
    ivec2 atlasSize{1};
    std::vector<Rect> firstTiles;  ///< One for each light; empty if it has no shadow.

    /// Halves the tiles until all fit. Throws InputError if even the smallest do not.
    static ShadowLayout of(const std::vector<Light>& lights, const Settings& settings);
};

/// The view of each of a light's tiles, which lie in rows of three. They overlap by the filter's reach.
std::vector<View> shadowViews(const Light& light, ShadowKind kind, int tileSize, const Box& casters);

/// A view from the same sun as `whole`, around the camera, a third as wide for each `level`. Its size is fixed and it
/// moves by whole texels, so shadows keep still as the camera moves.
View shadowCascade(const View& whole, int level, const View& camera);

}  // namespace rl
