#include "core/options/declare.hpp"

namespace rl::declare {

std::vector<Option> sceneOptions() {
    return {
        text("camera", "", "The camera's name or number. Empty takes the first."),
        number("time", "0", {0, 1e6, "seconds"}, "The instant of the scene's animation."),
    };
}

}  // namespace rl::declare
