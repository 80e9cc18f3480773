#pragma once

#include "core/light/tracing/embree_scene.hpp"
#include "core/light/tracing/material_atlas.hpp"
#include "core/light/tracing/triangle_trees.hpp"
#include "core/render/bake_cache.hpp"

namespace rl {

/// What a shader needs to trace rays against the scene and to shade their hits.
class TraceableScene {
public:
    TraceableScene(const GpuScene& gpuScene, bool withBvh);

    /// The scene's one, which is built on first use. Shaders that only shade Embree's hits need no BVH.
    static std::shared_ptr<TraceableScene> of(const GpuScene& gpuScene, BakeCache& bakes, bool withBvh = true);

    /// Lets shaders trace rays, if they cannot yet.
    void buildBvh();
    /// The same triangles for the processor, which are built on first use.
    const EmbreeScene& embree();

    void refit();

    /// For a shader that includes tracing/hit.glsl and surface/lighting.glsl. `bind` sets their inputs.
    [[nodiscard]] gl::Defines defines(GpuScene::Objects objects) const;
    void bind(gl::Program& program) const;

    /// Throws DeviceError if any ray since the last call was not followed to its end. Only a software device
    /// cuts rays short, so a GPU is never waited for.
    void checkRaysFinished();

private:
    const GpuScene& gpuScene_;
    TriangleTrees trees_;
    std::optional<EmbreeScene> embree_;
    bool embreeIsStale_ = false;
    MaterialAtlas materials_;
    gl::Buffer<unsigned> cutShort_;  ///< llvmpipe ends a shader's loops after 65,535 turns, and tells nobody.
};

}  // namespace rl
