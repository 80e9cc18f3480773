#include "core/reflections/ray_policy.hpp"

#include <algorithm>
#include <cmath>

namespace rl {

RayPolicy RayPolicy::of(std::span<const MethodPointer> methods, const GpuScene& gpuScene, bool refracted) {
    const auto any = [&](bool Method::Traits::* trait) {
        return std::ranges::any_of(methods, [&](const MethodPointer& method) { return method->traits().*trait; });
    };
    if (!refracted && !any(&Method::Traits::traces)) return {};

    const Settings& settings = gpuScene.settings();
    const auto integerOr = [&](std::string_view key, int automatic) {
        return settings.integer(key) > 0 ? settings.integer(key) : automatic;
    };
    const bool exact = any(&Method::Traits::exact);
    const bool reference = methods.front()->traits().exact;
    const bool rough = gpuScene.materials().allFeatures().rough;
    const bool sampled = exact || (settings.is("reflections.rough", "stochastic") && !any(&Method::Traits::sharpOnly));
    const bool denoised =
        settings.is("reflections.denoise", "auto") ? !reference : !settings.is("reflections.denoise", "off");
    const int samples = settings.integer("samples");
    const int rays = integerOr("reflections.rays", reference ? (16 + samples - 1) / samples : 1);
    // A ray that is caught in glass must not use up the reflections that were asked for.
    const int crossings = exact && gpuScene.materials().allFeatures().refracts() ? 12 : 0;

    const bool temporal =
        !refracted && sampled && rough && samples == 1 && settings.is("reflections.denoise", "temporal");
    // Noise falls with more rays, so less of the lobe need be given up to hide it. History is worth two, as it may be
    // lost at any time.
    const auto raysInEffect = static_cast<float>(rays * samples * (temporal ? 2 : 1));

    return {.seed = static_cast<unsigned>(settings.integer("seed")),
            .samples = samples,
            .traced = true,
            .sampled = sampled && rough,
            .maxRoughness = exact || refracted ? 1 : settings.number("reflections.max_roughness"),
            .raysPerSample = rays,
            .raysPerFrame = rays * samples,
            .bounces =
                any(&Method::Traits::findsSurfaces) ? integerOr("reflections.bounces", exact ? 8 : 1) + crossings : 0,
            .filtered = (rough && (denoised || !sampled)) || settings.number("reflections.blur") > 0,
            .filterShare = !sampled   ? 1
                           : denoised ? 0.35F * std::pow(raysInEffect, -0.4F)
                                      : 0,
            .lobeKept = denoised ? 1 - 0.12F / raysInEffect : 1,
            .temporal = temporal,
            .aimsAtLights = rough && !denoised && methods.front()->traits().aimsAtLights,
            .missesAreEndless = exact && any(&Method::Traits::findsSurfaces)};
}

}  // namespace rl
