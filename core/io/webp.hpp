#pragma once

#include <string_view>

#include "core/image/image.hpp"

namespace rl {

/// The first frame of a WebP file, as RGBA with straight alpha. OpenImageIO 2.4 multiplies the alpha in, whatever it
/// is asked, and no division brings back the colour of clear texels. Throws InputError.
Image8 decodeWebp(std::string_view bytes, std::string_view name);

}  // namespace rl
