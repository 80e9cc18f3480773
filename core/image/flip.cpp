#include "core/image/flip.hpp"

#include <memory>

#include "core/image/color.hpp"
#include "core/image/fast_power.hpp"
#include "core/image/tile_filter.hpp"

namespace rl {
namespace {

/// A 0.7 m wide, 3840-pixel screen seen from 0.7 m.
constexpr float pixelsPerDegree = 3840 * pi / 180;

/// Linear sRGB to XYZ, divided by the white point. Rows are written as columns, so it multiplies from the right.
const mat3 rgbToXyz(vec3(0.41238656F, 0.35759149F, 0.18045049F) / 0.95042854F,
                    vec3(0.21263682F, 0.71518298F, 0.0721802F),
                    vec3(0.01933062F, 0.11919716F, 0.95037259F) / 1.08890037F);
/// The opponent channels are Y, X - Y and Y - Z: YyCxCz without its scale and offset, which commute with filtering.
const mat3 rgbToOpponent(rgbToXyz[1], rgbToXyz[0] - rgbToXyz[1], rgbToXyz[1] - rgbToXyz[2]);
const mat3 opponentToRgb = inverse(rgbToOpponent);

/// The eye's contrast sensitivity, as Gaussians a sqrt(pi / b) exp(-pi^2 x^2 / b) of x in degrees.
struct Sensitivity {
    static float sigma(float b) { return std::sqrt(b / 2) / pi * pixelsPerDegree; }
    static float volume(float a, float b) {
        const auto line = tile::sampleKernel<10>([&](float offset) { return tile::bell(offset, sigma(b)); });
        return a * std::sqrt(pi / b) * std::pow(std::accumulate(line.begin(), line.end(), 0.0F), 2.0F);
    }

    tile::Kernel<5> achromatic = tile::gaussian<5>(sigma(0.0047F));
    tile::Kernel<5> redGreen = tile::gaussian<5>(sigma(0.0053F));
    tile::Kernel<10> blueYellowWide = tile::gaussian<10>(sigma(0.04F));
    tile::Kernel<10> blueYellowNarrow = tile::gaussian<10>(sigma(0.025F));
    float wideShare = volume(34.1F, 0.04F) / (volume(34.1F, 0.04F) + volume(13.5F, 0.025F));
};

/// A Gaussian and its first two derivatives, which find edges and points.
struct FeatureDetectors {
    static constexpr float sigma = 0.5F * 0.082F * pixelsPerDegree;

    /// Positive weights sum to 1, and negative ones to -1.
    static tile::Kernel<9> balanced(float (*factor)(float)) {
        auto kernel = tile::sampleKernel<9>([&](float x) { return factor(x) * tile::bell(x, sigma); });
        float positive = 0;
        float negative = 0;
        for (const float weight : kernel) (weight > 0 ? positive : negative) += std::abs(weight);
        for (float& weight : kernel) weight /= weight > 0 ? positive : negative;
        return kernel;
    }

    tile::Kernel<9> smooth = tile::gaussian<9>(sigma);
    tile::Kernel<9> edge = balanced([](float x) { return -x; });
    tile::Kernel<9> point = balanced([](float x) { return x * x / (sigma * sigma) - 1; });
};

const Sensitivity sensitivity;
const FeatureDetectors detectors;

float clampUnit(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

float labCurve(float t) {
    constexpr float knee = 6.0F / 29;
    return t > knee * knee * knee ? fast::pow(t, 1 / 3.0F) : t / (3 * knee * knee) + 4.0F / 29;
}

/// L*a*b*, with chroma scaled by lightness for the Hunt effect.
vec3 huntLab(vec3 rgb) {
    const vec3 xyz = rgb * rgbToXyz;
    const float y = labCurve(xyz.y);
    const float lightness = 116 * y - 16;
    return {lightness, 5 * lightness * (labCurve(xyz.x) - y), 2 * lightness * (y - labCurve(xyz.z))};
}

float magnitude(float x, float y) { return std::sqrt(x * x + y * y); }

/// The HyAB distance of two colours in `huntLab`, compressed.
float colorDistance(vec3 delta) { return fast::pow(std::abs(delta.x) + magnitude(delta.y, delta.z), 0.7F); }

const float largestColorDistance = colorDistance(huntLab({0, 1, 0}) - huntLab({0, 0, 1}));

/// One row of a tile, after the filters that model human vision.
struct Percept {
    tile::Row lightness, a, b, edge, point;
};

using ColorTile = std::array<tile::Plane, 3>;

void convertToOpponent(ColorTile& planes) {
    for (int y = 0; y < tile::paddedHeight; ++y) {
        for (int x = 0; x < tile::paddedWidth; ++x) {
            const vec3 opponent = vec3(planes[0][y][x], planes[1][y][x], planes[2][y][x]) * rgbToOpponent;
            planes[0][y][x] = opponent.x;
            planes[1][y][x] = opponent.y;
            planes[2][y][x] = opponent.z;
        }
    }
}

void perceiveColor(const ColorTile& opponent, int y, Percept& seen) {
    const auto blur = [&](int plane, const auto& kernel) {
        return tile::across(tile::down(opponent[plane], y, kernel), kernel);
    };
    const tile::Row achromatic = blur(0, sensitivity.achromatic);
    const tile::Row redGreen = blur(1, sensitivity.redGreen);
    const tile::Row wide = blur(2, sensitivity.blueYellowWide);
    const tile::Row narrow = blur(2, sensitivity.blueYellowNarrow);
    for (int x = 0; x < tile::width; ++x) {
        const float blueYellow = glm::mix(narrow[x], wide[x], sensitivity.wideShare);
        const vec3 rgb = vec3(achromatic[x], redGreen[x], blueYellow) * opponentToRgb;
        const vec3 lab = huntLab({clampUnit(rgb.r), clampUnit(rgb.g), clampUnit(rgb.b)});
        seen.lightness[x] = lab.x;
        seen.a[x] = lab.y;
        seen.b[x] = lab.z;
    }
}

void perceiveFeatures(const tile::Plane& luminance, int y, Percept& seen) {
    const tile::PaddedRow smoothed = tile::down(luminance, y, detectors.smooth);
    const auto detect = [&](const auto& kernel, tile::Row& strength) {
        const tile::Row alongX = tile::across(smoothed, kernel);
        const tile::Row alongY = tile::across(tile::down(luminance, y, kernel), detectors.smooth);
        for (int x = 0; x < tile::width; ++x) strength[x] = magnitude(alongX[x], alongY[x]);
    };
    detect(detectors.edge, seen.edge);
    detect(detectors.point, seen.point);
}

tile::Row flipRow(const Percept& first, const Percept& second) {
    tile::Row errors;
    for (int x = 0; x < tile::width; ++x) {
        const vec3 delta(first.lightness[x] - second.lightness[x], first.a[x] - second.a[x], first.b[x] - second.b[x]);
        const float distance = colorDistance(delta) / largestColorDistance;
        // Large differences look alike, so the upper 60% of distances share 5% of the scale.
        const float color = std::min(distance * (0.95F / 0.4F), 0.95F + (distance - 0.4F) * (0.05F / 0.6F));
        const float feature =
            std::max(std::abs(first.edge[x] - second.edge[x]), std::abs(first.point[x] - second.point[x]));
        errors[x] = fast::pow(clampUnit(color), 1 - std::sqrt(feature / std::numbers::sqrt2_v<float>));
    }
    return errors;
}

/// Takes the two tiles in linear RGB, and overwrites them.
RL_VECTORIZED void flipTile(std::array<ColorTile, 2>& pair, ivec2 origin, ImageF& map) {
    for (ColorTile& planes : pair) convertToOpponent(planes);
    tile::store(map, origin, [&](int y) {
        std::array<Percept, 2> seen;
#pragma GCC unroll 1  // Both images run the same instructions, so that equal pixels give exactly zero.
        for (size_t side = 0; side < 2; ++side) {
            perceiveColor(pair[side], y, seen[side]);
            perceiveFeatures(pair[side][0], y, seen[side]);
        }
        return flipRow(seen[0], seen[1]);
    });
}

template <class T, class Decode>
ImageF flipDecoded(const Image<T>& reference, const Image<T>& test, Decode toLinearUnit) {
    return tile::mapDifferences(reference, test, 0, [&](ivec2 origin, ImageF& map) {
        const auto pair = std::make_unique_for_overwrite<std::array<ColorTile, 2>>();
        tile::load(reference, origin, toLinearUnit, pair->front());
        tile::load(test, origin, toLinearUnit, pair->back());
        flipTile(*pair, origin, map);
    });
}

template <class T>
ImageF flipEncoded(const Image<T>& reference, const Image<T>& test) {
    return flipDecoded(reference, test, [table = srgbTable<T>()](T code) { return table[code]; });
}

/// Narkowicz's fit of ACES, with the 0.6 that undoes its built-in exposure.
float acesFit(float linear) {
    const float x = linear > 0 ? std::min(0.6F * linear, 100.0F) : 0;
    return clampUnit(x * (2.51F * x + 0.03F) / (x * (2.43F * x + 0.59F) + 0.14F));
}

/// Gains, about a stop apart, from the one that shows the brightest pixel at 85% to the one that does so for the
/// median.
std::vector<float> exposureGains(const ImageF& reference) {
    std::vector<float> levels;
    for (const float* p = reference.pixel(0, 0); p != reference.pixel(0, reference.height); p += reference.channels) {
        const float level = luminance({p[0], p[1], p[2]});
        levels.push_back(std::isfinite(level) && level > 1e-20F ? level : 0);
    }
    // The paper's range of exposures is infinite if the median is black, so the median of the lit pixels is used.
    if (2 * std::ranges::count(levels, 0.0F) >= std::ssize(levels)) std::erase(levels, 0.0F);
    if (levels.empty()) return {1};
    const auto median = levels.begin() + std::ssize(levels) / 2;
    std::ranges::nth_element(levels, median);
    const float brightest = *std::max_element(median, levels.end());

    constexpr float shownAt85Percent = 2.118872F;  // By `acesFit`.
    const float stops = std::log2(brightest) - std::log2(*median);
    std::vector<float> gains(std::max<size_t>(2, static_cast<size_t>(std::ceil(stops))));
    for (size_t i = 0; i < gains.size(); ++i) {
        const float along = static_cast<float>(i) / static_cast<float>(gains.size() - 1);
        gains[i] = shownAt85Percent * std::exp2(stops * along - std::log2(brightest));
    }
    return gains;
}

}  // namespace

ImageF flipMap(const Image8& reference, const Image8& test) { return flipEncoded(reference, test); }

ImageF flipMap(const Image16& reference, const Image16& test) { return flipEncoded(reference, test); }

ImageF hdrFlipMap(const ImageF& reference, const ImageF& test) {
    ImageF worst(reference.width, reference.height, 1);
    for (const float gain : exposureGains(reference)) {
        const ImageF errors = flipDecoded(reference, test, [gain](float linear) { return acesFit(gain * linear); });
        std::ranges::transform(worst.values, errors.values, worst.values.begin(), std::ranges::max);
    }
    return worst;
}

}  // namespace rl
