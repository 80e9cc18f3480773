#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/stopwatch.hpp"
#include "core/image/color.hpp"
#include "core/pipeline/aovs.hpp"
#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

const Methods everyMethod{"mirror", "ssr", "realtime-probe"};

double shareOf(const Aov& aov, const std::string& name) {
    return std::ranges::find(aov.shares, name, &Share::name)->fraction;
}

}  // namespace

TEST(Frame, SamplesAndMsaaMeasureCoverage) {
    Set set;
    set.add(quadMesh({4, 4}), at(-1.75F, 0, 0), unlit(white));  // Covers a quarter of the pixel from x = 0 to 1.
    Camera camera = lookingAt({0, 0, 0}, {0, 0, 4});
    camera.orthoHeight = 120;
    for (const Overrides& overrides : {Overrides{{"samples", "16"}}, Overrides{{"msaa", "4"}}}) {
        EXPECT_THAT(shoot(set, camera, {"none"}, overrides).pixel({80, 60}), isColor(vec3(0.25F)));
    }
}

TEST(Frame, TwoSamplesOfMsaaHalveAHalfCoveredPixel) {
    Set set;
    set.add(quadMesh({4, 4}), at(0, 1.5F, 0), unlit(white));  // Its lower edge runs through the middle of row 60.
    Camera camera = lookingAt({0, 0, 0}, {0, 0, 4});
    camera.orthoHeight = 120;
    EXPECT_THAT(shoot(set, camera, {"none"}, {{"msaa", "2"}}).pixel({80, 60}), isColor(vec3(0.5F)));
}

TEST(Frame, CullingKeepsEveryTriangleThatIsInView) {
    Set set;
    set.add(sphereMesh(3, 128), mat4(1), {.baseColor = {red, 1}, .doubleSided = true, .unlit = true});
    set.add(quadMesh({1, 1}), at(0, 0, -1) * turned(20, {0, 1, 0}), metal(0));
    // From inside the sphere, and in the mirror, most of it is out of view.
    for (const vec3 target : {vec3(0, 0, -1), vec3(1, 2, 0), vec3(-1, -1, 1)}) {
        EXPECT_EQ(shoot(set, lookingAt(target, {0, 0, 1}), {"mirror"}).count(red), 160 * 120);
    }
}

TEST(Frame, ToneMappersMatchTheirFormulas) {
    Renderer renderer(sharedDevice(), Set(vec3(0.75F)));
    const std::map<std::string, float> expected{
        {"none", 1}, {"luminance", 0.6F}, {"neutral", 0.93872F}, {"aces", 0.78015F}};
    for (const auto& [name, value] : expected) {
        renderer.configure({"none"}, testSettings({{"tonemap", name}, {"exposure", "1"}}));
        EXPECT_THAT(shoot(renderer, {}).pixel({5, 5}), isColor(vec3(1.5F)));
        EXPECT_NEAR(*renderer.displayImage().pixel(5, 5), 255 * linearToSrgb(value), 0.6) << name;
        EXPECT_EQ(renderer.display(renderer.linearImage(), {}), renderer.displayImage());
    }
}

TEST(Frame, TwoRunsGiveTheSamePixelsAndASeedChangesThem) {
    const Set set = showroom();
    for (const Methods& chain : {everyMethod, Methods{"raytraced"}}) {
        Renderer renderer(sharedDevice(), set);
        renderer.configure(chain, testSettings({{"reflections.rays", "2"}}));
        renderer.warmUp(set.cameras[0]);
        const Shot first = shoot(renderer, set.cameras[0]);
        EXPECT_TRUE(first.image == shoot(renderer, set.cameras[0]).image);
        EXPECT_TRUE(first.image == shoot(set, set.cameras[0], chain, {{"reflections.rays", "2"}}).image);
        EXPECT_FALSE(first.image ==
                     shoot(set, set.cameras[0], chain, {{"reflections.rays", "2"}, {"seed", "1"}}).image);
    }
}

TEST(Frame, ScaleAndDistanceFromTheOriginDoNotShow) {
    const Set set = showroom();
    for (const Methods& chain : {everyMethod, Methods{"raytraced"}}) {
        const Shot plain = shoot(set, set.cameras[0], chain, {{"reflections.rays", "2"}});
        for (const float scale : {0.001F, 1000.0F}) {
            const mat4 move = glm::scale(mat4(1), vec3(scale)) * at(300, 0, -200);
            Set moved = set;
            for (Object& object : moved.objects) object.transform = move * object.transform;
            for (Light& light : moved.lights) {
                light.position = transformPoint(move, light.position);
                light.intensity *= scale * scale;
            }
            moved.cameras[0].transform[3] = move * moved.cameras[0].transform[3];
            const Shot shot = shoot(moved, moved.cameras[0], chain, {{"reflections.rays", "2"}});
            EXPECT_LT(meanDifference(plain.image, shot.image), 0.002) << chain[0] << scale;
        }
    }
}

TEST(Frame, PassesAddUpToTheTimeSeenFromOutside) {
    const Set set = showroom();
    Renderer renderer(sharedDevice(), set);
    renderer.configure(everyMethod, testSettings());
    renderer.warmUp(set.cameras[0]);
    // The best of several, since the machine may hold up either clock.
    double best = 0;
    for (int frame = 0; frame < 5; ++frame) {
        const Stopwatch outside;
        const PassTimes passes = renderer.render(set.cameras[0]);
        best = std::max(best, totalMs(passes) / outside.ms());
        EXPECT_THAT(passes, testing::Contains(testing::Field(&PassTime::name, "ssr/trace")));
    }
    EXPECT_NEAR(best, 1, 0.15);
    EXPECT_THAT(renderer.takeSetupTimes(), testing::Contains(testing::Field(&PassTime::name, "probe/bake")));
}

TEST(Frame, AnImageBeyondTheDeviceIsAnError) {
    Set set;
    set.addFloor(metal(0));
    const Overrides tooWide{{"size", "16384x8"}, {"ssr.guard_band", "1"}};  // 49,152 texels across.
    EXPECT_THROW(shoot(set, lookingAt({0, 0, 0}, {0, 2, 4}), {"ssr"}, tooWide), DeviceError);
}

TEST(Frame, TheReflectiveMaskMarksGlossySurfacesAlone) {
    Set set(white);
    const std::vector<std::pair<Material, float>> expected{
        {metal(0.4F), 1}, {plastic(red, 0.1F), 1}, {plastic(red, 0.9F), 0}, {unlit(red), 0}};
    const auto place = [](size_t i) { return vec3(static_cast<float>(i) - 1.5F, 0, 0); };
    for (size_t i = 0; i < expected.size(); ++i) set.add(quadMesh(vec2(0.8F)), at(place(i).x, 0, 0), expected[i].first);
    Renderer renderer(sharedDevice(), set);
    renderer.configure({"none"}, testSettings());
    const Camera camera = lookingAt({0, 0, 0}, {0, 0, 5});
    const Shot mask{camera, renderer.reflectiveMask(camera)};
    for (size_t i = 0; i < expected.size(); ++i) {
        const ivec2 pixel(mask.project(place(i)));
        EXPECT_EQ(*mask.image.pixel(pixel.x, pixel.y), expected[i].second) << i;
    }
    EXPECT_EQ(*mask.image.pixel(0, 0), 0) << "the sky";
}

TEST(Inspection, AovsHoldTheirKnownValues) {
    Set set(blue);
    set.addFloor(metal(0));
    set.add(quadMesh({2, 2}), at(0, 1, -2), unlit(red));
    const Camera camera = lookingAt({0, 0, 0}, {0, 2, 4});
    const Inspection seen = inspectShot(set, camera, {"ssr"}, {.aovs = aovNames({"ssr"}, {}), .dumps = {"ssr/trace"}});
    const auto center = [&](const std::string& name) { return seen.aovs.at(name).values.pixel(80, 60); };
    EXPECT_NEAR(*center("depth"), std::sqrt(20), 0.05);
    EXPECT_NEAR(center("normal")[1], 1, 1e-5);
    EXPECT_EQ(*center("roughness"), 0);
    EXPECT_NEAR(center("reflection")[0], 1, 0.01);
    EXPECT_NEAR(*center("confidence"), 1, 0.01);
    EXPECT_NEAR(*center("hit-distance"), std::sqrt(5), 0.08);

    const Shot shot = shoot(set, camera, {"ssr"});
    const auto floorPixels = static_cast<double>(std::ranges::count(seen.aovs.at("roughness").values.values, 0.0F));
    const double reflected = shot.count(red) - shoot(set, camera, {"none"}).count(red);
    EXPECT_NEAR(shareOf(seen.aovs.at("method"), "ssr"), reflected / floorPixels, 0.002);
    EXPECT_NEAR(shareOf(seen.aovs.at("method"), "environment"), 1 - reflected / floorPixels, 0.002);
    EXPECT_NEAR(shareOf(seen.aovs.at("ssr-end"), "hit"), reflected / floorPixels, 0.002);
    EXPECT_TRUE(seen.dumps.contains("ssr/trace.records"));
    EXPECT_THROW(inspectShot(set, camera, {"ssr"}, {.dumps = {"ssr/nothing"}}), InputError);
}

TEST(Inspection, TellsWhyRaysEnded) {
    Set set(blue);
    set.addFloor(metal(0));
    set.add(boxMesh(vec3(2)), at(0, 1.5F, 0), unlit(red));
    const auto ends = [&](const Overrides& overrides) {
        return inspectShot(set, lookingAt({0, 0, 0}, {0, 3, 6}), {"ssr"}, {.aovs = {"ssr-end"}}, overrides)
            .aovs.at("ssr-end");
    };
    EXPECT_GT(shareOf(ends({}), "left the screen"), 0.2);
    EXPECT_GT(shareOf(ends({}), "hit a back face"), 0.02);
    EXPECT_GT(shareOf(ends({{"ssr.backfaces", "depth"}}), "hidden"), 0.02);
    EXPECT_GT(shareOf(ends({{"ssr.steps", "2"}}), "out of steps"), 0.8);
    EXPECT_GT(shareOf(ends({{"ssr.max_distance", "0.1"}}), "too far"), 0.8);
}

TEST(Chain, AMethodDoesNoWorkOnRaysThatAreAnswered) {
    Set set(blue);
    set.addFloor(metal(0));
    set.add(boxMesh(vec3(1)), at(0, 1, 0), unlit(red));
    const Inspection seen =
        inspectShot(set, lookingAt({0, 0, 0}, {0, 3, 6}), {"mirror", "ssr"}, {.aovs = {"ssr-end", "method"}});
    EXPECT_EQ(shareOf(seen.aovs.at("method"), "mirror"), 1);
    EXPECT_EQ(shareOf(seen.aovs.at("ssr-end"), "not traced"), 1);
}

}  // namespace rl::studio
