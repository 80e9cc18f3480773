#pragma once

#include "core/light/tracing/traceable_scene.hpp"
#include "core/render/bake_store.hpp"

namespace rl {

/// Diffuse light from the sky, from emissive surfaces and from bounces, gathered by rays at both sides of each
/// vertex. It takes the place of the ambient light in every view. Only static objects block or bounce it.
class Radiosity {
public:
    /// Bakes the static objects, or finds the bake in `bakes` or `store`, and hands the result to the gpuScene.
    Radiosity(GpuScene& gpuScene, BakeCache& bakes, const BakeStore& store);

    /// Gathers again at the vertices of the dynamic objects.
    void update();
    /// As `Method::checkFrames`.
    void checkFrames() { scene_->checkRaysFinished(); }

    /// The scene with enough vertices to hold the light.
    static Scene meshed(const Scene& scene, int resolution);

private:
    /// One side of a vertex; two texels.
    struct Site {
        vec3 position{0};
        float kind = 0;  ///< As in radiosity/gather.pass.glsl.
        vec4 normal{0};
    };

    void writeSites(bool dynamic);
    [[nodiscard]] gl::Scratch bake();
    void gather(const gl::Texture& output, bool dynamic, int rays, unsigned seed) const;
    [[nodiscard]] gl::TextureShape lightShape() const;

    GpuScene& gpuScene_;
    std::shared_ptr<TraceableScene> scene_;
    int dynamicRays_;
    size_t siteCount_;
    gl::Buffer<Site> sites_;
    gl::Texture siteTexels_;
    std::vector<vec4> emitters_;  ///< Each one's triangle, and the power of all up to it.
    gl::Buffer<vec4> emitterBuffer_;
    gl::Texture emitterTexels_;
    gl::Scratch baked_;  ///< Black at the dynamic objects.
};

}  // namespace rl
