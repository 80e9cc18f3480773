#include "core/experiment/motion/flicker.hpp"

#include <algorithm>
#include <utility>

#include "core/base/parallel.hpp"
#include "core/image/color.hpp"
#include "core/image/metrics.hpp"

namespace rl {
namespace {

constexpr int blockSide = 8;

Image8 lumaOf(const Image8& image) {
    Image8 luma(image.width, image.height, 1);
    for (size_t i = 0; i < luma.values.size(); ++i) {
        const uint8_t* rgb = &image.values[3 * i];
        luma.values[i] = toByte(luminance(vec3(rgb[0], rgb[1], rgb[2]) / 255.0F));
    }
    return luma;
}

/// Each pixel's mean with the value that `pick` prefers among the 3x3 around it.
template <class Pick>
Image8 halfwayToExtreme(const Image8& luma, Pick pick) {
    Image8 result(luma.width, luma.height, 1);
    parallelFor(luma.height, [&, width = luma.width](int y) {
        const uint8_t* above = luma.pixel(0, std::max(y - 1, 0));
        const uint8_t* row = luma.pixel(0, y);
        const uint8_t* below = luma.pixel(0, std::min(y + 1, luma.height - 1));
        const auto ofColumn = [&](int x) -> uint8_t { return pick(row[x], pick(above[x], below[x])); };
        uint8_t* halfway = result.pixel(0, y);
        uint8_t left = ofColumn(0);
        uint8_t middle = left;
        for (int x = 0; x < width; ++x) {
            const uint8_t right = ofColumn(std::min(x + 1, width - 1));
            halfway[x] = static_cast<uint8_t>((row[x] + pick(middle, pick(left, right))) / 2);
            left = std::exchange(middle, right);
        }
    });
    return result;
}

/// Seeks blocks of another frame in this one. A pixel matches any value within half a pixel, so motion by a fraction
/// of a pixel leaves nothing over (Birchfield and Tomasi 1998).
class BlockMatcher {
public:
    explicit BlockMatcher(const Image8& luma)
        : low_(halfwayToExtreme(luma, std::ranges::min)), high_(halfwayToExtreme(luma, std::ranges::max)) {}

    /// The mean difference that is left at the best shift, of up to 3% of the width. `shift` is tried first, and is
    /// then set to that shift.
    float residual(const Image8& other, ivec2 corner, ivec2& shift) const {
        const ivec2 size = min(other.size() - corner, blockSide);
        int least = std::numeric_limits<int>::max();
        const auto consider = [&](ivec2 candidate) {
            const ivec2 at = clamp(corner + candidate, ivec2(0), other.size() - size);
            int sum = 0;
            for (int y = 0; y < size.y && sum < least; ++y)
                sum += rowDistance(other.pixel(corner.x, corner.y + y), {at.x, at.y + y}, size.x);
            if (sum < least) shift = at - corner;
            least = std::min(least, sum);
        };
        const auto considerGrid = [&](ivec2 center, int reach, int stride) {
            for (int y = -reach; y <= reach && least > 0; ++y) {
                for (int x = -reach; x <= reach; ++x) consider(center + stride * ivec2(x, y));
            }
        };
        consider(shift);
        const int coarse = std::max(other.width / 256, 1);
        considerGrid({0, 0}, 8, coarse);
        for (int stride = coarse; stride > 1;) considerGrid(shift, 1, stride = (stride + 1) / 2);
        return static_cast<float>(least) / static_cast<float>(255 * size.x * size.y);
    }

private:
    [[nodiscard]] int rowDistance(const uint8_t* row, ivec2 at, int length) const {
        const uint8_t* low = low_.pixel(at.x, at.y);
        const uint8_t* high = high_.pixel(at.x, at.y);
        int sum = 0;
        for (int x = 0; x < length; ++x) sum += std::max({0, row[x] - high[x], low[x] - row[x]});
        return sum;
    }

    Image8 low_;
    Image8 high_;
};

/// What matching two frames finds for each block.
struct BlockMatches {
    ImageF unexplained;         ///< The change that no shift explains.
    std::vector<ivec2> shifts;  ///< To where the block was in the earlier frame, row by row.
};

/// It looks both ways, since what has vanished is missed only from the earlier frame.
BlockMatches matchBlocks(const Image8& before, const Image8& now) {
    const BlockMatcher inBefore(before);
    const BlockMatcher inNow(now);
    const ivec2 blocks = (now.size() + blockSide - 1) / blockSide;
    ImageF change(blocks.x, blocks.y, 1);
    std::vector<ivec2> shifts(change.values.size());
    parallelFor(blocks.y, [&](int y) {
        ivec2 back(0);
        ivec2 forward(0);
        for (int x = 0; x < blocks.x; ++x) {
            const ivec2 corner = blockSide * ivec2(x, y);
            *change.pixel(x, y) =
                std::max(inBefore.residual(now, corner, back), inNow.residual(before, corner, forward));
            shifts[static_cast<size_t>(change.pixel(x, y) - change.values.data())] = back;
        }
    });
    return {std::move(change), std::move(shifts)};
}

/// The one shift, of up to 6% of the width, that best takes the whole frame to the one before.
ivec2 wholeFrameShift(const Image8& before, const Image8& now) {
    const int stride = std::max(now.width / 128, 1);
    ivec2 best(0);
    double least = infinity;
    const auto consider = [&](ivec2 shift) {
        const ivec2 first = max(-shift, 0);
        const ivec2 end = min(now.size() - shift, now.size());
        double sum = 0;
        double count = 0;
        for (int y = first.y; y < end.y; y += stride) {
            // The columns are staggered, so that no vertical edge falls between the samples.
            for (int x = first.x + y / stride % stride; x < end.x; x += stride, ++count)
                sum += std::abs(*now.pixel(x, y) - *before.pixel(x + shift.x, y + shift.y));
        }
        // Of shifts that fit alike, the shortest wins.
        const double cost = sum / std::max(count, 1.0) + 1e-3 * length(vec2(shift));
        if (2 * (end.y - first.y) > now.height && cost < least) std::tie(best, least) = std::pair(shift, cost);
    };
    const auto considerGrid = [&](ivec2 center, int reach, int step) {
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) consider(center + step * ivec2(x, y));
        }
    };
    considerGrid({0, 0}, std::min(now.width / 4, 8), stride);
    for (int step = stride; step > 1;) considerGrid(best, 1, step = (step + 1) / 2);
    return best;
}

/// The sum of `term(x, y)` over a whole block.
template <class Term>
float blockSum(ivec2 corner, const Term& term) {
    float sum = 0;
    for (int y = corner.y; y < corner.y + blockSide; ++y) {
        for (int x = corner.x; x < corner.x + blockSide; ++x) sum += term(x, y);
    }
    return sum;
}

bool holdsBlock(const Image8& image, ivec2 corner) {
    return all(greaterThanEqual(corner, ivec2(0))) && all(lessThanEqual(corner + blockSide, image.size()));
}

/// `BlockMatcher` is content with any shift that nearly fits. This finds the best one near its `rough` shift or near
/// the picture's `usual` one, which a block without detail keeps.
ivec2 exactShift(const Image8& before, const Image8& now, ivec2 corner, ivec2 rough, ivec2 usual) {
    constexpr float costPerPixelAside = 4;  // In levels of luma, summed over the block.
    ivec2 best = usual;
    float least = std::numeric_limits<float>::max();
    for (const ivec2 center : {usual, rough}) {
        for (int i = 0; i < 9; ++i) {
            const ivec2 shift = center + ivec2(i % 3 - 1, i / 3 - 1);
            if (!holdsBlock(before, corner + shift)) continue;
            const float cost =
                costPerPixelAside * length(vec2(shift - usual)) + blockSum(corner, [&](int x, int y) {
                    return static_cast<float>(std::abs(*now.pixel(x, y) - *before.pixel(x + shift.x, y + shift.y)));
                });
            if (cost < least) std::tie(best, least) = std::pair(shift, cost);
        }
    }
    return best;
}

/// A reflection that drains away has an edge that slides smoothly, which block matching takes for motion. So each
/// block is followed as it moves in the reference, and the change in its error is summed with its sign: an error that
/// only slides cancels out, and one that spreads or shrinks does not. What enters or leaves the view does not count.
double netErrorChange(const std::array<const Image8*, 2>& references, const std::array<const ImageF*, 2>& errors,
                      const std::array<const ImageF*, 2>& masks, const BlockMatches& matches) {
    const Image8& before = *references[0];
    const Image8& now = *references[1];
    const ivec2 usual = wholeFrameShift(before, now);
    double change = 0;
    double pixels = 0;
    for (size_t i = 0; i < matches.shifts.size(); ++i) {
        const auto columns = static_cast<size_t>(matches.unexplained.width);
        const ivec2 corner = blockSide * ivec2(i % columns, i / columns);
        if (!holdsBlock(now, corner) || !holdsBlock(before, corner + usual)) continue;
        const ivec2 shift = exactShift(before, now, corner, matches.shifts[i], usual);
        const auto stays = [&](int x, int y) {
            return selects(*masks[1], x, y) && selects(*masks[0], x + shift.x, y + shift.y);
        };
        change += blockSum(corner, [&](int x, int y) {
            return stays(x, y) ? *errors[1]->pixel(x, y) - *errors[0]->pixel(x + shift.x, y + shift.y) : 0;
        });
        pixels += blockSum(corner, [&](int x, int y) { return stays(x, y) ? 1.0F : 0.0F; });
    }
    return pixels > 0 ? std::abs(change) / pixels : 0;
}

}  // namespace

Unsteadiness FlickerMeter::add(const Image8& image, const Image8& reference, ImageF errors, const ImageF& mask) {
    constexpr float popThreshold = 0.04F;
    const std::array<Image8, 2> before = std::exchange(lastLumas_, {lumaOf(image), lumaOf(reference)});
    const ImageF errorsBefore = std::exchange(lastErrors_, std::move(errors));
    const ImageF maskBefore = std::exchange(lastMask_, mask);
    if (errorsBefore.values.empty()) return {};

    const ImageF own = matchBlocks(before[0], lastLumas_[0]).unexplained;
    const BlockMatches inReference = matchBlocks(before[1], lastLumas_[1]);
    const ImageF& shared = inReference.unexplained;
    ImageF excess(image.width, image.height, 1);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const ivec2 block = ivec2(x, y) / blockSide;
            *excess.pixel(x, y) = std::max(*own.pixel(block.x, block.y) - *shared.pixel(block.x, block.y), 0.0F);
        }
    }
    const double drain =
        netErrorChange({&before[1], &lastLumas_[1]}, {&errorsBefore, &lastErrors_}, {&maskBefore, &mask}, inReference);
    const double flicker = meanOf(excess, mask) + drain;
    for (float& value : excess.values) value = value > popThreshold ? 1 : 0;
    return {flicker, drain, meanOf(excess, mask)};
}

}  // namespace rl
