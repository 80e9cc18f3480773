#pragma once

#include <vector>

#include "core/render/stage.hpp"

namespace rl {

/// Flat, glossy faces that lie in one plane, whatever objects they belong to.
struct MirrorPlane {
    vec4 equation{0};  ///< dot(equation, (p, 1)) is the height of p over the reflecting side.
    Box bounds;
    float area = 0;
    bool scatters = false;  ///< Some of it is rough or normal-mapped, so its rays leave the mirror direction.
};

/// How far from its plane a point of a mirror may lie.
float planeTolerance(const Stage& stage);

/// The planes of the dynamic objects, or of the others.
std::vector<MirrorPlane> findPlanes(const Stage& stage, bool dynamic);

}  // namespace rl
