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

/// One value for each block. It looks both ways, since what has vanished is missed only from the earlier frame.
ImageF unexplainedChange(const Image8& before, const Image8& now) {
    const BlockMatcher inBefore(before);
    const BlockMatcher inNow(now);
    const ivec2 blocks = (now.size() + blockSide - 1) / blockSide;
    ImageF change(blocks.x, blocks.y, 1);
    parallelFor(blocks.y, [&](int y) {
        ivec2 back(0);
        ivec2 forward(0);
        for (int x = 0; x < blocks.x; ++x) {
            const ivec2 corner = blockSide * ivec2(x, y);
            *change.pixel(x, y) =
                std::max(inBefore.residual(now, corner, back), inNow.residual(before, corner, forward));
        }
    });
    return change;
}

}  // namespace

void FlickerMeter::add(const Image8& image, const Image8& reference, const ImageF& mask) {
    constexpr float popThreshold = 0.04F;
    const std::array<Image8, 2> before = std::exchange(lastLumas_, {lumaOf(image), lumaOf(reference)});
    popping_.push_back(0);
    if (popping_.size() == 1) return;

    const ImageF own = unexplainedChange(before[0], lastLumas_[0]);
    const ImageF shared = unexplainedChange(before[1], lastLumas_[1]);
    ImageF excess(image.width, image.height, 1);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const ivec2 block = ivec2(x, y) / blockSide;
            *excess.pixel(x, y) = std::max(*own.pixel(block.x, block.y) - *shared.pixel(block.x, block.y), 0.0F);
        }
    }
    flickerSum_ += meanOf(excess, mask);
    for (float& value : excess.values) value = value > popThreshold ? 1 : 0;
    popping_.back() = meanOf(excess, mask);
}

double FlickerMeter::flicker() const {
    return popping_.size() < 2 ? 0 : flickerSum_ / static_cast<double>(popping_.size() - 1);
}

double FlickerMeter::worstPopping() const { return popping_.empty() ? 0 : std::ranges::max(popping_); }

}  // namespace rl
