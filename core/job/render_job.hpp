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

    /// Whether a frame's picture depends on the frames before it.
    [[nodiscard]] bool hasHistory() const;

    /// The files and folders that its method and its options name.
    [[nodiscard]] std::vector<std::filesystem::path> namedPaths() const;
};

/// Default, preset, scene file, config, flags. It reads a scene file, but no model.
Settings resolveSettings(const SceneRequest& request);

/// Without a method, the option `method` names it. Needs no device. Throws InputError.
RenderJob makeJob(const SceneRequest& request, const std::optional<MethodSpec>& method);

/// Whether the option only tunes how reflections are found. Every other is shared with the reference.
bool isReflectionOption(std::string_view key);

/// Whether the option changes what is looked at, so that pictures that differ in it cannot share a reference.
bool isSubjectOption(std::string_view key);

/// The names of the presets that were applied, in order.
std::vector<std::string> presetsOf(const SceneRequest& request);

/// A sentence for each flag that none of the jobs can obey: it is for a method that is not rendered, or each method
/// sets that option itself. Files and presets may hold options for any method. `choosesMethods` says that the jobs'
/// methods did not come from the option `method`.
std::vector<std::string> unusedFlags(const SceneRequest& request, std::span<const RenderJob> jobs, bool choosesMethods);

/// A different file stem for each job's method.
std::vector<std::string> methodStems(std::span<const RenderJob> jobs);

}  // namespace rl
