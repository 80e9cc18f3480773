#pragma once

#include "core/gl/gpu.hpp"
#include "core/render/view.hpp"

namespace rl {

/// The share of each pixel's hemisphere, weighted by the cosine, that is open within `radius`.
/// `surface` holds the view's normals and depths.
gl::Scratch ambientOcclusion(gl::Gpu& gpu, const View& view, const gl::Texture& surface, float radius);

}  // namespace rl
