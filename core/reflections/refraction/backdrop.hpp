#pragma once

#include "core/reflections/lit_view.hpp"
#include "core/reflections/method.hpp"

namespace rl {

/// Answers refracted rays with the finished picture of what lies behind the glass, without a search. It comes before
/// a chain's last lookup, which alone would show the sky, or a far wall, through a window onto the next room.
/// With `hasFallback` it leaves the rays that head off screen.
Method::RayResolver backdropResolver(const GpuScene& gpuScene, const LitView& lit, const Lookup& lookup,
                                     bool hasFallback);

}  // namespace rl
