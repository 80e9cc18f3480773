#pragma once

#include <functional>
#include <memory>

#include "core/scene/embree.hpp"
#include "core/scene/scene.hpp"

namespace rl {

/// Objects in world space, under one of Embree's trees. Failures throw DeviceError or std::bad_alloc.
class EmbreeTree {
public:
    EmbreeTree(RTCBuildQuality quality, RTCSceneFlags flags);

    /// Hits on the object report `id`. `prepare` may give its geometry filters.
    void add(const Object& object, unsigned id, const std::function<void(RTCGeometry)>& prepare = {});
    /// Builds the tree, once all objects are added.
    void commit();

    [[nodiscard]] RTCScene scene() const { return scene_.get(); }

private:
    RTCBuildQuality quality_;
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_;
};

}  // namespace rl
