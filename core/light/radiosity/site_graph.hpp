#pragma once

#include "core/base/parallel.hpp"
#include "core/light/radiosity/lightmap_layout.hpp"
#include "core/scene/ray_caster.hpp"

namespace rl {

/// Calls `body(i)` for each site, on all cores, in runs that are long enough for the smallest body.
template <class Body>
void forEachSite(size_t count, const Body& body) {
    forEachInRuns(count, 2048, body);
}

/// A site's neighbours: back and forth along one axis, then along the other. Light is only ever averaged along links,
/// and no link passes through a surface. A missing one has no weight.
struct SiteLinks {
    std::array<unsigned, 4> to{};
    std::array<float, 4> weight{};
};

/// The sites, with what rays found out about the obstacles between them.
struct SiteGraph {
    /// In `cuts`, where nothing is in the way.
    static constexpr float uncut = 1000;

    SiteGraph(const LightmapLayout& layout, const RayCaster& caster);

    std::vector<Site> sites;
    std::vector<SiteLinks> links;
    /// For each site, the one that stands for it while light bounces: the first of up to 2 x 2 that are linked.
    std::vector<unsigned> leaders;
    std::vector<std::array<unsigned, 2>> parted;  ///< The neighbours in a chart that have a wall between them.
    /// For the cell between each texel's centre and the next ones': where a wall crosses its upper and its lower edge,
    /// and then its left and its right edge. surface/baked_light.glsl does not interpolate across these lines.
    std::vector<vec4> cuts;
};

}  // namespace rl
