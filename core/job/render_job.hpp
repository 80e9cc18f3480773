#pragma once

#include <optional>

#include "core/job/method_spec.hpp"
#include "core/options/scene_request.hpp"
#include "core/scene/scene.hpp"

namespace rl {

/// Everything that decides a picture, with all layers of options resolved.
struct RenderJob {
    std::filesystem::path scene;
    MethodSpec method;
    Settings settings;             ///< The method's own options are in them.
    std::optional<Camera> camera;  ///< In place of the one that the settings name.

    /// The same scene and settings under another method, whose own options then apply.
    [[nodiscard]] RenderJob with(const MethodSpec& other) const;
};

/// Default, preset, scene file, config, flags. It reads a scene file, but no model.
Settings resolveSettings(const SceneRequest& request);

/// Without a method, the option `method` names it. Needs no device. Throws InputError.
RenderJob makeJob(const SceneRequest& request, const std::optional<MethodSpec>& method);

/// Whether the option only tunes how reflections are found. Every other is shared with the reference.
bool isReflectionOption(std::string_view key);

/// A different file stem for each job's method.
std::vector<std::string> methodStems(std::span<const RenderJob> jobs);

}  // namespace rl
