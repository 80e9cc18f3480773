#include "core/light/radiosity/light_grid.hpp"

#include <algorithm>

namespace rl {

LightGrid::LightGrid(const LightmapSpace& space, const Box& bounds, const RayCaster& caster, SiteGraph& graph)
    : firstSite(graph.sites.size()) {
    constexpr float cellBudget = 1200;
    Box box = space.fromWorld(bounds);
    // A bare floor has no height, but what moves above it needs some.
    const vec3 extent = glm::max(box.size(), 0.15F * box.diagonal());
    const vec3 growth = extent - box.size();
    box = {box.min - growth * vec3(0.5F, 0, 0.5F), box.max + growth * vec3(0.5F, 1, 0.5F)};
    spacing = std::cbrt(extent.x) * std::cbrt(extent.y) * std::cbrt(extent.z / cellBudget);
    // One layer of points lies outside on every side, for what moves beyond the outer walls.
    origin = box.min - 0.53F * spacing;
    size = glm::ivec3(floor((box.max - origin) / spacing + 0.1F)) + 2;
    cuts.assign(indexOf(size - 1) + 1, vec3(SiteGraph::uncut));

    const auto forEachPoint = [&](const auto& visit) {
        for (int i = 0; i < std::ssize(cuts); ++i)
            visit(glm::ivec3(i % size.x, i / size.x % size.y, i / size.x / size.y));
    };
    forEachPoint([&](glm::ivec3 point) { addPoint(space, point, graph); });
    forEachPoint([&](glm::ivec3 point) {
        for (int axis = 0; axis < 3; ++axis) {
            if (point[axis] + 1 < size[axis]) followEdge(space, caster, point, axis, graph);
        }
    });
}

void LightGrid::addPoint(const LightmapSpace& space, glm::ivec3 point, SiteGraph& graph) const {
    for (int face = 0; face < facesPerPoint; ++face) {
        vec3 normal(0);
        normal[face / 2] = face % 2 == 0 ? 1 : -1;
        const auto index = static_cast<unsigned>(graph.sites.size());
        graph.sites.push_back({.position = space.toWorld(origin + spacing * vec3(point)),
                               .normal = normal,
                               .faceNormal = normal,
                               .texel = {point.x + size.x * face, point.z + size.z * point.y}});
        graph.links.push_back({.to = {index, index, index, index}});
        graph.leaders.push_back(index);
    }
}

void LightGrid::followEdge(const LightmapSpace& space, const RayCaster& caster, glm::ivec3 point, int axis,
                           SiteGraph& graph) {
    glm::ivec3 step(0);
    step[axis] = 1;
    const size_t from = firstSite + facesPerPoint * indexOf(point);
    const size_t to = firstSite + facesPerPoint * indexOf(point + step);
    const vec3 start = graph.sites[from].position;
    if (const auto hit = caster.cast(start, vec3(step), graph.sites[to].position[axis] - start[axis])) {
        const vec3 crossing = (space.fromWorld(start + hit->distance * vec3(step)) - origin) / spacing - vec3(point);
        for (int corner = 0; corner < 8; ++corner) {
            const glm::ivec3 back(corner & 1, corner >> 1 & 1, corner >> 2);
            if (back[axis] == 0 && all(greaterThanEqual(point, back)))
                cuts[indexOf(point - back)][axis] = crossing[axis];
        }
        return;
    }
    if (axis == 1) return;  // The filter has two axes, and light changes least along the ground.
    const auto slot = static_cast<size_t>(axis);
    for (size_t face = 0; face < facesPerPoint; ++face) {
        graph.links[from + face].to[slot + 1] = static_cast<unsigned>(to + face);
        graph.links[to + face].to[slot] = static_cast<unsigned>(from + face);
        graph.links[from + face].weight[slot + 1] = graph.links[to + face].weight[slot] = 1;
    }
}

ImageF LightGrid::image(const std::vector<vec3>& lightOfSites) const {
    ImageF image(size.x, size.y * size.z * (facesPerPoint + 1), 4);
    for (size_t point = 0; point < cuts.size(); ++point) {
        std::copy_n(&cuts[point].x, 3, &image.values[4 * point]);
        for (size_t face = 0; face < facesPerPoint; ++face) {
            std::copy_n(&lightOfSites[firstSite + facesPerPoint * point + face].x, 3,
                        &image.values[4 * ((face + 1) * cuts.size() + point)]);
        }
    }
    return image;
}

}  // namespace rl
