#pragma once

#include "cli/command_line.hpp"
#include "core/gl/device.hpp"
#include "core/options/scene_request.hpp"

/// Arguments that mean the same in every command.
namespace rl::cli {

void addSceneArgument(CommandLine& line, std::filesystem::path& scene);

/// SCENE, and every flag that sets an option.
void addSceneArguments(CommandLine& line, SceneRequest& request);

/// --preset, --config, --size, --set and the like, without SCENE.
void addOptionFlags(CommandLine& line, OptionLayers& layers);

/// --device and --require-gpu.
void addDeviceFlags(CommandLine& line, DeviceRequest& request);

}  // namespace rl::cli
