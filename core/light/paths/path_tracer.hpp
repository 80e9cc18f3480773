#pragma once

#include "core/light/paths/path_queue.hpp"
#include "core/light/paths/path_sample.hpp"
#include "core/light/sampling/light_sampler.hpp"

namespace rl {

/// Points in two GL_RGBA32F textures, in the world space of the GpuScene.
struct SurfacePoints {
    gl::Scratch positions;  ///< Already lifted off their surface. w is 0 for no point, else 1.
    gl::Scratch normals;    ///< Zero for a point in the air, which takes light evenly from all around.
};

/// One sample of the light at each point, in two parts. Their sum averages to the radiance that a white matte surface
/// would have there, which is irradiance over pi, or to the mean radiance around a point in the air. Each part came
/// from one direction, so it can be projected onto any basis. All are GL_RGBA32F, and 0 where there is no point.
///
/// It holds emitters, the environment and all bounced light. It lacks the punctual lights' direct light, which the
/// rasteriser adds.
struct LightAtPoints {
    gl::Scratch aimed;  ///< Found by a ray that was aimed at an emitter or at the environment.
    gl::Scratch aimedDirections;
    gl::Scratch scattered;  ///< Found by a path that set out by the cosine, or evenly.
    gl::Scratch scatteredDirections;
};

/// An unbiased wavefront path tracer, with light sampling and multiple importance sampling. Each step shades the hits
/// of all paths in one pass, with the rasteriser's materials, and a RayTracer traces the rays in between.
///
/// Call `GpuScene::update` first, which places the punctual lights. A batch takes up to 300 bytes for each texel.
class PathTracer {
public:
    PathTracer(const GpuScene& gpuScene, BakeCache& bakes, GpuScene::Objects objects);

    /// The radiance that arrives along each ray, as GL_RGBA32F with an alpha of 0.
    [[nodiscard]] gl::Scratch radianceAlong(const RayTextures& rays, const PathSample& sample);

    [[nodiscard]] LightAtPoints lightAt(const SurfacePoints& points, const PathSample& sample);

    /// How many texels a batch should have at most: few enough for a processor's cache, or enough to fill a GPU.
    [[nodiscard]] int batchSize() const { return gpu_.device().software ? 1 << 17 : 1 << 20; }

    [[nodiscard]] const RayTracer& rayTracer() const { return tracer_; }

    /// Sets the inputs of paths/random.glsl for one step of the paths. The pass that starts them is step -1.
    static void setRandomNumbers(gl::Program& program, const PathSample& sample, int step);

private:
    /// Follows the paths from their next rays to their ends.
    gl::Scratch follow(const Wave& start, const PathSample& sample);
    void followInQueue(Wave wave, const PathSample& sample, const gl::Texture& sum);
    void followInPlace(Wave wave, const PathSample& sample, int firstStep, const gl::Texture& sum);

    /// Shades the hits of a wave's rays. `places` is null unless a PathQueue has packed them into `rows`.
    Wave extend(const Wave& wave, const gl::Texture& hits, const gl::Texture* places, const Rect& rows,
                const PathSample& sample, int step);
    /// Traces a wave's shadow rays, and draws all that its paths found.
    void collect(const Wave& wave, const gl::Texture& sum, gl::Blend blend) const;

    [[nodiscard]] Wave allocateWave(ivec2 size, bool toLights, bool toPunctual) const;
    [[nodiscard]] int mostSteps(const PathSample& sample) const;

    const GpuScene& gpuScene_;
    gl::Gpu& gpu_;
    RayTracer tracer_;
    std::shared_ptr<LightSampler> lights_;
    bool punctualShadows_;
    PathQueue queue_;
};

}  // namespace rl
