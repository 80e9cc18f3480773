#include "core/scene/track.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

namespace rl {

size_t Track::width() const { return values.size() / times.size() / (interpolation == Interpolation::cubic ? 3 : 1); }

std::span<const float> Track::key(size_t index, Part part) const {
    const size_t row = interpolation == Interpolation::cubic ? 3 * index + static_cast<size_t>(part) : index;
    return std::span(values).subspan(row * width(), width());
}

std::vector<float> Track::between(size_t first, float fraction) const {
    const auto from = key(first);
    const auto to = key(first + 1);
    if (isRotation && interpolation == Interpolation::linear) {
        const glm::quat turn =
            slerp(glm::quat(from[3], from[0], from[1], from[2]), glm::quat(to[3], to[0], to[1], to[2]), fraction);
        return {turn.x, turn.y, turn.z, turn.w};
    }
    const float span = times[first + 1] - times[first];
    const float rest = 1 - fraction;
    std::vector<float> result(from.size());
    for (size_t i = 0; i < result.size(); ++i) {
        if (interpolation == Interpolation::linear) {
            result[i] = std::lerp(from[i], to[i], fraction);
        } else {  // Hermite
            const float slopes = rest * key(first, Part::slopeOut)[i] - fraction * key(first + 1, Part::slopeIn)[i];
            result[i] =
                std::lerp(from[i], to[i], glm::smoothstep(0.F, 1.F, fraction)) + span * fraction * rest * slopes;
        }
    }
    return result;
}

std::vector<float> Track::sample(double seconds) const {
    const auto time = static_cast<float>(loops && times.back() > 0 ? std::fmod(seconds, times.back()) : seconds);
    const auto next = static_cast<size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
    if (next == 0 || next == times.size() || interpolation == Interpolation::step) {
        const auto held = key(next == 0 ? 0 : next - 1);
        return {held.begin(), held.end()};
    }
    return between(next - 1, (time - times[next - 1]) / (times[next] - times[next - 1]));
}

bool Track::changes() const {
    // Exporters bake a track for every node, with rounding noise in those that stand still.
    const auto alike = [](float a, float b) { return std::abs(a - b) <= 1e-6F * std::max(1.0F, std::abs(a)); };
    const auto same = [&](std::span<const float> a) { return std::equal(a.begin(), a.end(), key(0).begin(), alike); };
    for (size_t index = 1; index < times.size(); ++index) {
        if (!same(key(index))) return true;
        if (interpolation == Interpolation::cubic && !same(between(index - 1, 0.25F))) return true;
    }
    return false;
}

Track smoothed(const Track& linear) {
    const size_t width = linear.width();
    const size_t last = linear.times.size() - 1;
    const auto value = [&](size_t key, size_t i) { return linear.values[key * width + i]; };
    // Catmull-Rom, with a loop's last key standing for its first.
    const auto slope = [&](size_t key, size_t i) {
        const auto& times = linear.times;
        if (key != 0 && key != last) return (value(key + 1, i) - value(key - 1, i)) / (times[key + 1] - times[key - 1]);
        if (!linear.loops || last == 0) return 0.0F;
        return (value(1, i) - value(last - 1, i)) / (times[1] - times[0] + times[last] - times[last - 1]);
    };
    Track cubic{linear.times, {}, Interpolation::cubic, linear.isRotation, linear.loops};
    for (size_t key = 0; key <= last; ++key) {
        for (size_t i = 0; i < width; ++i) cubic.values.push_back(slope(key, i));
        for (size_t i = 0; i < width; ++i) cubic.values.push_back(value(key, i));
        for (size_t i = 0; i < width; ++i) cubic.values.push_back(slope(key, i));
    }
    return cubic;
}

}  // namespace rl
