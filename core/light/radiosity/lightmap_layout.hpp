#pragma once

#include "core/light/radiosity/charts.hpp"

namespace rl {

/// A point at which light is gathered over one hemisphere. It is four texels to radiosity/site.glsl.
struct Site {
    vec3 position{0};   ///< A little above the surface.
    int triangle = -1;  ///< Among the static triangles, as TriangleTrees numbers them. It is -1 for a site in the air.
    vec3 normal{0};     ///< Interpolated, and on the side that is lit.
    float side = 1;     ///< It is -1 on the back of a double-sided surface.
    vec3 faceNormal{0};
    float reach = 0;  ///< How far around the site the surface is known to go on without an obstacle.
    vec2 barycentric{0};
    ivec2 texel{0};  ///< In the atlas.
};

/// Where the light of each static surface lies in one atlas. The backs of double-sided surfaces have a second atlas
/// of the same layout, to the right of the first.
struct LightmapLayout {
    static constexpr int noSite = -1;

    struct PlacedChart {
        Chart chart;
        ivec2 corner{0};
        size_t object = 0;
    };

    /// `resolution` is in texels along the diagonal of the space in focus, and 0 derives it from the surfaces' area.
    /// Each vertex that charts share is given a copy for each, so `scene` changes, though it looks the same.
    /// The layout's coordinates are those of a GpuScene of it.
    LightmapLayout(Scene& scene, int resolution);

    [[nodiscard]] size_t indexOf(ivec2 texel) const { return static_cast<size_t>(texel.y) * size.x + texel.x; }
    [[nodiscard]] int siteAt(ivec2 texel) const { return siteOfTexel[indexOf(texel)]; }
    /// False for a texel that no triangle lies near, which borrows a neighbour's.
    [[nodiscard]] bool hasOwnSite(ivec2 texel) const {
        return siteAt(texel) != noSite && sites[static_cast<size_t>(siteAt(texel))].texel == texel;
    }

    LightmapSpace space;
    float texelSize = 0;
    ivec2 size{1};
    int backOffset = 0;  ///< From a front's texel to its back's; 0 if no surface is double-sided.
    std::vector<PlacedChart> charts;
    std::vector<vec4> vertexCharts;  ///< Two for each vertex of the scene, as surface/baked_light.glsl reads it.
    std::vector<Site> sites;
    std::vector<unsigned> chartOfSite;
    std::vector<int> siteOfTexel;
};

}  // namespace rl
