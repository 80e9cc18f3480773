#include "core/light/radiosity/subdivision.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/scene/focus.hpp"

namespace rl {
namespace {

class Subdivider {
public:
    Subdivider(const Object& object, float longestEdge, const Box& focus)
        : mesh_(*object.mesh), toWorld_(object.transform), longestEdge_(longestEdge), focus_(focus) {
        for (const uvec3 triangle : std::exchange(mesh_.triangles, {})) add(triangle);
    }

    Mesh take() { return std::move(mesh_); }

private:
    void add(uvec3 triangle) {
        const auto firstEdge = [&](uvec3 of) { return lengthOverLimit(of.x, of.y); };
        const std::array turns{triangle, uvec3(triangle.y, triangle.z, triangle.x),
                               uvec3(triangle.z, triangle.x, triangle.y)};
        const uvec3 t = *std::ranges::max_element(turns, {}, firstEdge);
        if (firstEdge(t) <= 1) {
            mesh_.triangles.push_back(triangle);
            return;
        }
        const unsigned middle = midpoint(t.x, t.y);
        add({t.x, middle, t.z});
        add({middle, t.y, t.z});
    }

    [[nodiscard]] float lengthOverLimit(unsigned a, unsigned b) const {
        const vec3 middle = transformPoint(toWorld_, 0.5F * (mesh_.positions[a] + mesh_.positions[b]));
        const float outside = distance(middle, glm::clamp(middle, focus_.min, focus_.max));
        return length(mat3(toWorld_) * (mesh_.positions[b] - mesh_.positions[a])) / (longestEdge_ + 0.25F * outside);
    }

    unsigned midpoint(unsigned a, unsigned b) {
        const uint64_t edge = uint64_t{std::min(a, b)} << 32U | std::max(a, b);
        const auto [entry, isNew] = midpoints_.try_emplace(edge, mesh_.positions.size());
        if (isNew) {
            const auto average = [&](auto&... arrays) {
                ((arrays.empty() ? void() : arrays.push_back(0.5F * (arrays[a] + arrays[b]))), ...);
            };
            average(mesh_.positions, mesh_.normals, mesh_.tangents, mesh_.uvs[0], mesh_.uvs[1], mesh_.colors);
        }
        return entry->second;
    }

    Mesh mesh_;
    mat4 toWorld_;
    float longestEdge_;
    Box focus_;
    std::unordered_map<uint64_t, unsigned> midpoints_;
};

}  // namespace

Scene subdivided(Scene scene, float longestEdge) {
    const Box focus = focusBounds(scene);
    for (Object& object : scene.objects) {
        if (object.dynamic || scene.materials[object.material].unlit) continue;
        object.mesh = std::make_shared<Mesh>(Subdivider(object, longestEdge, focus).take());
    }
    return scene;
}

}  // namespace rl
