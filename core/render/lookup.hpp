#pragma once

#include <functional>

#include "core/gl/program.hpp"
#include "core/gl/shader_source.hpp"

namespace rl {

/// A way to find the radiance along any ray that needs nothing of the view. It can therefore run in a pass of its
/// own, or inside forward shading.
struct Lookup {
    gl::Name shader;  ///< Defines `vec3 lookUp(Ray)`.
    gl::Defines defines;
    std::function<void(gl::Program&)> bind;
};

}  // namespace rl
