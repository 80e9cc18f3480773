#include "core/workflows/flicker.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "core/image/metrics.hpp"

namespace rl {
namespace {

ImageF lumaError(const Image8& image, const Image8& reference) {
    ImageF error(image.width, image.height, 1);
    for (size_t i = 0; i < error.values.size(); ++i) {
        const auto difference = [&](size_t c) {
            return toUnit(image.values[3 * i + c]) - toUnit(reference.values[3 * i + c]);
        };
        error.values[i] = luminance({difference(0), difference(1), difference(2)});
    }
    return error;
}

bool hasNearbyValue(const ImageF& map, ivec2 center, int radius, float value, float tolerance) {
    if (std::abs(*map.pixel(center.x, center.y) - value) <= tolerance) return true;
    const ivec2 first = glm::max(center - radius, 0);
    const ivec2 last = glm::min(center + radius, map.size() - 1);
    bool reachesUp = false;
    bool reachesDown = false;
    for (int y = first.y; y <= last.y && !(reachesUp && reachesDown); ++y) {
        const auto [low, high] = std::minmax_element(map.pixel(first.x, y), map.pixel(last.x, y) + 1);
        reachesUp = reachesUp || *high >= value - tolerance;
        reachesDown = reachesDown || *low <= value + tolerance;
    }
    return reachesUp && reachesDown;
}

/// 1 where an error has appeared or vanished.
ImageF poppedPixels(const ImageF& before, const ImageF& now) {
    constexpr float jump = 0.1F;
    const int radius = std::max(now.width / 100, 1);
    ImageF popped(now.width, now.height, 1);
    parallelFor(now.height, [&](int y) {
        for (int x = 0; x < now.width; ++x) {
            const bool moved = hasNearbyValue(before, {x, y}, radius, *now.pixel(x, y), jump) &&
                               hasNearbyValue(now, {x, y}, radius, *before.pixel(x, y), jump);
            *popped.pixel(x, y) = moved ? 0 : 1;
        }
    });
    return popped;
}

}  // namespace

void FlickerMeter::add(const Image8& image, const Image8& reference, const ImageF& mask) {
    if (errors_.size() == 3) errors_.pop_front();
    errors_.push_back(lumaError(image, reference));
    popping_.push_back(errors_.size() < 2 ? 0
                                          : meanOf(poppedPixels(errors_[errors_.size() - 2], errors_.back()), mask));
    if (errors_.size() < 3) return;

    ImageF bend = errors_[1];
    for (size_t i = 0; i < bend.values.size(); ++i) {
        bend.values[i] = std::abs(bend.values[i] - (errors_[0].values[i] + errors_[2].values[i]) / 2);
    }
    flickerSum_ += meanOf(bend, mask);
}

double FlickerMeter::flicker() const {
    return popping_.size() < 3 ? 0 : flickerSum_ / static_cast<double>(popping_.size() - 2);
}

double FlickerMeter::worstPopping() const { return popping_.empty() ? 0 : std::ranges::max(popping_); }

}  // namespace rl
