#pragma once

namespace rl {

/// A hash of the C++ and the shaders that this program was built from, in hexadecimal. Every cache key includes it, so
/// nothing that another version of the renderer made is reused. cmake/Identity.cmake generates the definition.
const char* rendererIdentity();

}  // namespace rl
