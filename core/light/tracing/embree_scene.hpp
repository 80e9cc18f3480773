#pragma once

#include <memory>
#include <vector>

#include "core/scene/scene.hpp"

namespace rl {

/// What may stand in the way of a ray that asks how much light gets through.
enum class Blockers {
    visibleSides,   ///< Whatever a ray in that direction would hit. The backs of single-sided triangles do not count.
    shadowCasters,  ///< Both sides of the objects that cast shadows, as in a shadow map.
    /// The visible sides, of which those that refract let nothing through. A path finds the light behind them itself.
    sidesAndRefractors,
};

/// Traces single rays on the processor, and finds the hits that tracing/traverse.glsl does. Rays and hits are the
/// texels that tracing/ray_texels.glsl describes. Any number of threads may trace at once.
class EmbreeScene {
public:
    /// The scene must outlive it.
    explicit EmbreeScene(const Scene& scene);
    ~EmbreeScene();
    EmbreeScene(const EmbreeScene&) = delete;
    EmbreeScene& operator=(const EmbreeScene&) = delete;

    /// Takes up where the scene's dynamic objects are now.
    void rebuildDynamic();

    [[nodiscard]] vec4 nearestHit(vec4 origin, vec4 direction, bool withDynamic) const;

    /// Whether an opaque triangle blocks the ray. Only a shader can tell what the others let through, so if none does,
    /// the hits on masked and blended triangles are appended to `crossings`.
    bool blocked(vec4 origin, vec4 direction, Blockers blockers, bool withDynamic, std::vector<vec4>& crossings) const;

private:
    struct Trees;
    std::unique_ptr<Trees> trees_;
};

}  // namespace rl
