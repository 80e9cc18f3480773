#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "core/io/load_record.hpp"
#include "core/options/settings.hpp"
#include "core/scene/staging/staging.hpp"

namespace rl {

/// A model or a scene file, ready to render.
struct LoadedScene : LoadRecord {
    /// The scene at a time in seconds, with at least one camera. Objects, materials, cameras and the types of the
    /// lights keep their number and order at every time, and whatever moves is dynamic.
    std::function<Scene(double)> at;
    double duration = 0;  ///< Of the animation, in seconds; 0 if nothing moves.
    StagingChoices staged;
};

/// Sets the options that a scene file carries. A model carries none.
void applySceneOptions(const std::filesystem::path& file, Settings& settings);

/// Loads a model, or a scene file if the name ends in .toml. `settings` are the final ones. Throws InputError.
/// A command that writes files passes `protection`, to which every file that is read is added.
LoadedScene loadScene(const std::filesystem::path& file, const Settings& settings,
                      ProtectedInputs* protection = nullptr);

/// Equal for any two settings under which `loadScene` gives the same result for a file.
std::string sceneSettingsKey(const Settings& settings);

/// The camera that the `camera` option names, as `eye`, `target` and `fov` change it. Throws InputError, listing the
/// names, if there is none such.
Camera selectCamera(const Scene& scene, const Settings& settings);

/// The settings under which `selectCamera` gives one of the scene's cameras, unchanged.
Settings withCamera(Settings settings, std::string_view name);

}  // namespace rl
