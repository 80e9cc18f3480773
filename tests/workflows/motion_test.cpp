#include "core/experiment/motion/motion.hpp"

#include <gmock/gmock.h>

#include <glm/gtc/matrix_transform.hpp>

#include "core/base/error.hpp"
#include "core/experiment/camera_path.hpp"
#include "core/experiment/motion/adaptive_quality.hpp"
#include "core/experiment/motion/settling.hpp"
#include "core/report/figure/canvas.hpp"
#include "core/scene/shapes.hpp"

namespace rl {
namespace {

using testing::Each;
using testing::Field;

/// Black, with a square that covers 1% of it.
Image8 squareAt(int x, float brightness) {
    Canvas canvas({160, 40}, vec3(0));
    canvas.fill({{x, 16}, {8, 8}}, vec3(brightness));
    return std::move(canvas).finish();
}

/// Of the five frames that follow the first.
std::vector<Unsteadiness> changesOf(const std::function<Image8(int)>& image,
                                    const std::function<Image8(int)>& reference) {
    FlickerMeter meter;
    std::vector<Unsteadiness> changes;
    for (int frame = 0; frame < 6; ++frame) {
        // The plain difference stands in for FLIP, so that the right answers are known.
        const Image8 drawn = image(frame);
        const Image8 exact = reference(frame);
        ImageF errors(drawn.width, drawn.height, 1);
        for (size_t i = 0; i < errors.values.size(); ++i)
            errors.values[i] = static_cast<float>(std::abs(drawn.values[3 * i] - exact.values[3 * i])) / 255;
        changes.push_back(meter.add(drawn, exact, errors, {}));
    }
    return {changes.begin() + 1, changes.end()};
}

Image8 blackFrame(int /*frame*/) { return squareAt(0, 0); }

std::vector<int> levelsUnder(const std::vector<double>& frameMs) {
    AdaptiveQuality quality(100);
    std::vector<int> levels;
    for (const double ms : frameMs) {
        quality.record(ms);
        levels.push_back(quality.level());
    }
    return levels;
}

}  // namespace

TEST(Settling, CountsTheFramesBeforeTheErrorStaysNearItsEnd) {
    EXPECT_EQ(framesToSettle(std::vector{0.1, 0.1, 0.1, 0.1}), 0);
    EXPECT_EQ(framesToSettle(std::vector{0.4, 0.2, 0.12, 0.105, 0.1, 0.1, 0.1, 0.1}), 3);
    EXPECT_EQ(framesToSettle(std::vector{0.1, 0.3, 0.1, 0.1, 0.09, 0.1, 0.09, 0.1}), 2) << "it must stay there";
}

TEST(Flicker, IgnoresWhatTheReferenceDoesTooAndAnErrorThatSlides) {
    const auto jumping = [](int frame) { return squareAt(24 * frame, 1); };
    const auto sliding = [](int frame) { return squareAt(16 + 5 * frame, 1); };
    for (const auto& changes : {changesOf(jumping, jumping), changesOf(sliding, blackFrame)}) {
        EXPECT_THAT(changes, Each(Field(&Unsteadiness::flicker, 0)));
        EXPECT_THAT(changes, Each(Field(&Unsteadiness::popping, 0)));
    }
}

TEST(Flicker, OfABlinkingSquareIsItsAreaTimesItsSwingAndAsMuchDrain) {
    const auto blinking = [](int frame) { return squareAt(16, frame % 2 == 0 ? 0.4F : 0); };
    for (const Unsteadiness& change : changesOf(blinking, blackFrame)) {
        EXPECT_NEAR(change.drain, 0.004, 1e-6);
        EXPECT_NEAR(change.flicker - change.drain, 0.004, 1e-6);
    }
}

TEST(Flicker, CountsAReflectionThatDrainsAwayBehindASlidingEdge) {
    const auto brightUpTo = [](int edge) {
        Canvas canvas({160, 40}, vec3(0));
        canvas.fill({{0, 0}, {edge, 40}}, vec3(1));
        return std::move(canvas).finish();
    };
    const auto draining = [&](int frame) { return brightUpTo(100 - 4 * frame); };
    for (const Unsteadiness& change : changesOf(draining, [&](int) { return brightUpTo(160); }))
        EXPECT_NEAR(change.flicker, 4.0 / 160, 1e-6);
}

TEST(Flicker, IgnoresASteadyErrorThatPansIntoView) {
    const auto panning = [](bool wrong) {
        return [wrong](int frame) {
            Canvas canvas({160, 40}, vec3(0));
            for (int x = 0; x < 200; ++x) {
                const float stripe = static_cast<float>(x * x * 37 % 101) / 255;
                canvas.fill({{x - 3 * frame, 0}, {1, 40}}, vec3(stripe + (wrong && x > 120 ? 0.4F : 0)));
            }
            return std::move(canvas).finish();
        };
    };
    for (const Unsteadiness& change : changesOf(panning(true), panning(false))) EXPECT_NEAR(change.drain, 0, 1e-5);
}

TEST(Popping, FindsTheFrameWhereSomethingVanishes) {
    const auto changes =
        changesOf([](int frame) { return squareAt(16, frame < 3 ? 1 : 0); }, [](int) { return squareAt(16, 1); });
    for (size_t i = 0; i < changes.size(); ++i) EXPECT_NEAR(changes[i].popping, i == 2 ? 0.01 : 0, 1e-6);
}

TEST(AdaptiveQuality, FallsByTwoRisesByOneAndLetsAChangeSettle) {
    EXPECT_THAT(levelsUnder({95, 95, 95, 95, 95, 95}), testing::ElementsAre(5, 5, 3, 3, 3, 1));
    EXPECT_THAT(levelsUnder({60, 60, 75, 60, 60, 60}), testing::ElementsAre(5, 5, 5, 5, 5, 6));
    EXPECT_THAT(levelsUnder({87, 87, 87, 80, 87}), testing::ElementsAre(5, 5, 5, 5, 3));
}

TEST(AdaptiveQuality, LevelsScaleThePixelsAndNeverRaiseAnOption) {
    const Settings base = Settings().set("size", "1000x500").set("mirror.scale", "0.25");
    EXPECT_TRUE(AdaptiveQuality::settingsAt(AdaptiveQuality::nativeLevel, base) == base);
    EXPECT_EQ(AdaptiveQuality::settingsAt(7, base).size("size"), ivec2(1150, 575));
    EXPECT_EQ(AdaptiveQuality::settingsAt(0, base).size("size"), ivec2(811, 405));
    EXPECT_EQ(AdaptiveQuality::settingsAt(0, base).number("mirror.scale"), 0.25F);
}

TEST(CameraPath, OrbitsWhatItLooksAtAndStaysInsideTheRoom) {
    Scene room{.materials = {{}}};
    room.objects.push_back({.mesh = std::make_shared<Mesh>(boxMesh({6, 6, 10}))});
    const Camera camera{.transform = glm::translate(mat4(1), {2.5F, 0, 3})};
    const vec3 pivot = orbitPivot(room, camera);
    EXPECT_LT(distance(pivot, vec3(2.5F, 0, -5)), 1e-3F);
    EXPECT_LT(distance(vec3(orbited(camera, pivot, 90).transform[3]), vec3(10.5F, 0, -5)), 1e-3F);
    EXPECT_NEAR(nearbyView(room, camera, 20).transform[3].x, 2.9F, 0.05F);
}

TEST(CameraPath, PassesThroughItsKeys) {
    const std::vector keys{Camera{}, orbited({}, {0, 0, -1}, 90), Camera{.yfov = 1}};
    EXPECT_LT(distance(cameraBetween(keys, 0.5F).transform[3], keys[1].transform[3]), 1e-5F);
    EXPECT_NEAR(cameraBetween(keys, 0.25F).transform[2].x, std::sqrt(0.5F), 1e-5F);
    EXPECT_EQ(cameraBetween(keys, 1).yfov, 1);
}

TEST(FrameRange, IsACountOrBothEnds) {
    EXPECT_EQ(FrameRange::parse("8").last, 7);
    EXPECT_EQ(FrameRange::parse("24..47").count(), 24U);
    for (const char* text : {"0", "5..4", "1.5", "-1..3", "1..", "1e9"})
        EXPECT_THROW(FrameRange::parse(text), InputError) << text;
}

}  // namespace rl
