#include "core/scene/ray_caster.hpp"

#include <embree3/rtcore.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/scene/world_mesh.hpp"

namespace rl {

struct RayCaster::Embree {
    /// Callers cast a few thousand rays, so the build dominates. The scene and each geometry need telling.
    static constexpr RTCBuildQuality buildQuality = RTC_BUILD_QUALITY_LOW;

    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device{rtcNewDevice(nullptr), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene{rtcNewScene(device.get()), rtcReleaseScene};

    void check() const {
        const RTCError error = rtcGetDeviceError(device.get());
        if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
        if (error != RTC_ERROR_NONE) throw DeviceError("Embree failed with error {}", static_cast<int>(error));
    }

    template <class T>
    T* newBuffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, size_t count) const {
        void* data = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), count);
        check();
        return static_cast<T*>(data);
    }

    void attach(const Object& object, unsigned id) const {
        const WorldMesh mesh(object);
        if (mesh.triangles.empty()) return;
        RTCGeometry geometry = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
        rtcSetGeometryBuildQuality(geometry, buildQuality);
        rtcAttachGeometryByID(scene.get(), geometry, id);
        rtcReleaseGeometry(geometry);

        std::ranges::copy(mesh.positions,
                          newBuffer<vec3>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions.size()));
        std::ranges::copy(mesh.triangles,
                          newBuffer<uvec3>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles.size()));
        rtcCommitGeometry(geometry);
    }
};

RayCaster::RayCaster(const Scene& scene) : embree_(std::make_unique<Embree>()) {
    embree_->check();
    rtcSetSceneBuildQuality(embree_->scene.get(), Embree::buildQuality);
    rtcSetSceneFlags(embree_->scene.get(), RTC_SCENE_FLAG_ROBUST);  // No ray slips between triangles.
    for (unsigned id = 0; id < scene.objects.size(); ++id) embree_->attach(scene.objects[id], id);
    rtcCommitScene(embree_->scene.get());
    embree_->check();
}

RayCaster::~RayCaster() = default;

std::optional<RayCaster::Hit> RayCaster::cast(vec3 origin, vec3 direction, float maxDistance) const {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRayHit query{.ray = {.org_x = origin.x,
                            .org_y = origin.y,
                            .org_z = origin.z,
                            .dir_x = direction.x,
                            .dir_y = direction.y,
                            .dir_z = direction.z,
                            .tfar = maxDistance,
                            .mask = ~0U},
                    .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcIntersect1(embree_->scene.get(), &context, &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    // Doubles, because the square of a tiny triangle's area underflows a float.
    const glm::dvec3 normal(query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z);
    return Hit{query.ray.tfar, vec3(normalize(normal)), query.hit.geomID};
}

}  // namespace rl
