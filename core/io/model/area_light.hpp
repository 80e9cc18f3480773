#pragma once

#include "core/scene/scene_graph.hpp"

namespace rl {

/// A lamp with a size. It becomes an emissive surface, which every method and every bake sees.
struct AreaLight {
    enum class Shape { rectangle, disc };

    std::string name;
    Shape shape = Shape::rectangle;
    vec2 size{1};  ///< Along the node's X and Y, and in its space.
    /// As a point light's: the irradiance straight ahead, times the squared distance, from far away. A larger lamp is
    /// therefore softer, but no brighter.
    vec3 intensity{1};
    vec3 direction{0, 0, -1};  ///< The way it shines, in the node's space. From behind it is invisible.
};

void addAreaLight(const AreaLight& light, size_t node, SceneGraph& graph);

}  // namespace rl
