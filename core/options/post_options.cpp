#include "core/options/declare.hpp"
#include "core/options/effect_list.hpp"

namespace rl::declare {

// post.EFFECT.NAME is the uniform NAME in shaders/post/EFFECT.glsl.
std::vector<Option> postOptions() {
    return {
        text(postChainKey, "",
             "Effects to run in order: bloom, dof, edges, exposure, sharpen, tonemap, or a GLSL file."),

        number("post.bloom.strength", "0.06", {0, 1}, "The share of the light that is spread."),
        number("post.bloom.radius", "10", {0.5, 50, "% of the height"}, "About how far the glow reaches."),

        number("post.edges.jump", "0.5", {0.05, 1000, "pixel widths"},
               "The least jump in depth that is an edge. A pixel's width is taken at the surface's own distance."),
        number("post.edges.angle", "40", {1, 180, "degrees"},
               "The least turn between neighbouring normals that is an edge."),
        text("post.edges.color", "0 0 0", "The lines' linear red, green and blue."),
        number("post.edges.opacity", "1", {0, 1}, "How much of the picture the lines hide."),

        number("post.sharpen.strength", "0.75", {0, 1}, "0 changes nothing."),

        number("post.dof.focus", "0", {0, 1e9, "scene units"},
               "The depth that is sharp. 0 takes the depth at the picture's centre."),
        number("post.dof.blur", "1", {0, 10, "% of the height"},
               "The blur's radius infinitely far away. The foreground's stops at twice that."),
        integer("post.dof.taps", "64", {8, 1024, "per pixel"}, "More make a wide blur smoother."),
    };
}

}  // namespace rl::declare
