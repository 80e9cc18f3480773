#pragma once

#include "core/scene/scene_graph.hpp"

namespace rl {

struct Staging {
    std::optional<float> floorRoughness;
    bool autoCamera = false;    ///< Add the automatic camera even if there are others.
    bool keepCamera = false;    ///< Do not add it just because the first camera misses the floor's reflection.
    bool autoLights = true;     ///< Add lights if there are none, and rescale a model's if they do not suit exposure 0.
    bool lightBounces = false;  ///< Light is baked, so emissive surfaces shine and roofs keep the sky out.
};

/// What `stage` decided, apart from the automatic camera, which is in the graph under the name "auto".
struct StagingChoices {
    float lightScale = 1;  ///< The factor that was applied to the model's own lights.
    std::vector<Light> addedLights;
    std::optional<float> floorHeight;  ///< Of the floor that was added or polished, in world space.
    std::vector<std::string> notes;    ///< The changes that the user may not expect, in words.
};

/// Gives a finished graph what it lacks to make a good picture.
StagingChoices stage(SceneGraph& graph, const Staging& staging);

}  // namespace rl
