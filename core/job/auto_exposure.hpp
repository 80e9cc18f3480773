#pragma once

#include "core/io/scene_loader.hpp"
#include "core/pipeline/renderer.hpp"

namespace rl {

/// Whether `exposure = auto` has to meter the scene. Only light of unknown strength needs it: that of a model's
/// emitters, or of an environment map around a model. Lamps suit exposure 0 already, by `lights = auto` or because a
/// scene file's author made them so.
bool needsMetering(const LoadedScene& source, const Scene& scene, const Settings& settings);

/// The stops that bring the scene to a middle brightness, or 0 if it is near that already. It meters what the scene's
/// default camera sees at time 0, with fixed settings, so every method, camera and frame gets the same value.
/// It leaves the renderer with another pose and configuration.
float meterExposure(const LoadedScene& source, Renderer& renderer);

}  // namespace rl
