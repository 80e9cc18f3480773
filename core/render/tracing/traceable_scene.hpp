#pragma once

#include "core/render/bake_cache.hpp"
#include "core/render/tracing/material_atlas.hpp"
#include "core/render/tracing/triangle_trees.hpp"

namespace rl {

/// What a shader needs to trace rays against a stage and to shade their hits.
class TraceableScene {
public:
    explicit TraceableScene(const Stage& stage);

    /// The stage's one, which is built on first use.
    static std::shared_ptr<TraceableScene> of(const Stage& stage, BakeCache& bakes);

    void rebuildDynamic() { trees_.rebuildDynamic(); }

    /// For a shader that includes tracing/hit.glsl and surface/lighting.glsl. `bind` sets their inputs.
    [[nodiscard]] gl::Defines defines(Stage::Objects objects) const;
    void bind(gl::Program& program) const;

    /// Throws DeviceError if any ray since the last call was not followed to its end. It waits for the device.
    void checkRaysFinished();

private:
    const Stage& stage_;
    TriangleTrees trees_;
    MaterialAtlas materials_;
    gl::Buffer<unsigned> cutShort_;  ///< llvmpipe ends a shader's loops after 65,535 turns, and tells nobody.
};

}  // namespace rl
