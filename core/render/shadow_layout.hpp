#pragma once

#include <vector>

#include "core/options/settings.hpp"
#include "core/render/view.hpp"

namespace rl {

/// A cube is six tiles, in three columns and two rows. It also serves spots that are too wide for one tile.
enum class ShadowKind { none, tile, cube };

/// The `shadows` options.
struct ShadowOptions {
    ShadowOptions() = default;
    explicit ShadowOptions(const Settings& settings);

    bool enabled = false;
    int atlasSize = 0;
    int tileSize = 0;
    int cascades = 0;
};

ShadowKind shadowKind(const Light& light, const ShadowOptions& options);

/// What shadows are fitted to.
struct ShadowScope {
    Box casters;
    std::optional<Focus> focus;
    const View* camera = nullptr;  ///< Null for a bake.

    /// The tiles of a directional light.
    [[nodiscard]] int cascades(const ShadowOptions& options) const;
};

/// Where each light's shadow lies in the atlas.
struct ShadowLayout {
    ivec2 atlasSize{1};
    std::vector<Rect> firstTiles;  ///< One for each light; empty if it has no shadow.

    /// Halves the tiles until all fit. Throws InputError if even the smallest do not.
    static ShadowLayout of(const std::vector<Light>& lights, int cascades, const ShadowOptions& options);
};

/// The view of each of a light's tiles, which lie in rows of three. They overlap by the filter's reach.
std::vector<View> shadowViews(const Light& light, ShadowKind kind, int tileSize, const ShadowScope& scope);

/// The narrower views from the same sun as `whole`, around what the camera looks at. Their sizes are fixed and they
/// move by whole texels, so shadows keep still as the camera moves.
std::vector<View> shadowCascades(const View& whole, int cascades, const ShadowScope& scope);

}  // namespace rl
