#include "core/options/declare.hpp"

namespace rl::declare {

std::vector<Option> renderOptions() {
    return {
        size("size", "960x540", {1, 16384, "pixels"}, "The image's width and height."),
        integer("samples", "1", {1, 4096}, "Jittered renders averaged into one frame."),
        choice("msaa", "auto", {"auto", "1", "2", "4", "8"},
               "Coverage samples per pixel. auto is 4 for one sample of up to 16 million pixels, else 1."),
        integer("seed", "0", {0, 1e9}, "Selects the noise of sampled rays."),
        choice("tonemap", "neutral", {"neutral", "aces", "luminance", "none"},
               "Khronos PBR Neutral, an ACES fit, Reinhard on luminance, or a clamp."),
        numberOrAuto("exposure", {-30, 30, "stops"},
                     "Scales the picture before tone mapping. auto meters a model that its own emitters or an "
                     "environment map light, and is otherwise 0."),
        choice("texture.filter", "trilinear", {"bilinear", "trilinear", "anisotropic"},
               "How material textures shrink. bilinear has no mipmaps; anisotropic is slow without a GPU."),
        boolean("multiple_scattering", "false",
                "Gives rough surfaces back the light that single scattering loses between facets, as many engines do."),
        choice(
            "compute", "auto", {"auto", "on", "off"},
            "Whether traces, filters and bakes run as compute shaders or as fragment shaders. auto is on for a GPU."),

        boolean("shadows.enabled", "true", "Whether lights cast shadows."),
        integer("shadows.atlas_size", "4096", {256, 16384, "texels"},
                "The most that the atlas may measure. Tiles shrink until every light fits."),
        integer(
            "shadows.tile_size", "512", {16, 8192, "texels"},
            "A spot light's tile, or each of a point light's six. The sun's is 4 times as wide, or a cascade twice."),
        integer("shadows.cascades", "0", {0, 4},
                "Tiles for a directional light: one for the scene, and narrower ones for what is in view. 0 is one, or "
                "4 in a scene far larger than the view."),

        boolean("ao.enabled", "false",
                "Screen-space ambient occlusion, which darkens the camera's indirect diffuse light."),
        length("ao.radius", "How far an occluder reaches. 0 derives it from the scene's size."),

        boolean("radiosity.enabled", "true",
                "Bakes diffuse light from the sky, emissive surfaces and bounces. false is a quick ambient light that "
                "nothing blocks."),
        integer("radiosity.resolution", "0", {0, 1024, "texels per diagonal"},
                "How finely the lightmap holds the light. 0 derives it from the area of the surfaces."),
        integer("radiosity.passes", "24", {1, 64}, "Gathering passes. Each adds a bounce."),
        integer("radiosity.rays", "256", {16, 16384, "per texel"},
                "The most in the last pass. Evenly lit texels take fewer."),
        path("bake.cache", "A folder where probes and radiosity are saved as EXR and reused."),

        integer("reflections.rays", "0", {0, 4096, "per pixel and sample"},
                "0 is one ray, or at least 16 a frame for raytraced alone."),
        integer("reflections.bounces", "0", {0, 32},
                "Reflections followed along a ray. 0 is one, or 8 in a chain with raytraced."),
        choice(
            "reflections.rough", "stochastic", {"stochastic", "blur"},
            "Rough surfaces cast GGX-sampled rays, or one sharp ray that is then blurred. raytraced always samples."),
        number("reflections.max_roughness", "0.6", {0, 1},
               "Rougher surfaces take a prefiltered lookup, not a traced ray. A chain with raytraced traces all."),
        choice("reflections.denoise", "auto", {"auto", "off", "spatial", "temporal"},
               "temporal adds earlier frames to spatial. auto is spatial, but off for raytraced alone."),
        number("reflections.blur", "0", {0, 8, "pixels"}, "A further blur, whatever the roughness."),
        choice("reflections.lookup", "pass", {"pass", "forward"},
               "Where a lone probe or the environment is looked up. forward is faster, but is timed as part of "
               "view/opaque."),
        boolean("reflections.antialias", "false",
                "Four lookups a pixel in probes and the environment, which smooths small, curved mirrors."),
        boolean("reflections.translucent", "true",
                "Whether the rays of ssr and of traced probes see glass and blended surfaces."),
        choice("reflections.normals", "mapped", {"mapped", "geometric"}, "Whether normal maps bend reflected rays."),
    };
}

}  // namespace rl::declare
