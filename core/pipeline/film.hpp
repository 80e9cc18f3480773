#pragma once

#include <optional>
#include <vector>

#include "core/post/post_chain.hpp"

namespace rl {

/// Averages a frame's samples in linear light, runs the effects, and tone-maps the result once.
class Film {
public:
    explicit Film(gl::Gpu& gpu) : gpu_(gpu) {}

    /// Lets go of the last frame's textures.
    void begin(int sampleCount, float exposureScale);
    void add(LitView sample);
    /// `view` is the camera's, without jitter.
    void develop(const PostChain& effects, const View& view);

    [[nodiscard]] const PostChain::Output& effectOutput() const { return processed_; }
    [[nodiscard]] Image8 displayImage() const;
    [[nodiscard]] ImageF linearImage() const;
    [[nodiscard]] Image8 display(ImageF linear, const PostChain& effects, const View& view) const;

    /// Where in the pixel each sample lies, from -0.5 to 0.5. The samples of a frame make a box filter.
    static std::vector<vec2> jitters(int sampleCount);

private:
    [[nodiscard]] gl::Scratch toneMap(const LitView& picture, float scale) const;
    [[nodiscard]] gl::Scratch encode(const PostChain::Output& processed) const;

    gl::Gpu& gpu_;
    int sampleCount_ = 1;
    int samplesAdded_ = 0;
    float exposureScale_ = 1;
    std::optional<LitView> picture_;  ///< A lone sample as it came, or a view whose only colour is the running sum.
    PostChain::Output processed_;     ///< Empty without effects.
    gl::Scratch display_;
};

}  // namespace rl
