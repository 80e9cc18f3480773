#include "core/options/declare.hpp"

namespace rl::declare {

std::vector<Option> sceneOptions() {
    return {
        text("camera", "", "The camera's name, or its number from 0. Empty takes the first; auto frames the scene."),
        text("eye", "", "Moves the camera to this point, as X,Y,Z."),
        text("target", "", "Turns the camera toward this point, as X,Y,Z."),
        number("fov", "0", {0, 170, "degrees"}, "The camera's vertical angle. 0 keeps its own."),
        number("time", "0", {0, 1e6, "seconds"}, "The instant of the scene's animation."),
        text("animation", "", "A model's clip, by name or number from 0, or none. Empty plays all that do not clash."),
        text("variant", "", "A glTF model's set of materials, by name or number from 0. Empty takes its default."),
        choice("up_axis", "auto", {"auto", "y", "z"}, "A model's up axis. auto is the file's own; z for STL; else y."),
        choice("unit", "auto", {"auto", "m", "cm", "mm", "in", "ft"},
               "The scene's unit, for lengths given in metres. auto infers it from a room's height; else it is m."),
        text("floor", "off",
             "A roughness from 0 to 1 stands the scene on a reflective floor, or polishes the floor of a room."),
        choice("lights", "auto", {"auto", "file"},
               "auto adds lights where there are none, and rescales a model's own if they do not suit exposure 0."),
        choice("backdrop", "sky", {"sky", "studio"},
               "The built-in environment: a clear day, or a grey studio with softboxes."),
        path("environment.map", "An equirectangular image, in place of the backdrop."),
        number("environment.intensity", "1", {0, 1e6}, "Scales the environment's radiance."),
        number("environment.rotation", "0", {-360, 360, "degrees"}, "Turns the environment about the up axis."),
    };
}

}  // namespace rl::declare
