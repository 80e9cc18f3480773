#include "core/light/tracing/embree_scene.hpp"

#include <algorithm>
#include <bit>

#include "core/light/tracing/triangle_trees.hpp"
#include "core/scene/embree_tree.hpp"

namespace rl {
namespace {

/// What the filters need to know of an object.
struct TracedObject {
    unsigned firstTriangle = 0;
    bool doubleSided = false;
    bool castsShadow = false;
    bool opaque = false;
};

/// Embree hands a pointer to the first member on to the filters.
struct OcclusionQuery {
    embree::Context context;
    Blockers blockers;
    std::vector<vec4>* crossings;
    size_t firstCrossing;
};

bool hitsFront(const RTCRay& ray, const RTCHit& hit) {
    return ray.dir_x * hit.Ng_x + ray.dir_y * hit.Ng_y + ray.dir_z * hit.Ng_z < 0;
}

/// As packHit in tracing/ray_texels.glsl.
vec4 hitTexel(const TracedObject& object, const RTCRay& ray, const RTCHit& hit) {
    const auto triangle = std::bit_cast<float>(object.firstTriangle + hit.primID + 0x00800000U);
    return {hitsFront(ray, hit) ? triangle : -triangle, ray.tfar, hit.u, hit.v};
}

RTCRay embreeRay(vec4 origin, vec4 direction) {
    return {origin.x, origin.y, origin.z, origin.w, direction.x, direction.y, direction.z, 0, direction.w, ~0U, 0, 0};
}

// Rays are traced one at a time, so a filter's packet is a plain ray and a plain hit.
const RTCRay& filteredRay(const RTCFilterFunctionNArguments* call) { return *reinterpret_cast<RTCRay*>(call->ray); }
const RTCHit& filteredHit(const RTCFilterFunctionNArguments* call) { return *reinterpret_cast<RTCHit*>(call->hit); }

void skipBacks(const RTCFilterFunctionNArguments* call) {
    if (!hitsFront(filteredRay(call), filteredHit(call))) *call->valid = 0;
}

void skipAllButOpaqueBlockers(const RTCFilterFunctionNArguments* call) {
    const auto& object = *static_cast<const TracedObject*>(call->geometryUserPtr);
    const auto& query = *reinterpret_cast<const OcclusionQuery*>(call->context);
    const bool counts = query.blockers == Blockers::shadowCasters
                            ? object.castsShadow
                            : object.doubleSided || hitsFront(filteredRay(call), filteredHit(call));
    if (counts && object.opaque) return;
    *call->valid = 0;
    if (!counts) return;
    // A ray through an edge meets both triangles, but crosses the surface once.
    const vec4 hit = hitTexel(object, filteredRay(call), filteredHit(call));
    const auto coincides = [&](vec4 other) { return std::abs(other.y - hit.y) <= 1e-5F * hit.y; };
    if (std::ranges::none_of(std::span(*query.crossings).subspan(query.firstCrossing), coincides))
        query.crossings->push_back(hit);
}

}  // namespace

struct EmbreeScene::Trees {
    void build(bool dynamic) {
        std::unique_ptr<EmbreeTree>& tree = dynamic ? moving : still;
        tree = std::make_unique<EmbreeTree>(RTC_BUILD_QUALITY_MEDIUM, RTC_SCENE_FLAG_NONE);
        for (unsigned i = 0; i < scene.objects.size(); ++i) {
            if (scene.objects[i].dynamic != dynamic) continue;
            TracedObject& object = objects[i];
            tree->add(scene.objects[i], i, [&](RTCGeometry geometry) {
                rtcSetGeometryUserData(geometry, &object);
                if (!object.doubleSided) rtcSetGeometryIntersectFilterFunction(geometry, skipBacks);
                if (!object.doubleSided || !object.castsShadow || !object.opaque)
                    rtcSetGeometryOccludedFilterFunction(geometry, skipAllButOpaqueBlockers);
            });
        }
        tree->commit();
    }

    const Scene& scene;
    std::vector<TracedObject> objects;
    std::unique_ptr<EmbreeTree> still;
    std::unique_ptr<EmbreeTree> moving;  ///< Null if nothing moves.
};

EmbreeScene::EmbreeScene(const Scene& scene) : trees_(new Trees{.scene = scene}) {
    const std::vector<unsigned> firstTriangles = TriangleTrees::firstTriangles(scene);
    for (size_t i = 0; i < scene.objects.size(); ++i) {
        const Material& material = scene.materials[scene.objects[i].material];
        trees_->objects.push_back({.firstTriangle = firstTriangles[i],
                                   .doubleSided = material.showsBacks(),
                                   .castsShadow = scene.objects[i].castsShadow,
                                   .opaque = material.alphaMode == AlphaMode::opaque && !material.blended()});
    }
    trees_->build(false);
    rebuildDynamic();
}

EmbreeScene::~EmbreeScene() = default;

void EmbreeScene::rebuildDynamic() {
    if (std::ranges::any_of(trees_->scene.objects, &Object::dynamic)) trees_->build(true);
}

vec4 EmbreeScene::nearestHit(vec4 origin, vec4 direction, bool withDynamic) const {
    RTCRayHit query{.ray = embreeRay(origin, direction), .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    embree::intersect(trees_->still->scene(), query);
    if (withDynamic && trees_->moving) embree::intersect(trees_->moving->scene(), query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return vec4(0);
    return hitTexel(trees_->objects[query.hit.geomID], query.ray, query.hit);
}

bool EmbreeScene::blocked(vec4 origin, vec4 direction, Blockers blockers, bool withDynamic,
                          std::vector<vec4>& crossings) const {
    OcclusionQuery query{.blockers = blockers, .crossings = &crossings, .firstCrossing = crossings.size()};
    RTCRay ray = embreeRay(origin, direction);
    embree::occlude(trees_->still->scene(), ray, query.context);
    if (ray.tfar >= 0 && withDynamic && trees_->moving) embree::occlude(trees_->moving->scene(), ray, query.context);
    if (ray.tfar < 0) crossings.resize(query.firstCrossing);
    return ray.tfar < 0;
}

}  // namespace rl
