#pragma once

#include "core/io/codecs/codec.hpp"

namespace rl {

/// Reads the first frame. OpenImageIO 2.4 is not used for WebP, because it always premultiplies by alpha,
/// which loses the colour of transparent texels.
extern const Codec webpCodec;

}  // namespace rl
