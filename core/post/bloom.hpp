#pragma once

#include "core/gl/gpu.hpp"

namespace rl {

/// The picture at half size, spread by a kernel with a sharp core and a long tail, as a lens spreads it. It is the
/// mean of blurs that double in width up to about `radius` pixels (Jimenez 2014), and so keeps the picture's energy.
gl::Scratch spreadLight(gl::Gpu& gpu, const gl::Scratch& color, float radius);

}  // namespace rl
