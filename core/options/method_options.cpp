#include "core/options/declare.hpp"

namespace rl::declare {

std::vector<Option> methodOptions() {
    return {
        integer("mirror.max_planes", "4", {1, 32}, "Planes drawn per view. The smallest on screen are dropped first."),
        integer("mirror.depth", "2", {1, 6}, "Mirrors within mirrors. 1 leaves those to the rest of the chain."),
        number("mirror.scale", "1", {0.1, 2, "of the view's size"}, "The resolution of a mirror's image."),
        integer("mirror.steps", "96", {1, 4096},
                "The most steps along a ray in the image of a rough or rippled mirror."),
        number("mirror.max_roughness", "0.5", {0, 1}, "Rougher faces get no plane, in mirror and sspr."),

        integer("probe.resolution", "256", {8, 2048, "texels"}, "The width of a cube face."),
        integer("probe.count", "0", {0, 16},
                "The most probes placed where the scene has none. 0 is one a room, or 6 under depth parallax."),
        choice("probe.parallax", "box", {"none", "box", "depth"},
               "A ray is looked up by direction, projected on the probe's box, or traced through its distance map."),
        choice("probe.contents", "all", {"all", "walls"},
               "walls leaves out the static objects that stand inside the box, which box projection would smear."),
        integer("probe.steps", "96", {2, 1024, "per half turn"},
                "Steps along a ray, by its angle around each probe, under depth parallax."),
        integer("probe.bounces", "3", {1, 8}, "Captures in a bake. Each shows the reflections of the one before."),
        choice("probe.refresh", "all", {"all", "one-face"}, "What realtime-probe recaptures in each frame."),

        choice("ssr.tracer", "hiz", {"hiz", "dda", "march"},
               "A hierarchical depth walk, a walk over pixels, or even steps with binary refinement."),
        choice("ssr.backfaces", "shaded", {"off", "depth", "shaded"},
               "depth draws back faces for true thickness; shaded also lights them, so that rays can hit them."),
        choice("ssr.resolution", "full", {"full", "adaptive", "half"},
               "One ray a pixel, or one for 2x2 pixels. adaptive halves only where the surface is rough."),
        integer("ssr.steps", "256", {1, 4096}, "The most steps along a ray."),
        integer("ssr.stride", "1", {1, 64, "pixels"}, "The step of dda, and the shortest step of march."),
        integer("ssr.refinements", "6", {0, 16}, "Bisections of the last step of march."),
        length("ssr.thickness", "Assumed behind a surface that has no back face. 0 derives it from the scene's size."),
        length("ssr.max_distance", "The longest ray. 0 spans the scene."),
        boolean("ssr.toward_camera", "true", "Whether rays that head toward the camera are traced."),
        number("ssr.guard_band", "0", {0, 1, "of the view's size"}, "Renders this far past each edge of the screen."),
        choice("ssr.blend", "physical", {"physical", "additive"}, "Replace the fallback by confidence, or add to it."),
        number("ssr.multiplier", "1", {0, 2}, "Scales the colour that ssr finds."),
        number("ssr.edge_fade", "0", {0, 0.5, "of the view's size"}, "Confidence fades over this band at the edges."),
        length("ssr.distance_fade", "Confidence fades over this much of the longest ray."),
        number("ssr.step_fade", "0", {0, 1, "of ssr.steps"}, "Confidence fades over this last part of the steps."),
        number("ssr.fresnel_fade", "0", {0, 1}, "Mixes |ray . view| ^ ssr.fresnel_power into confidence."),
        number("ssr.fresnel_power", "1", {0.1, 10}, "The exponent of ssr.fresnel_fade."),
    };
}

}  // namespace rl::declare
