#pragma once

#include "core/io/scene_file/fields.hpp"
#include "core/scene/scene_graph.hpp"

/// The keys that place and move a model, a shape, a camera or a light.
namespace rl::scene_file {

/// Models and shapes can be scaled. Cameras and lights can be aimed.
enum class Placeable { body, viewpoint };

/// The properties that keyframes can change.
struct PoseKeys {
    std::optional<vec3> position;
    std::optional<vec3> rotation;  ///< Euler angles, in degrees.
    std::optional<vec3> scale;
    std::optional<vec3> target;
};

struct Keyframe {
    PoseKeys pose;
    float seconds = 0;
};

/// A motion that repeats: a spin, an orbit or a swing.
struct PeriodicMotion {
    float period = 1;  ///< In seconds.
    size_t axis = 1;   ///< 0, 1 or 2 for X, Y or Z.
    vec3 center{0};    ///< Of an orbit.
    vec3 offset{0};    ///< Of a swing.
};

struct PlacementKeys {
    PoseKeys pose;
    std::optional<vec3> direction;
    std::optional<PeriodicMotion> spin;
    std::optional<PeriodicMotion> orbit;
    std::optional<PeriodicMotion> swing;
    std::vector<Located<Keyframe>> keyframes;
    Interpolation interpolation = Interpolation::linear;
    bool loops = false;

    [[nodiscard]] bool isAimed() const { return pose.target || pose.rotation || direction || !keyframes.empty(); }
};

Fields<PlacementKeys> placementFields(Placeable kind);

/// Adds the nodes and channels for the placement, and returns the last node. `source` is the table that it came from.
size_t addPlacement(const PlacementKeys& placement, const TomlValue& source, SceneGraph& graph);

}  // namespace rl::scene_file
