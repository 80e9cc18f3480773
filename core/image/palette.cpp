#include "core/image/palette.hpp"

#include <algorithm>

namespace rl {
namespace {

constexpr int cellLevels = 4;
constexpr int cellsPerAxis = 256 / cellLevels;

std::vector<vec3> sampleColors(std::span<const Image8> frames) {
    constexpr size_t wanted = 200'000;
    const size_t perFrame = frames.front().values.size() / 3;
    const size_t step = (frames.size() * perFrame / wanted) | 1U;  // An odd step visits every column.
    std::vector<vec3> samples;
    for (size_t at = 0; at < frames.size() * perFrame; at += step) {
        const uint8_t* rgb = &frames[at / perFrame].values[3 * (at % perFrame)];
        samples.emplace_back(rgb[0], rgb[1], rgb[2]);
    }
    return samples;
}

struct ColorCluster {
    explicit ColorCluster(std::span<vec3> members) : samples(members) {
        for (const vec3 sample : samples) mean += sample;
        mean /= static_cast<double>(samples.size());
        for (const glm::dvec3 sample : samples) squaredError += (sample - mean) * (sample - mean);
    }
    [[nodiscard]] double worstError() const { return std::max({squaredError.r, squaredError.g, squaredError.b}); }

    std::span<vec3> samples;
    glm::dvec3 mean{0};
    glm::dvec3 squaredError{0};
};

/// Halves the cluster with the most error at its mean, again and again (after Wan, Wong and Prusinkiewicz 1990).
std::vector<vec3> clusterColors(std::vector<vec3> samples, size_t count) {
    std::vector<ColorCluster> clusters{ColorCluster(samples)};
    while (clusters.size() < count) {
        ColorCluster& worst = *std::ranges::max_element(clusters, {}, &ColorCluster::worstError);
        if (worst.worstError() == 0) break;
        int axis = 0;
        while (worst.squaredError[axis] < worst.worstError()) ++axis;
        const std::span<vec3> all = worst.samples;
        const auto middle =
            std::partition(all.begin(), all.end(), [&](vec3 sample) { return sample[axis] < worst.mean[axis]; });
        worst = ColorCluster({all.begin(), middle});
        clusters.emplace_back(std::span(middle, all.end()));
    }
    std::vector<vec3> colors(clusters.size());
    std::ranges::transform(clusters, colors.begin(), [](const ColorCluster& cluster) { return round(cluster.mean); });
    return colors;
}

/// How far along the way from one colour to another a third lies, from 0 to 1.
float shareAlong(vec3 from, vec3 to, vec3 color) {
    return std::clamp(dot(color - from, to - from) / std::max(dot(to - from, to - from), 1.0F), 0.0F, 1.0F);
}

float bayerThreshold(int x, int y) {
    constexpr std::array<uint8_t, 16> order{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    return (static_cast<float>(order[static_cast<size_t>(y % 4 * 4 + x % 4)]) + 0.5F) / 16;
}

}  // namespace

Palette::Palette(std::span<const Image8> frames, size_t size)
    : colors_(clusterColors(sampleColors(frames), size)), pairs_(size_t{cellsPerAxis} * cellsPerAxis * cellsPerAxis) {}

Palette::Pair Palette::findPair(vec3 color) const {
    const auto least = [&](const auto& cost) {
        return static_cast<uint8_t>(std::ranges::min_element(colors_, {}, cost) - colors_.begin());
    };
    const auto squared = [](vec3 difference) { return dot(difference, difference); };
    const uint8_t nearest = least([&](vec3 other) { return squared(other - color); });
    const vec3 from = colors_[nearest];
    const uint8_t partner = least([&](vec3 to) {
        constexpr float grainWeight = 0.1F;  // The eye blurs most of the pattern away.
        const float share = shareAlong(from, to, color);
        return squared(mix(from, to, share) - color) + grainWeight * share * (1 - share) * squared(to - from);
    });
    return {nearest, partner};
}

Image8 Palette::dither(const Image8& frame) {
    Image8 indices(frame.width, frame.height, 1);
    for (int y = 0; y < frame.height; ++y) {
        for (int x = 0; x < frame.width; ++x) {
            const uint8_t* rgb = frame.pixel(x, y);
            const glm::ivec3 color(rgb[0], rgb[1], rgb[2]);
            const glm::ivec3 cell = color / cellLevels;
            const int cellIndex = (cell.r * cellsPerAxis + cell.g) * cellsPerAxis + cell.b;
            std::optional<Pair>& pair = pairs_[static_cast<size_t>(cellIndex)];
            if (!pair) pair = findPair(vec3(cell * cellLevels) + 0.5F * (cellLevels - 1));
            const float share = shareAlong(colors_[pair->nearest], colors_[pair->partner], color);
            *indices.pixel(x, y) = share > bayerThreshold(x, y) ? pair->partner : pair->nearest;
        }
    }
    return indices;
}

}  // namespace rl
