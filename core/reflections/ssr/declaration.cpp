#include "core/reflections/ssr/ssr.hpp"

namespace rl {
namespace {

std::vector<Option> ssrOptions() {
    using namespace declare;
    return {
        choice("ssr.tracer", "hiz", {"hiz", "dda", "march"},
               "A hierarchical depth walk, a walk over pixels, or even steps with binary refinement."),
        choice("ssr.backfaces", "shaded", {"off", "depth", "shaded"},
               "depth draws back faces for true thickness; shaded also lights them, so that rays can hit them."),
        choice("ssr.resolution", "full", {"full", "adaptive", "half"},
               "One ray a pixel, or one for 2x2 pixels. adaptive halves only where the surface is rough."),
        integer("ssr.steps", "256", {1, 4096}, "The most steps along a ray."),
        integer("ssr.stride", "1", {1, 64, "pixels"}, "The step of dda, and the shortest step of march.")
            .needs("ssr.tracer", {"dda", "march"}),
        integer("ssr.refinements", "6", {0, 16}, "Bisections of the last step of march.")
            .needs("ssr.tracer", {"march"}),
        declare::length("ssr.thickness",
                        "Assumed behind a surface that has no back face. 0 derives it from the scene's size."),
        declare::length("ssr.max_distance", "The longest ray. 0 spans the scene."),
        boolean("ssr.toward_camera", "true", "Whether rays that head toward the camera are traced."),
        number("ssr.guard_band", "0", {0, 1, "of the view's size"}, "Renders this far past each edge of the screen."),
        choice("ssr.blend", "physical", {"physical", "additive"}, "Replace the fallback by confidence, or add to it."),
        number("ssr.multiplier", "1", {0, 2}, "Scales the colour that ssr finds."),
        number("ssr.edge_fade", "0", {0, 0.5, "of the view's size"}, "Confidence fades over this band at the edges."),
        declare::length("ssr.distance_fade", "Confidence fades over this much of the longest ray."),
        number("ssr.step_fade", "0", {0, 1, "of ssr.steps"}, "Confidence fades over this last part of the steps."),
        number("ssr.fade_in", "0", {0, 10}, "Scales confidence by (the ray's length on screen) ^ this."),
        number("ssr.fade_out", "0", {0, 10}, "Scales confidence by (1 - the ray's length on screen) ^ this."),
        number("ssr.fresnel_fade", "0", {0, 1}, "Mixes |ray . view| ^ ssr.fresnel_power into confidence."),
        number("ssr.fresnel_power", "1", {0.1, 10}, "The exponent of ssr.fresnel_fade."),
    };
}

void reduceSsrQuality(Settings& settings, int steps) {
    if (!settings.is("ssr.resolution", "half")) settings.set("ssr.resolution", steps == 2 ? "half" : "adaptive");
}

}  // namespace

MethodInfo ssrMethod() {
    return {.name = "ssr",
            .summary = "Rays traced through the depth of the frame",
            .section = "ssr",
            .options = ssrOptions(),
            .knobs = {{"ssr.resolution", {"half", "adaptive", "full"}, 0.2},
                      {"ssr.backfaces", {"off", "shaded"}, 0.15},
                      {"ssr.steps", {"24", "64", "256"}, 0.12},
                      {"ssr.tracer", {"march", "hiz"}, 0.1}},
            .aovs = {ssrEndAov},
            .reduceQuality = reduceSsrQuality,
            .tracesRays = always,
            .create = createMethod<Ssr>};
}

}  // namespace rl
