#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "core/image/color.hpp"
#include "core/image/color_map.hpp"
#include "core/image/fast_power.hpp"
#include "core/image/flip.hpp"
#include "core/image/metrics.hpp"
#include "core/image/ssim.hpp"
#include "core/image/tolerance.hpp"

namespace rl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Ramps, checks and stripes, larger than one tile each way. Another `shift` moves the checks and changes the colours.
Image8 chart(int shift = 0) {
    Image8 image(200, 90, 3);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            image.pixel(x, y)[0] = static_cast<uint8_t>(x + 5 * shift + 10);
            image.pixel(x, y)[1] = ((x + shift) / 12 + y / 12) % 2 == 0 ? 40 : 200;
            image.pixel(x, y)[2] = static_cast<uint8_t>(2 * y + 10 + (x % 3) * 10 * shift);
        }
    }
    return image;
}

Image8 brightened(Image8 image, ivec2 corner, ivec2 size, int levels) {
    for (int y = corner.y; y < corner.y + size.y; ++y) {
        for (uint8_t* value = image.pixel(corner.x, y); value != image.pixel(corner.x + size.x, y); ++value) {
            *value = static_cast<uint8_t>(*value + levels);
        }
    }
    return image;
}

std::vector<std::string> beyondNoise(const Image8& test) {
    return violations(measureDifference(chart(), test), driverNoiseTolerance());
}

}  // namespace

TEST(Srgb, EveryCodeSurvivesTheRoundTrip) {
    Image8 codes(256, 1, 1);
    std::iota(codes.values.begin(), codes.values.end(), 0);
    EXPECT_EQ(toSrgb<uint8_t>(toLinear(codes)), codes);
    EXPECT_NEAR(srgbToLinear(0.5F), 0.21404, 1e-5);
}

TEST(Srgb, AlphaIsNotDecoded) { EXPECT_THAT(toLinear(Image8(1, 1, 4, 51)).values[3], testing::FloatEq(0.2F)); }

TEST(ErrorColor, GrowsLighterWithError) {
    for (int step = 0; step < 20; ++step) {
        EXPECT_LT(luminance(errorColor(static_cast<float>(step) / 20)),
                  luminance(errorColor(static_cast<float>(step + 1) / 20)));
    }
    EXPECT_EQ(errorColor(7), errorColor(1));
}

TEST(FastPower, AgreesWithTheLibrary) {
    for (int step = -60; step < 30; ++step) {
        const float base = std::pow(1.3F, static_cast<float>(step));
        EXPECT_NEAR(fast::pow(base, 0.7F) / std::pow(base, 0.7F), 1, 1e-5) << base;
    }
    EXPECT_EQ(fast::pow(0, 0.3F), 0);
}

// The expected values of FLIP and SSIM come from direct NumPy evaluations of the papers' formulas.
TEST(Flip, MatchesAnIndependentEvaluation) {
    EXPECT_NEAR(meanOf(flipMap(chart(), chart(1))), 0.29231, 1e-4);
    EXPECT_NEAR(meanOf(flipMap(chart(), chart(3))), 0.58134, 1e-4);
    EXPECT_NEAR(meanOf(flipMap(Image8(1, 1, 3, 0), Image8(1, 1, 3, 255))), 0.96739, 1e-4);
}

TEST(Flip, IsZeroBeyondTheFiltersReach) {
    const ImageF map = flipMap(chart(), brightened(chart(), {155, 55}, {1, 1}, 40));
    EXPECT_GT(*map.pixel(161, 61), 0) << "in the next tile";
    EXPECT_EQ(*map.pixel(144, 55), 0);
    EXPECT_EQ(meanOf(flipMap(chart(), chart())), 0);
}

TEST(Flip, IsTheSameAtSixteenBits) {
    EXPECT_EQ(flipMap(requantized<uint16_t>(chart()), requantized<uint16_t>(chart(1))), flipMap(chart(), chart(1)));
}

TEST(HdrFlip, SeesChangesAboveWhiteAtAnyScale) {
    const auto errorAt = [](float scale) {
        return meanOf(hdrFlipMap(ImageF(8, 8, 3, scale), ImageF(8, 8, 3, scale / 4)));
    };
    // The reference is exposed to 0.85. A quarter of that light maps to 0.4591.
    const auto shown = [](float linear) { return toSrgb<uint16_t>(ImageF(8, 8, 3, linear)); };
    EXPECT_NEAR(errorAt(100), meanOf(flipMap(shown(0.85F), shown(0.4591F))), 1e-3);
    EXPECT_NEAR(errorAt(0.001F), errorAt(100), 1e-4);
}

TEST(HdrFlip, TakesAReferenceThatIsMostlyOrWhollyBlack) {
    ImageF reference(8, 8, 3);
    EXPECT_GT(meanOf(hdrFlipMap(reference, ImageF(8, 8, 3, 1))), 0.9);
    reference.values[1] = 5;
    EXPECT_GT(meanOf(hdrFlipMap(reference, ImageF(8, 8, 3))), 0.01);
}

TEST(Ssim, MatchesAnIndependentEvaluation) {
    EXPECT_NEAR(meanOf(ssimMap(chart(), chart(1))), 0.71684, 1e-4);
    EXPECT_EQ(meanOf(ssimMap(chart(), chart())), 1);
}

TEST(Difference, FindsTheWorstPixelAndTheError) {
    const Difference difference = measureDifference(chart(), brightened(chart(), {170, 80}, {1, 1}, 51));
    EXPECT_EQ(difference.pixels.changed, 1);
    EXPECT_EQ(difference.pixels.worst.position, ivec2(170, 80));
    EXPECT_EQ(difference.pixels.worst.value, 51);
    EXPECT_NEAR(difference.rmse, 0.2 / std::sqrt(200 * 90), 1e-9);
    EXPECT_NEAR(psnr(0.1), 20, 1e-9);
}

TEST(Difference, IgnoresWhatTheMaskLeavesOut) {
    ImageF mask(200, 90, 1, 1);
    *mask.pixel(3, 4) = 0;
    const Difference difference = measureDifference(chart(), brightened(chart(), {3, 4}, {1, 1}, 50), mask);
    EXPECT_THAT(violations(difference, exactTolerance()), IsEmpty());
    EXPECT_EQ(difference.rmse, 0);
}

TEST(Difference, FindsAlphaAlone) {
    Image8 seeThrough = withChannels(chart(), 4);
    EXPECT_EQ(measureDifference(chart(), seeThrough).pixels.changed, 0);
    seeThrough.pixel(5, 5)[3] = 0;
    const Difference difference = measureDifference(chart(), seeThrough);
    EXPECT_EQ(difference.pixels.changed, 1);
    EXPECT_EQ(difference.alpha, 1);
    EXPECT_EQ(*difference.errors.pixel(5, 5), 1);
}

TEST(Difference, FailsOnNanUnderAnyTolerance) {
    ImageF broken = toLinear(chart());
    broken.values[7] = std::nanf("");
    EXPECT_THAT(violations(measureDifference(broken, broken), {}), ElementsAre(HasSubstr("NaN")));
    EXPECT_THAT(violations(measureDifference(chart(), broken), {}), ElementsAre(HasSubstr("NaN")));
    broken.values[7] = infinity;
    EXPECT_THAT(violations(measureDifference(broken, broken), exactTolerance()), IsEmpty());
    EXPECT_THAT(violations(measureDifference(toLinear(chart()), broken), {}), ElementsAre(HasSubstr("infinity")));
}

TEST(DriverNoise, PassesRoundingAndLonePixels) {
    std::mt19937 random(1);
    Image8 noisy = chart();
    for (uint8_t& value : noisy.values) value = static_cast<uint8_t>(value + random() % 3 - 1);
    for (int x = 10; x < 200; x += 20) noisy = brightened(noisy, {x, x / 3}, {1, 1}, 40);
    EXPECT_THAT(beyondNoise(noisy), IsEmpty());
}

TEST(DriverNoise, FailsASmallObjectAThinLineOrAFaintPatchAnywhere) {
    for (const ivec2 corner : {ivec2(0, 0), ivec2(51, 33), ivec2(190, 80)}) {
        EXPECT_THAT(beyondNoise(brightened(chart(), corner, {3, 3}, 12)), testing::Contains(HasSubstr("spot")));
        EXPECT_THAT(beyondNoise(brightened(chart(), corner, {1, 10}, 12)), testing::Contains(HasSubstr("spot")));
        EXPECT_THAT(beyondNoise(brightened(chart(), corner, {10, 10}, 2)), testing::Contains(HasSubstr("drift")));
    }
}

}  // namespace rl
