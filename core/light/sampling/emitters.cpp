#include "core/light/sampling/emitters.hpp"

#include <algorithm>
#include <span>

#include "core/light/tracing/triangle_trees.hpp"
#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

using EmitterSpan = std::span<Emitters::Triangle>;

/// The centre of a triangle's bounds, which the two halves of an upright rectangle share.
vec3 emitterCenter(const Emitters::Triangle& triangle) {
    Box box;
    for (const vec3 corner : triangle.corners) box.add(corner);
    return box.center();
}

Box emitterCenters(EmitterSpan triangles) {
    Box box;
    for (const Emitters::Triangle& triangle : triangles) box.add(emitterCenter(triangle));
    return box;
}

double powerOf(EmitterSpan triangles) {
    double power = 0;
    for (const Emitters::Triangle& triangle : triangles) power += triangle.power;
    return power;
}

/// Keeps halving the group whose power is spread farthest, across its longest side.
std::vector<EmitterSpan> groupNearby(EmitterSpan all) {
    const auto spread = [](EmitterSpan group) { return std::sqrt(powerOf(group)) * emitterCenters(group).diagonal(); };
    std::vector<EmitterSpan> groups{all};
    while (groups.size() < Emitters::mostGroups) {
        EmitterSpan& widest = *std::ranges::max_element(groups, {}, spread);
        const Box box = emitterCenters(widest);
        const vec3 size = box.size();
        const int axis = size.x == maxComponent(size) ? 0 : size.y >= size.z ? 1 : 2;
        const auto isLower = [&](const auto& one) { return emitterCenter(one)[axis] <= box.center()[axis]; };
        const EmitterSpan upper(std::stable_partition(widest.begin(), widest.end(), isLower), widest.end());
        if (upper.empty()) break;
        widest = widest.first(widest.size() - upper.size());
        groups.push_back(upper);
    }
    return groups;
}

}  // namespace

Emitters::Emitters(const Scene& scene) {
    const std::vector<unsigned> firstTriangles = TriangleTrees::firstTriangles(scene);
    for (size_t i = 0; i < scene.objects.size(); ++i) {
        const Material& material = scene.materials[scene.objects[i].material];
        if (scene.objects[i].dynamic || material.unlit || luminance(material.emissive) <= 0) continue;
        textured |= material.texture(Slot::emissive).image != nullptr || material.alphaMode != AlphaMode::opaque;
        const WorldMesh mesh(scene.objects[i]);
        for (unsigned j = 0; j < mesh.triangles.size(); ++j) {
            const std::array<vec3, 3> corners = mesh.corners(mesh.triangles[j]);
            const float power = luminance(material.emissive) * length(areaVector(corners));
            if (power > 0)
                triangles.push_back({corners, material.emissive, material.doubleSided, firstTriangles[i] + j, power});
        }
    }
    if (triangles.empty()) return;
    for (const EmitterSpan group : groupNearby(triangles)) {
        const double power = powerOf(group);
        double sum = 0;
        for (Triangle& triangle : group) triangle.shareUpToIt = static_cast<float>((sum += triangle.power) / power);
        groups.push_back(
            {static_cast<size_t>(group.data() - triangles.data()), group.size(), static_cast<float>(power)});
    }
}

const Emitters::Triangle& Emitters::pick(const Group& group, float random) const {
    const auto allButLast = std::span(triangles).subspan(group.first, group.count - 1);
    return triangles[group.first +
                     static_cast<size_t>(std::ranges::upper_bound(allButLast, random, {}, &Triangle::shareUpToIt) -
                                         allButLast.begin())];
}

}  // namespace rl
