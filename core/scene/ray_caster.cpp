#include "core/scene/ray_caster.hpp"

#include "core/scene/embree_tree.hpp"

namespace rl {

// Callers cast a few thousand rays, so the build dominates. A robust tree lets no ray slip between triangles.
RayCaster::RayCaster(const Scene& scene)
    : tree_(std::make_unique<EmbreeTree>(RTC_BUILD_QUALITY_LOW, RTC_SCENE_FLAG_ROBUST)) {
    for (unsigned id = 0; id < scene.objects.size(); ++id) tree_->add(scene.objects[id], id);
    tree_->commit();
}

RayCaster::~RayCaster() = default;

std::optional<RayCaster::Hit> RayCaster::cast(vec3 origin, vec3 direction, float maxDistance) const {
    RTCRayHit query{.ray = {.org_x = origin.x,
                            .org_y = origin.y,
                            .org_z = origin.z,
                            .dir_x = direction.x,
                            .dir_y = direction.y,
                            .dir_z = direction.z,
                            .tfar = maxDistance,
                            .mask = ~0U},
                    .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    embree::intersect(tree_->scene(), query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    // Doubles, because the square of a tiny triangle's area underflows a float.
    const glm::dvec3 normal(query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z);
    return Hit{query.ray.tfar, vec3(normalize(normal)), query.hit.geomID};
}

}  // namespace rl
