#pragma once

#include "core/io/codecs/codec.hpp"

namespace rl {

/// Its encoder favours speed over size.
extern const Codec pngCodec;

/// Encodes a smaller file, more slowly, and stores an ASCII description in it.
std::string encodeArchivedPng(const Image8& image, const std::string& description);

/// Empty if there is none, or the bytes are not a PNG file.
std::string pngDescription(std::string_view bytes);

}  // namespace rl
