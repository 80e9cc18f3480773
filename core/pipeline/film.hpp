#pragma once

#include <optional>

#include "core/reflections/lit_view.hpp"

namespace rl {

/// Averages a frame's samples in linear light, and tone-maps the result once.
class Film {
public:
    explicit Film(gl::Gpu& gpu) : gpu_(gpu) {}

    /// Lets go of the last frame's textures.
    void begin(int sampleCount);
    void add(LitView sample);
    void develop();

    [[nodiscard]] Image8 displayImage() const;
    [[nodiscard]] ImageF linearImage() const;
    [[nodiscard]] Image8 display(const ImageF& linear) const;

    /// Where in the pixel a sample lies, from -0.5 to 0.5. The samples of a frame make a box filter.
    static vec2 jitter(int sample, int sampleCount);

private:
    [[nodiscard]] gl::Scratch toneMap(const LitView& picture, float scale) const;
    [[nodiscard]] float exposureScale() const;

    gl::Gpu& gpu_;
    int sampleCount_ = 1;
    std::optional<LitView> picture_;  ///< A lone sample as it came, or a view whose only colour is the running sum.
    gl::Scratch display_;
};

}  // namespace rl
