#pragma once

#include "core/report/report.hpp"

namespace rl {

/// The lines at a figure's foot that say what was rendered: first the scene, its size unless that is 0, the presets
/// and the device, then the `omissions`, which are what was approximated or left out.
std::vector<std::string> runCaption(const RunInfo& run, ivec2 size, std::span<const std::string> omissions);

}  // namespace rl
