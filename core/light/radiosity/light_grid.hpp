#pragma once

#include "core/light/radiosity/site_graph.hpp"

namespace rl {

/// Points in the air around the static objects, from which moving ones take their light. Each is an ambient cube: six
/// sites, which face along the axes. The grid is even in lightmap space.
struct LightGrid {
    static constexpr int facesPerPoint = 6;

    /// Appends the grid's sites to `graph`.
    LightGrid(const LightmapSpace& space, const Box& bounds, const RayCaster& caster, SiteGraph& graph);

    /// The texture of surface/baked_light.glsl, as layers of the cuts and of each face's light, one above another.
    [[nodiscard]] ImageF image(const std::vector<vec3>& lightOfSites) const;

    vec3 origin{0};  ///< The first point, in lightmap space.
    float spacing = 1;
    glm::ivec3 size{2};
    size_t firstSite = 0;
    /// For the cell that follows each point: how far through it a wall crosses each axis, or SiteGraph::uncut.
    std::vector<vec3> cuts;

private:
    [[nodiscard]] size_t indexOf(glm::ivec3 point) const {
        return (static_cast<size_t>(point.z) * size.y + point.y) * size.x + point.x;
    }
    void addPoint(const LightmapSpace& space, glm::ivec3 point, SiteGraph& graph) const;
    void followEdge(const LightmapSpace& space, const RayCaster& caster, glm::ivec3 point, int axis, SiteGraph& graph);
};

}  // namespace rl
