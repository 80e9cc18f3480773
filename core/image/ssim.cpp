#include "core/image/ssim.hpp"

#include <memory>

#include "core/image/color.hpp"
#include "core/image/tile_filter.hpp"

namespace rl {
namespace {

struct SsimTile {
    std::array<tile::Plane, 3> first;
    std::array<tile::Plane, 3> second;
};

float lumaAt(const std::array<tile::Plane, 3>& rgb, int x, int y) {
    return 0.299F * rgb[0][y][x] + 0.587F * rgb[1][y][x] + 0.114F * rgb[2][y][x];
}

/// Takes two tiles of encoded RGB, and overwrites them.
RL_VECTORIZED void ssimTile(SsimTile& pair, ivec2 origin, ImageF& map) {
    // The formula uses the sum and the difference of the lumas, which avoids cancellation for nearly equal images.
    tile::Plane& sums = pair.first[0];
    tile::Plane& sumSquares = pair.first[1];
    tile::Plane& deltas = pair.second[0];
    tile::Plane& deltaSquares = pair.second[1];
    for (int y = 0; y < tile::paddedHeight; ++y) {
        for (int x = 0; x < tile::paddedWidth; ++x) {
            const float first = lumaAt(pair.first, x, y);
            const float second = lumaAt(pair.second, x, y);
            sums[y][x] = first + second;
            deltas[y][x] = first - second;
            sumSquares[y][x] = (first + second) * (first + second);
            deltaSquares[y][x] = (first - second) * (first - second);
        }
    }
    const tile::Kernel<5> window = tile::gaussian<5>(1.5F);
    tile::store(map, origin, [&](int y) {
        const auto mean = [&](const tile::Plane& plane) { return tile::across(tile::down(plane, y, window), window); };
        const tile::Row sum = mean(sums);
        const tile::Row sumSquare = mean(sumSquares);
        const tile::Row delta = mean(deltas);
        const tile::Row deltaSquare = mean(deltaSquares);
        const auto similarity = [](float ofSum, float ofDelta, float k) {
            return (ofSum - ofDelta + 2 * k * k) / (ofSum + ofDelta + 2 * k * k);
        };
        tile::Row row;
        for (int x = 0; x < tile::width; ++x) {
            row[x] = similarity(sum[x] * sum[x], delta[x] * delta[x], 0.01F) *
                     similarity(sumSquare[x] - sum[x] * sum[x], deltaSquare[x] - delta[x] * delta[x], 0.03F);
        }
        return row;
    });
}

}  // namespace

template <class T>
ImageF ssimMap(const Image<T>& reference, const Image<T>& test) {
    const auto encoded = [](T value) {
        if constexpr (std::is_integral_v<T>) return static_cast<float>(value) * (1.0F / fullScale<T>);
        return value > 0 ? linearToSrgb(std::min(toUnit(value), 1.0F)) : 0.0F;
    };
    return tile::mapDifferences(reference, test, 1, [&](ivec2 origin, ImageF& map) {
        const auto pair = std::make_unique_for_overwrite<SsimTile>();
        tile::load(reference, origin, encoded, pair->first);
        tile::load(test, origin, encoded, pair->second);
        ssimTile(*pair, origin, map);
    });
}

template ImageF ssimMap(const Image8&, const Image8&);
template ImageF ssimMap(const Image16&, const Image16&);
template ImageF ssimMap(const ImageF&, const ImageF&);

}  // namespace rl
