#pragma once

#include "core/io/codecs/codec.hpp"

namespace rl {

/// It encodes for speed.
extern const Codec pngCodec;

/// Slower and smaller, with a description in ASCII.
std::string encodeArchivedPng(const Image8& image, const std::string& description);

/// Empty if there is none, or the bytes are not a PNG file.
std::string pngDescription(std::string_view bytes);

}  // namespace rl
