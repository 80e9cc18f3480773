#pragma once

#include "core/scene/scene_graph.hpp"

namespace rl {

struct Staging {
    std::optional<float> floorRoughness;
    bool autoCamera = false;   ///< Add the automatic camera even if there are others.
    bool keepCamera = false;   ///< Do not add it just because the first camera misses the floor's reflection.
    bool autoLights = true;    ///< Add lights if there are none, and rescale a model's if they do not suit exposure 0.
    bool panelsShine = false;  ///< Radiosity lights the room from its glowing panels, so no lamp need stand for them.
};

/// Gives a finished graph what it lacks to make a good picture. Returns notes on what it changed.
std::vector<std::string> stage(SceneGraph& graph, const Staging& staging);

}  // namespace rl
