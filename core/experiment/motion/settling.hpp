#pragma once

#include <span>

namespace rl {

/// How long the last frame of a run is held, for a method with history to settle in.
inline constexpr int heldFrames = 24;

/// The frames that pass before the error stays within a tenth of where it ends. `errors` begins with the last frame
/// that moved, and goes on with the held ones.
int framesToSettle(std::span<const double> errors);

}  // namespace rl
