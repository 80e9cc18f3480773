#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

const Camera highCamera = lookingAt({0, 0, 0}, {0, 7, 5});

/// What a white matte floor shows under a light at `position`, of the intensity pi.
float lambertOnFloor(vec3 point, vec3 position) { return position.y / std::pow(distance(point, position), 3.0F); }

Set matteFloor(std::vector<Light> lights) {
    Set set;
    set.addFloor(matte(white));
    set.lights = std::move(lights);
    return set;
}

}  // namespace

TEST(Lights, FollowTheCosineAndInverseSquareLaws) {
    const Light sun{.type = LightType::directional, .intensity = pi * red, .direction = {0.8F, -0.6F, 0}};
    const Light bulb{.intensity = pi * green, .position = {0, 2, 0}};
    const Light spot{
        .type = LightType::spot, .intensity = pi * blue, .position = {0, 2, 0}, .innerCone = 0.3F, .outerCone = 0.5F};
    const Shot shot = shoot(matteFloor({sun, bulb, spot}), highCamera, {"none"});
    EXPECT_THAT(shot.at({0, 0, 0}), isColor(vec3(0.6, 0.25, 0.25), 0.003));
    EXPECT_THAT(shot.at({2, 0, 0}), isColor(vec3(0.6, lambertOnFloor({2, 0, 0}, bulb.position), 0), 0.005));
}

TEST(Lights, EachOfManySpotsLightsItsOwnPool) {
    const auto spot = [](float x, vec3 color) {
        return Light{.type = LightType::spot,
                     .intensity = pi * color,
                     .position = {x, 1, 0},
                     .innerCone = 0.5F,
                     .outerCone = 0.6F};
    };
    const Shot shot = shoot(matteFloor({spot(-1, red), spot(1, green), spot(-1, blue)}), highCamera, {"none"});
    EXPECT_THAT(shot.at({-1, 0, 0}), isColor(magenta));
    EXPECT_THAT(shot.at({1, 0, 0}), isColor(green));
    EXPECT_THAT(shot.at({0, 0, 0}), isColor(black));
}

TEST(Shadows, FallWhereTheyShouldAndNowhereElse) {
    const vec3 position(-3, 4, 0);
    const vec3 blocker(-1, 1, 0);
    const vec3 direction = normalize(blocker - position);
    const vec3 shadow = blocker - direction / direction.y;
    for (const LightType type : {LightType::directional, LightType::point, LightType::spot}) {
        Set set = matteFloor(
            {{.type = type, .intensity = vec3(20), .position = position, .direction = direction, .outerCone = 1}});
        const Shot unshadowed = shoot(set, highCamera, {"none"}, {{"shadows.enabled", "false"}});
        EXPECT_LT(meanDifference(shoot(set, highCamera, {"none"}).image, unshadowed.image), 1e-4) << "acne";

        set.add(sphereMesh(0.5F), at(blocker.x, blocker.y, blocker.z), matte(white));
        const Shot shot = shoot(set, highCamera, {"none"});
        EXPECT_GT(unshadowed.at(shadow).r, 0.1F);
        EXPECT_THAT(shot.at(shadow), isColor(black));
        EXPECT_THAT(shot.at(shadow + vec3(0, 0, 1.3F)), isColor(unshadowed.at(shadow + vec3(0, 0, 1.3F))));
    }
}

TEST(Shadows, TwentyPointLightsAllKeepTheirsInASmallAtlas) {
    std::vector<Light> lights;
    float expected = 0;
    const vec3 open(3, 0, 0);
    for (int i = 0; i < 20; ++i) {
        const float turn = 2 * pi * static_cast<float>(i) / 20;
        lights.push_back({.intensity = vec3(pi), .position = {0.5F * std::cos(turn), 4, 0.5F * std::sin(turn)}});
        expected += lambertOnFloor(open, lights.back().position);
    }
    Set set = matteFloor(lights);
    set.add(boxMesh({1.6F, 0.1F, 1.6F}), at(0, 2, 0), matte(white));
    const Shot shot = shoot(set, highCamera, {"none"}, {{"shadows.atlas_size", "1024"}, {"shadows.tile_size", "512"}});
    EXPECT_THAT(shot.at({0, 0, 0.3F}), isColor(black, 0.001));
    EXPECT_THAT(shot.at(open), isColor(vec3(expected), 0.02));
}

TEST(Environment, IsCentredOnMinusZAndLightsWhatFacesIt) {
    auto map = std::make_shared<ImageF>(64, 32, 3);
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 64; ++x) {
            map->pixel(x, y)[0] = x >= 32 ? 1 : 0;  // Red toward +X.
            map->pixel(x, y)[1] = y < 16 ? 1 : 0;   // Green above.
        }
    }
    Set set;
    set.environment = {.map = map, .intensity = 0.5F};
    set.add(planeMesh(vec2(1)), at(0, -1, 0), matte(white));
    const Camera camera = lookingAt({0, 0, 0}, {0, 0, 4});
    const Shot shot = shoot(set, camera, {"none"});
    EXPECT_THAT(shot.at({1, 1, 0}), isColor(vec3(0.5, 0.5, 0)));
    EXPECT_THAT(shot.at({-1.5F, -1, 0}), isColor(black));
    EXPECT_THAT(shot.at({0, -1, 0}), isColor(vec3(0.25, 0.5, 0)));

    // A quarter turn counter-clockwise carries +X to -Z, behind the quad that now faces the camera.
    set.environment.rotation = pi / 2;
    set.add(quadMesh(vec2(0.5F)), mat4(1), matte(white));
    const Shot turnedShot = shoot(set, camera, {"none"});
    EXPECT_THAT(turnedShot.at({-1, 1, 0}), isColor(vec3(0.5, 0.5, 0)));
    EXPECT_THAT(turnedShot.at(vec3(0)), isColor(vec3(0, 0.25, 0)));
}

}  // namespace rl::studio
