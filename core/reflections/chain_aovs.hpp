#pragma once

#include <map>

#include "core/reflections/aov.hpp"
#include "core/render/gbuffer.hpp"

namespace rl {

/// What a chain tells about the first ray of each pixel of the camera's base lobe, when it is asked to.
struct ChainAovs {
    std::optional<Lobe> lobe;  ///< Empty if the view was drawn without a G-buffer.
    gl::Scratch reflection;    ///< Null if nothing reflects.
    ImageF hitDistance;
    std::vector<ImageF> confidences;  ///< The total after each method of the chain has run.
    std::map<std::string_view, ImageF> ofMethods;

    /// For the AOVs that a method declares. The image has the view's size, and one channel, or three for a direction
    /// or a radiance.
    void write(const AovInfo& aov, ImageF values) { ofMethods[aov.name] = std::move(values); }
};

}  // namespace rl
