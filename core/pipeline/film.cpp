#include "core/pipeline/film.hpp"

#include <cmath>
#include <numeric>

namespace rl {
namespace {

/// A finished picture, as a view with nothing left to add.
LitView finishedView(const gl::Scratch& radiance) {
    return {.view = View{}.resized(radiance->size()), .layers = {.opaque = {.color = radiance}}};
}

/// The step of the rank-1 lattice of `count` points whose nearest two lie farthest apart.
int latticeStep(int count) {
    int best = 1;
    int bestSpacing = 0;
    for (int step = 1; step <= count / 2; ++step) {
        int spacing = count * count;
        for (int x = 1; x * x < spacing; ++x) {
            const int y = std::min(x * step % count, count - x * step % count);
            spacing = std::min(spacing, x * x + y * y);
        }
        if (std::gcd(step, count) == 1 && spacing > bestSpacing) std::tie(best, bestSpacing) = std::pair(step, spacing);
    }
    return best;
}

}  // namespace

std::vector<vec2> Film::jitters(int sampleCount) {
    const int step = latticeStep(sampleCount);
    std::vector<vec2> points;
    points.reserve(static_cast<size_t>(sampleCount));
    for (int i = 0; i < sampleCount; ++i) {
        points.push_back((vec2(i, i * step % sampleCount) + 0.5F) / static_cast<float>(sampleCount) - 0.5F);
    }
    return points;
}

void Film::begin(int sampleCount, float exposureScale) {
    exposureScale_ = exposureScale;
    sampleCount_ = sampleCount;
    samplesAdded_ = 0;
    picture_.reset();
    processed_ = {};
    display_.reset();
}

void Film::add(LitView sample) {
    ++samplesAdded_;
    if (sampleCount_ == 1) {
        picture_ = std::move(sample);  // The tone-mapping pass composites it, which saves a pass.
        return;
    }
    const auto pass = gpu_.pass("film/accumulate");
    const gl::Blend blend = picture_ ? gl::Blend::add : gl::Blend::replace;
    if (!picture_) picture_ = finishedView(gpu_.scratch(GL_RGBA32F, sample.view.size));
    sample.composite(gpu_, picture_->layers.opaque.color, 1 / static_cast<float>(sampleCount_), blend);
}

void Film::develop(const PostChain& effects, const View& view) {
    // A warm-up or an inspection draws only some of the samples. Its effects must still see the full brightness.
    const float weight = static_cast<float>(sampleCount_) / static_cast<float>(samplesAdded_);
    if (!effects.empty()) processed_ = effects.run(picture_.value(), weight, view);
    const auto pass = gpu_.pass(processed_.toneMapped ? gl::Name("film/encode") : gl::Name("film/tonemap"));
    display_ = processed_.linear ? encode(processed_) : toneMap(picture_.value(), exposureScale_);
    gpu_.offerDump("display", *display_);
}

gl::Scratch Film::toneMap(const LitView& picture, float scale) const {
    gl::Scratch encoded = gpu_.scratch(GL_RGBA8, picture.view.size);
    gpu_.target({encoded}).fill(picture.program(gpu_, "film/tonemap.frag").set("uScale", scale));
    return encoded;
}

gl::Scratch Film::encode(const PostChain::Output& processed) const {
    const gl::Texture& color = processed.toneMapped ? *processed.toneMapped : *processed.linear;
    gl::Scratch encoded = gpu_.scratch(GL_RGBA8, color.size());
    gpu_.target({encoded}).fill(
        gpu_.fullscreen("film/encode.frag", {{"TONE_MAPPED", processed.toneMapped != nullptr}}).set("uColor", color));
    return encoded;
}

Image8 Film::displayImage() const {
    if (!display_) throw std::logic_error("no frame has been rendered");
    return display_->read<uint8_t>(3);
}

ImageF Film::linearImage() const {
    if (processed_.linear) return processed_.linear->read<float>(3);
    const gl::Texture radiance({.format = GL_RGBA32F, .size = picture_.value().view.size});
    picture_->composite(gpu_, radiance, exposureScale_);
    return radiance.read<float>(3);
}

Image8 Film::display(ImageF linear, const PostChain& effects, const View& view) const {
    // The chain decides where exposure is applied.
    const float exposure = exposureScale_;
    for (float& value : linear.values) value /= exposure;
    const auto radiance = std::make_shared<gl::Texture>(gl::TextureShape{.format = GL_RGBA32F, .size = linear.size()});
    radiance->write(linear);
    const LitView picture = finishedView(radiance);
    return (effects.empty() ? toneMap(picture, exposure) : encode(effects.run(picture, 1, view)))->read<uint8_t>(3);
}

}  // namespace rl
