#pragma once

#include <span>

#include "core/reflections/ray_policy.hpp"

namespace rl {

/// What arrives over the specular lobe of each pixel of a layer.
struct LobeRadiance {
    gl::Scratch radiance;  ///< Alpha is the sum of the rays' weights, which is 1 on average.
    gl::Scratch reach;     ///< Pixels that the reflection moves by for each radian; null unless it is filtered.
};

/// Casts a layer's rays, lets the methods answer them in turn, and casts on from the surfaces that they find.
class PathFollower {
public:
    struct Job {
        const Stage& stage;
        const RayPolicy& policy;
        std::span<const Method::Answerer> answerers;
        const Lookup& lastLookup;  ///< Closes the paths that are still open after the last bounce.
        const View& view;
        const GBuffer& layer;
        int sample = 0;
        unsigned seed = 0;
        bool inspected = false;
        std::function<void(double)> progress;
    };

    static LobeRadiance follow(const Job& job);

private:
    explicit PathFollower(const Job& job);

    void followRay(int ray);
    StoredRays castFirstRays(int ray);
    StoredRays gather(const RayBatch& rays, int ray);
    [[nodiscard]] StoredRays allocateRays() const;
    void setSampling(gl::Program& program, int ray, int bounce) const;
    [[nodiscard]] unsigned seedFor(int bounce) const;

    const Job& job_;
    gl::Gpu& gpu_;
    LobeRadiance sum_;
};

}  // namespace rl
