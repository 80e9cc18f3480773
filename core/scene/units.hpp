#pragma once

#include <set>
#include <string>

#include "core/options/settings.hpp"
#include "core/scene/scene.hpp"

namespace rl {

/// The length of the scene's unit: the one that the option `unit` names, or else the inferred one.
double metresPerUnit(const Settings& settings, const Scene& scene, std::set<std::string>& notes);

/// The settings, with each length in metres converted by the option `unit`. Where that is auto, the unit is inferred
/// if the scene's size leaves no doubt. It adds a note if the inferred unit is not the metre, or if there is doubt.
Settings inSceneUnits(const Settings& settings, const Scene& scene, std::set<std::string>& notes);

}  // namespace rl
