#include "core/scene/embree_tree.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

void checkEmbree(RTCDevice device) {
    const RTCError error = rtcGetDeviceError(device);
    if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (error != RTC_ERROR_NONE) throw DeviceError("Embree failed with error {}", static_cast<int>(error));
}

RTCDevice embreeDevice() {
    static const std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device(rtcNewDevice(nullptr),
                                                                                  rtcReleaseDevice);
    checkEmbree(device.get());
    return device.get();
}

template <class T>
void setEmbreeBuffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, const std::vector<T>& items) {
    void* data = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), items.size());
    checkEmbree(embreeDevice());
    std::ranges::copy(items, static_cast<T*>(data));
}

}  // namespace

EmbreeTree::EmbreeTree(RTCBuildQuality quality, RTCSceneFlags flags)
    : quality_(quality), scene_(rtcNewScene(embreeDevice()), rtcReleaseScene) {
    rtcSetSceneBuildQuality(scene(), quality);
    rtcSetSceneFlags(scene(), flags);
}

void EmbreeTree::add(const Object& object, unsigned id, const std::function<void(RTCGeometry)>& prepare) {
    const WorldMesh mesh(object);
    if (mesh.triangles.empty()) return;
    RTCGeometry geometry = rtcNewGeometry(embreeDevice(), RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetGeometryBuildQuality(geometry, quality_);
    rtcAttachGeometryByID(scene(), geometry, id);
    rtcReleaseGeometry(geometry);
    setEmbreeBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions);
    setEmbreeBuffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
    if (prepare) prepare(geometry);
    rtcCommitGeometry(geometry);
}

void EmbreeTree::commit() {
    rtcCommitScene(scene());
    checkEmbree(embreeDevice());
}

}  // namespace rl
