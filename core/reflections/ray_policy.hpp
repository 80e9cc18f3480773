#pragma once

#include <span>

#include "core/reflections/method.hpp"

namespace rl {

/// How a chain casts its rays: the `reflections` options, with each "auto" settled by the chain's methods.
struct RayPolicy {
    unsigned seed = 0;
    int samples = 1;
    bool traced = false;   ///< If not, each pixel gets one lookup, and the rest does not apply.
    bool sampled = false;  ///< Rough surfaces cast random rays.
    float maxRoughness = 0;
    int raysPerSample = 1;
    int raysPerFrame = 1;
    int bounces = 0;  ///< 0 where no method finds surfaces, so that no ray follows another.
    bool filtered = false;
    float filterShare = 0;  ///< The share of a lobe's width that the filter gives, rather than random rays.
    float lobeKept = 1;     ///< The share of a lobe that rays are drawn from; the rest is its far tail.
    bool temporal = false;
    bool aimsAtLights = false;  ///< The first method weighs each ray against a second one, which it aims at a light.
    bool missesAreEndless = false;  ///< An answer without a hit means that the ray has left the scene.

    /// A refracted ray is traced in any chain, and however rough the surface.
    static RayPolicy of(std::span<const MethodPointer> methods, const GpuScene& gpuScene, bool refracted = false);
};

}  // namespace rl
