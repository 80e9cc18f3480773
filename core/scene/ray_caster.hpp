#pragma once

#include <memory>
#include <optional>

#include "core/scene/scene.hpp"

namespace rl {

class EmbreeTree;

/// Casts rays at a scene on the CPU, to place cameras, lights and probes. It sees both sides of every triangle.
class RayCaster {
public:
    struct Hit {
        float distance;
        vec3 normal;  ///< Of the triangle's front face, in world space; unit length.
        size_t object;
    };

    explicit RayCaster(const Scene& scene);
    ~RayCaster();
    RayCaster(const RayCaster&) = delete;
    RayCaster& operator=(const RayCaster&) = delete;

    /// `direction` has unit length.
    [[nodiscard]] std::optional<Hit> cast(vec3 origin, vec3 direction, float maxDistance = infinity) const;

private:
    std::unique_ptr<EmbreeTree> tree_;
};

}  // namespace rl
