#include "core/options/declare.hpp"

namespace rl::declare {

std::vector<Option> renderOptions() {
    return {
        size("size", "960x540", {1, 16384, "pixels"}, "The image's width and height."),
        integer("samples", "1", {1, 4096}, "Jittered renders averaged into one frame."),
        choice("msaa", "auto", {"auto", "1", "2", "4", "8"},
               "Coverage samples per pixel. auto is 4 for one sample, else 1."),
        integer("seed", "0", {0, 1e9}, "Selects the noise of sampled rays."),
        choice("tonemap", "neutral", {"neutral", "aces", "luminance", "none"},
               "Khronos PBR Neutral, an ACES fit, Reinhard on luminance, or a clamp."),
        number("exposure", "0", {-30, 30, "stops"}, "Scales the picture before tone mapping."),
        choice("texture.filter", "trilinear", {"bilinear", "trilinear", "anisotropic"},
               "How material textures shrink. bilinear has no mipmaps; anisotropic is slow without a GPU."),

        boolean("shadows.enabled", "true", "Whether lights cast shadows."),
        integer("shadows.atlas_size", "4096", {256, 16384, "texels"},
                "The most that the atlas may measure. Tiles shrink until every light fits."),
        integer("shadows.tile_size", "512", {16, 8192, "texels"},
                "A spot light's tile, or each of a point light's six. A directional light's is four times as wide."),

        integer("reflections.rays", "0", {0, 4096, "per pixel and sample"},
                "0 is one ray, or at least 16 a frame for raytraced alone."),
        integer("reflections.bounces", "0", {0, 32},
                "Reflections followed along a ray. 0 is one, or 8 for raytraced alone."),
        choice(
            "reflections.rough", "stochastic", {"stochastic", "blur"},
            "Rough surfaces cast GGX-sampled rays, or one sharp ray that is then blurred. raytraced always samples."),
        number("reflections.max_roughness", "0.6", {0, 1},
               "Rougher surfaces take a prefiltered lookup, not a traced ray. raytraced alone traces all."),
        choice("reflections.denoise", "auto", {"auto", "off", "spatial", "temporal"},
               "temporal adds earlier frames to spatial. auto is spatial, but off for raytraced alone."),
        number("reflections.blur", "0", {0, 8, "pixels"}, "A further blur, whatever the roughness."),
        choice("reflections.normals", "mapped", {"mapped", "geometric"}, "Whether normal maps bend reflected rays."),
    };
}

}  // namespace rl::declare
