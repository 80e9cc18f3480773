#include "core/light/radiosity/lightmap_space.hpp"

#include "core/scene/focus.hpp"

namespace rl {

LightmapSpace LightmapSpace::of(const Scene& scene) {
    Box all;
    Box standing;
    for (const Object& object : scene.objects) {
        if (object.dynamic) continue;
        const Box box = bounds(object);
        all.add(box);
        if (!isLevel(box)) standing.add(box);
    }
    const Box focus = focusBounds(scene);
    const auto inFocus = [&](const Box& box) {
        return Box{glm::clamp(box.min, focus.min, focus.max), glm::clamp(box.max, focus.min, focus.max)};
    };
    Box core = focus;
    if (!standing.empty() && inFocus(standing).diagonal() > 0.01F * focus.diagonal()) {
        // The margin holds the shadows that fall on the ground.
        const vec3 margin(0.5F * inFocus(standing).size().y);
        core = inFocus({standing.min - margin, standing.max + margin});
    }
    const vec3 rounding(1e-4F * core.diagonal() + 1e-12F);
    core = {core.min - rounding, core.max + rounding};
    return {core, core.contains(all.min) && core.contains(all.max)};
}

}  // namespace rl
