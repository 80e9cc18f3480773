#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

/// The centre of the red in a shot's lower half, in pixels.
vec2 centerOfLowerRed(const Shot& shot) {
    vec3 sum(0);
    for (int y = shot.image.height / 2; y < shot.image.height; ++y) {
        for (int x = 0; x < shot.image.width; ++x) sum += shot.pixel({x, y}).r * vec3(vec2(x, y) + 0.5F, 1);
    }
    return vec2(sum) / sum.z;
}

/// Two facing mirrors of tint 0.5, each a little narrower than the last image of the other, under a white sky.
Set facingMirrors() {
    Set set(white);
    Material grey = metal(0);
    grey.baseColor = vec4(0.5F, 0.5F, 0.5F, 1);
    set.add(quadMesh(vec2(4)), at(0, 0, -1), grey);
    set.add(quadMesh(vec2(4)), at(0, 0, 1) * turned(180, {0, 1, 0}), grey);
    return set;
}

}  // namespace

TEST(MirrorImage, LandsOnTheComputedPixelWithEveryMethod) {
    Set set;
    set.addFloor(metal(0));
    set.add(quadMesh(vec2(0.6F)), at(0.7F, 1, -1), unlit(red));
    set.probes = {{.position = {0, 1, 1}}};
    for (const float orthoHeight : {0.0F, 4.0F}) {
        Camera camera = lookingAt({0, 0, -1}, {0, 1.5F, 5});
        camera.orthoHeight = orthoHeight;
        for (const std::string method : {"mirror", "ssr", "sspr", "baked-probe", "realtime-probe", "raytraced"}) {
            const Shot shot = shoot(set, camera, {method},
                                    {{"samples", "4"}, {"probe.parallax", "depth"}, {"ssr.thickness", "0.02"}});
            const float tolerance = method == "mirror" || method == "raytraced" ? 0.15F : 0.6F;
            EXPECT_LT(distance(centerOfLowerRed(shot), shot.project({0.7F, -1, -1})), tolerance)
                << method << orthoHeight;
        }
    }
}

TEST(Mirror, ShowsNothingThatIsBehindIt) {
    Set set(blue);
    set.add(quadMesh(vec2(20)), mat4(1), metal(0));
    set.add(boxMesh(vec3(1)), at(-1, 0, -1.5F), unlit(magenta));
    // One box pierces the mirror: green in front of it, and magenta behind.
    set.add(boxMesh(vec3(1)), at(1, 0, 0.5F), unlit(green));
    set.add(boxMesh({1.5F, 1.5F, 1}), at(1, 0, -0.505F), unlit(magenta));
    for (const std::string method : {"mirror", "sspr", "ssr", "raytraced"}) {
        const Shot shot = shoot(set, lookingAt({0, 0, 0}, {-3, 1, 4}), {method});
        EXPECT_EQ(shot.count(magenta), 0) << method;
        EXPECT_THAT(shot.at({0.5F, 0, -0.5F}), isColor(green)) << method;
    }
}

TEST(Mirror, RecursesToTheSetDepth) {
    const Camera camera = lookingAt({0, 0, -1}, {0, 0, 0});
    for (const int depth : {1, 2, 4}) {
        // After `depth` images, one more mirror is met, which the white sky answers.
        const Shot shot = shoot(facingMirrors(), camera, {"mirror"}, {{"mirror.depth", std::to_string(depth)}});
        EXPECT_THAT(shot.at({0, 0, -1}), isColor(vec3(std::pow(0.5F, static_cast<float>(depth + 1))), 0.002));
    }
}

TEST(Raytraced, FollowsTheSetNumberOfBounces) {
    const Shot shot =
        shoot(facingMirrors(), lookingAt({0, 0, -1}, {0, 0, 0}), {"raytraced"}, {{"reflections.bounces", "3"}});
    EXPECT_THAT(shot.at({0, 0, -1}), isColor(vec3(0.0625F), 0.002));
}

TEST(Mirror, DropsTheSmallestPlaneOnScreenAndSaysSo) {
    Set set(blue);
    set.add(quadMesh(vec2(1)), at(-0.8F, 0, 1), metal(0));  // Smaller, but nearer, and larger on screen.
    set.add(quadMesh(vec2(2)), at(2.5F, 0, -9), metal(0));
    set.add(quadMesh(vec2(30)), at(0, 0, 6) * turned(180, {0, 1, 0}), unlit(red));
    const Camera camera = lookingAt({0, 0, 0}, {0, 0, 4});
    Renderer renderer(sharedDevice(), set);
    for (const int planes : {2, 1}) {
        renderer.configure({"mirror"}, testSettings({{"mirror.max_planes", std::to_string(planes)}}));
        const Shot shot = shoot(renderer, camera);
        EXPECT_THAT(shot.at({-0.8F, 0, 1}), isColor(red));
        EXPECT_THAT(shot.at({2.5F, 0, -9}), isColor(planes == 2 ? red : blue));
        EXPECT_EQ(renderer.notes().size(), planes == 2 ? 0 : 1);
    }
}

TEST(Mirror, RoughRippledAndRescaledOnesFollowTheReference) {
    Material rippled = metal(0);
    rippled.texture(Slot::normal) = textureOf(
        64, [](int x, int) { return vec4(128 + 12 * std::sin(pi * static_cast<float>(x) / 4), 128, 255, 255); });
    rippled.texture(Slot::normal).transform = glm::mat3x2(0, 0, 3, 0, 0, 0);  // Waves that roll along Z.
    for (const Material& floor : {metal(0.25F), rippled}) {
        Set set(vec3(0.3F));
        set.addFloor(floor);
        set.add(boxMesh({0.5F, 2, 0.5F}), at(0, 1, -1), unlit(red));
        const Camera camera = lookingAt({0, 0, 0}, {0, 1.5F, 5});
        const Shot reference = shoot(set, camera, {"raytraced"}, {{"samples", "16"}, {"reflections.rays", "8"}});
        const double withoutMirror =
            meanDifference(shoot(set, camera, {"none"}, {{"samples", "16"}}).image, reference.image);
        for (const std::string scale : {"1", "0.7"}) {
            const Shot shot = shoot(set, camera, {"mirror"}, {{"samples", "16"}, {"mirror.scale", scale}});
            EXPECT_LT(meanDifference(shot.image, reference.image), 0.3 * withoutMirror) << scale;
            EXPECT_THAT(shot.inFloor({0, 0.1F, -0.75F}), isColor(reference.inFloor({0, 0.1F, -0.75F}), 0.1))
                << "at the contact";
        }
    }
}

TEST(Mirror, DrawsEachOfManySmallOnesInASmallImage) {
    Set set(blue);
    const auto place = [](int i) { return vec3(vec2(i % 4, i / 4) - vec2(1.5F, 1), 0.02F * static_cast<float>(i)); };
    for (int i = 0; i < 12; ++i) set.add(quadMesh(vec2(0.4F)), translate(mat4(1), place(i)), metal(0));
    set.add(quadMesh({30, 15}), at(0, 7.5F, 6) * turned(180, {0, 1, 0}), unlit(red));
    const Camera camera = lookingAt({0, 0, 0}, {0, 0, 4});
    Renderer renderer(sharedDevice(), set);
    const auto bytesOf = [&](const std::string& method) {
        renderer.configure({method}, testSettings());
        renderer.render(camera);
        uint64_t bytes = 0;
        for (const auto& pass : renderer.countWork(camera)) bytes += pass.work.bytes;
        return bytes;
    };
    const uint64_t plain = bytesOf("none");
    EXPECT_LT(bytesOf("mirror"), 2 * plain);
    EXPECT_THAT(renderer.notes(), testing::IsEmpty());
    EXPECT_LT(
        meanDifference(renderer.linearImage(), shoot(set, camera, {"raytraced"}, {{"reflections.rays", "1"}}).image),
        1e-4);
}

TEST(Mirror, ARoughOneShowsALampAsASmoothGlowWithALongTail) {
    for (const float roughness : {0.12F, 0.25F}) {
        Set set;
        set.addFloor(metal(roughness));
        const vec3 lamp(0, 3, -2);
        set.add(planeMesh(vec2(30)), at(0, 3.1F, 0) * turned(180, {1, 0, 0}), unlit(black));
        set.add(sphereMesh(0.06F), translate(mat4(1), lamp),
                {.baseColor = {0, 0, 0, 1}, .emissive = vec3(500), .specular = 0});
        const Camera camera = lookingAt(lamp * vec3(1, -1, 1), {0, 2.9F, 2});
        const Shot reference = shoot(set, camera, {"raytraced"}, {{"reflections.rays", "64"}});
        const Shot shot = shoot(set, camera, {"mirror"});
        const int width = static_cast<int>(150 * roughness * roughness) + 1;  // Of the lobe's core, in pixels.
        for (const int widths : {0, 1, -2, 4, -4}) {
            const ivec2 pixel(80, 60 + widths * width);
            EXPECT_NEAR(std::log2(shot.pixel(pixel).r / reference.pixel(pixel).r), 0, 1.2)
                << roughness << ' ' << widths;
        }
    }
}

TEST(Mirror, IsToneMappedOnce) {
    Set set;
    set.addFloor(metal(0));
    const std::array levels{0.1F, 0.5F, 2.0F, 8.0F};
    const auto place = [](size_t i) { return vec3(static_cast<float>(i) - 1.5F, 1, -1); };
    for (size_t i = 0; i < levels.size(); ++i)
        set.add(quadMesh(vec2(0.9F)), at(place(i).x, 1, -1), unlit(levels[i] * vec3(1, 0.5F, 0.2F)));
    Renderer renderer(sharedDevice(), set);
    for (const std::string method : {"mirror", "ssr", "sspr", "baked-probe", "raytraced"}) {
        renderer.configure({method}, testSettings({{"probe.parallax", "depth"}}));
        const Shot shot = shoot(renderer, lookingAt({0, 0, -1}, {0, 1.5F, 5}));
        const Image8 display = renderer.displayImage();
        for (size_t i = 0; i < levels.size(); ++i) {
            const ivec2 direct(shot.project(place(i)));
            const ivec2 mirrored(shot.project(place(i) * vec3(1, -1, 1)));
            for (int c = 0; c < 3; ++c)
                EXPECT_NEAR(display.pixel(direct.x, direct.y)[c], display.pixel(mirrored.x, mirrored.y)[c], 1)
                    << method;
        }
    }
}

}  // namespace rl::studio
