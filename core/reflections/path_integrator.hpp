#pragma once

#include <span>

#include "core/reflections/ray_policy.hpp"
#include "core/reflections/refraction/screen_volumes.hpp"

namespace rl {

/// What arrives over one lobe of each pixel.
struct LobeRadiance {
    gl::Scratch radiance;  ///< Alpha is the sum of the rays' weights, which is 1 on average.
    /// How far the reflection moves on screen as its ray turns, which sets the filter's width. Null without a filter.
    gl::Scratch pixelsPerRadian;
};

/// Casts a lobe's rays, lets the methods answer them in turn, and continues each path from the surface that it finds.
class PathIntegrator {
public:
    struct Job {
        const GpuScene& gpuScene;
        const RayPolicy& policy;
        std::span<const Method::RayResolver> resolvers;
        const Lookup& lastLookup;  ///< Ends the paths that are still open after the last bounce.
        const View& view;
        const Lobe& lobe;
        int sample = 0;
        unsigned seed = 0;
        bool primary = false;  ///< It is the base lobe of the camera's opaque layer.
        ChainAovs* aovs = nullptr;
        std::function<void(double)> progress;
        const ScreenVolumes* volumes = nullptr;  ///< Carries the first rays through glass.
    };

    static LobeRadiance integrate(const Job& job);

private:
    explicit PathIntegrator(const Job& job);

    /// Follows one ray of each pixel from this bounce on.
    void followPath(int ray, int bounce, StoredRays stored);
    StoredRays castFirstRays(int ray);
    StoredRays crossVolumes(const StoredRays& entering, int ray);
    /// Adds the answers to the sum, and returns the next bounce's rays, if there is one.
    StoredRays gather(const RayBatch& rays, int ray);
    [[nodiscard]] bool storesDetails() const;
    [[nodiscard]] StoredRays allocateRays() const;
    void setPathNumbers(gl::Program& program, int ray, int bounce) const;
    void setSampling(gl::Program& program, int ray, int bounce) const;
    [[nodiscard]] unsigned seedFor(int bounce) const;

    const Job& job_;
    gl::Gpu& gpu_;
    const MaterialFeatures& materials_;
    LobeRadiance sum_;
};

}  // namespace rl
