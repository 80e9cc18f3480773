#pragma once

#include "core/io/protected_inputs.hpp"
#include "core/options/scene_request.hpp"

namespace rl {

/// Writes the scene as it is rendered at the request's time, for another renderer to draw: a .glb file, whose first
/// camera is the request's, and beside it NAME.environment.exr. It needs no device.
void exportScene(const SceneRequest& request, const std::filesystem::path& file, ProtectedInputs& inputs);

}  // namespace rl
