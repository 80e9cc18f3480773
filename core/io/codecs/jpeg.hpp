#pragma once

#include "core/io/codecs/codec.hpp"

namespace rl {

extern const Codec jpegCodec;

}  // namespace rl
