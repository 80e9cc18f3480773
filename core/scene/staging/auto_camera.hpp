#pragma once

#include <span>

#include "core/scene/staging/survey.hpp"

namespace rl {

inline constexpr std::string_view autoCameraName = "auto";

/// A view from inside a room, through the missing wall of an open box, or else from outside. From outside it holds
/// the subject in the `laterPoses` of an animation too, and its reflection in a floor at the height `mirrorLevel`.
Camera composeCamera(const Survey& survey, std::span<const Scene> laterPoses, std::optional<float> mirrorLevel);

/// Widens an automatic camera, so that an image narrower than `composedAspect` cuts nothing off.
Camera fitToImage(Camera camera, ivec2 imageSize);

}  // namespace rl
