#pragma once

#include "core/gl/gpu.hpp"
#include "core/reflections/mirror/planes.hpp"
#include "core/render/view.hpp"

namespace rl {

/// Ever smaller and more blurred copies of what a mirrored view shows within the plane's bounds, from half its size
/// down. reflections/mirror/blurred_image.glsl reads them.
gl::Scratch drawImagePyramid(gl::Gpu& gpu, const View& view, const MirrorPlane& plane, const gl::Texture& radiance);

}  // namespace rl
