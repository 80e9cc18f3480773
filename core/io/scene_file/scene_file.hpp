#pragma once

#include "core/io/model/model.hpp"
#include "core/options/toml.hpp"

namespace rl {

/// The [options] and [environment] tables of a scene file.
Overrides sceneFileOptions(const TomlValue& file);

/// Everything else. `defaults` apply to the models that set none of their own. Throws InputError.
SceneGraph readSceneFile(const TomlValue& file, const ModelOptions& defaults, LoadRecord& record);

}  // namespace rl
