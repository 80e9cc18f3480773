#pragma once

#include "core/scene/staging/survey.hpp"

namespace rl {

/// A camera as the options `eye`, `target` and `fov` give it. Its numbers are rounded, to be typed.
struct Viewpoint {
    vec3 eye;
    vec3 target;
    float fovDegrees;

    [[nodiscard]] Camera camera() const;
};

/// Up to `count` unlike views that are rich in reflections, the richest first: from where a person could stand in a
/// room, and otherwise from around the subject.
std::vector<Viewpoint> reflectiveViewpoints(const Survey& survey, int count);

}  // namespace rl
