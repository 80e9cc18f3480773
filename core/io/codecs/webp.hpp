#pragma once

#include "core/io/codecs/codec.hpp"

namespace rl {

/// Reads the first frame. OpenImageIO 2.4 cannot stand in for it: that multiplies the alpha in, whatever it is asked,
/// and no division brings back the colour of clear texels.
extern const Codec webpCodec;

}  // namespace rl
