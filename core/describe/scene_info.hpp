#pragma once

#include "core/io/scene_loader.hpp"
#include "core/report/report.hpp"

namespace rl {

/// What was understood of a scene, at the time and with the options in `settings`. It needs no device.
Json sceneInfo(const LoadedScene& loaded, const Settings& settings);

/// Formats that description for a terminal. Long tables are cut short.
std::string sceneInfoText(const Json& info);

}  // namespace rl
