#pragma once

#include "core/options/toml.hpp"
#include "core/scene/scene_graph.hpp"

namespace rl {

inline constexpr float largestLength = 1e9F;
inline constexpr float smallestLength = 1e-9F;

/// Models and shapes can be scaled. Cameras and lights can be aimed.
enum class Placeable { body, viewpoint };

/// Adds the nodes and channels for a table's position, rotation, scale, target and motion. Returns the last node.
size_t readPlacement(const TomlValue& table, Placeable kind, SceneGraph& graph);

/// Three numbers, or one for all three.
vec3 readTriple(const TomlValue& value, float min, float max);

}  // namespace rl
