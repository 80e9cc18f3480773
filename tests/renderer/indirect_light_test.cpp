#include "core/scene/ray_caster.hpp"
#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

const Overrides smallBake{{"radiosity.enabled", "true"}, {"radiosity.resolution", "16"}};

Overrides operator+(Overrides first, const Overrides& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// The cosine-weighted share of rays from a point on the floor that meet nothing within `radius`.
float openByRays(const RayCaster& caster, vec3 point, float radius) {
    int open = 0;
    for (int i = 0; i < 1024; ++i) {
        const float height2 = (static_cast<float>(i) + 0.5F) / 1024;
        const vec2 flat = std::sqrt(1 - height2) *
                          vec2(std::cos(2.39996F * static_cast<float>(i)), std::sin(2.39996F * static_cast<float>(i)));
        open += caster.cast(point + vec3(0, 1e-3F, 0), {flat.x, std::sqrt(height2), flat.y}, radius) ? 0 : 1;
    }
    return static_cast<float>(open) / 1024;
}

/// The form factor from a point to a square of half-width `half` that lies `height` straight above it.
float formFactorUnderSquare(float half, float height) {
    const float ratio = half / std::hypot(half, height);
    return 4 / pi * ratio * std::atan(ratio);
}

Material glowing(vec3 radiance, vec3 albedo = black) {
    Material material = matte(albedo);
    material.emissive = radiance;
    return material;
}

}  // namespace

TEST(AmbientOcclusion, FollowsRaysAndSparesDirectLight) {
    Set set(red);
    set.addFloor(matte(white));
    set.add(boxMesh({3, 2, 1}), at(0, 1, -0.5F), matte(white));
    set.lights = {{.type = LightType::directional, .intensity = pi * green, .castsShadow = false}};
    const Shot shot = shoot(set, lookingAt({0, 0, 0.5F}, {0.5F, 3, 4}), {"none"},
                            {{"ao.enabled", "true"}, {"ao.radius", "1"}, {"size", "320x240"}});
    const RayCaster caster(set);
    for (const float z : {0.08F, 0.3F, 0.6F, 1.5F}) {
        EXPECT_NEAR(shot.at({0, 0, z}).r, openByRays(caster, {0, 0, z}, 1), 0.06) << z;
        EXPECT_NEAR(shot.at({0, 0, z}).g, 1, 0.002) << z;
    }
    EXPECT_NEAR(shot.at({-1, 0, 1.8F}).r, 1, 0.002) << "an open floor";
}

TEST(Radiosity, AClosedRoomSumsItsBounces) {
    Set set(blue);
    const Material wall = glowing(vec3(0.25F), vec3(0.5F));
    set.addWalls({{-1, 0, -1}, {1, 2, 1}}, wall);
    set.addFloor(wall, 2);
    for (const int passes : {1, 2, 8}) {
        const Shot shot = shoot(set, lookingAt({0, 1, -1}, {0, 1, 0.9F}), {"none"},
                                smallBake + Overrides{{"radiosity.passes", std::to_string(passes)}});
        const float expected = 0.5F * (1 - std::pow(0.5F, static_cast<float>(passes + 1)));  // A geometric series.
        EXPECT_THAT(shot.around({0, 1, -1}, 20), isColor(vec3(expected), 0.004)) << passes;
    }
}

TEST(Radiosity, ALampLightsByItsFormFactorAndLooksTheSameInEveryMethod) {
    Set set;
    set.add(planeMesh(vec2(2)), mat4(1), matte(white));
    set.add(planeMesh(vec2(0.4F)), at(0, 1.5F, 0) * turned(180, {1, 0, 0}), glowing(vec3(20)));
    set.add(quadMesh(vec2(2)), at(0, 1, -1.2F), metal(0));
    set.probes = {{.position = {0, 1, -0.5F}}};
    const vec3 expected(20 * formFactorUnderSquare(0.2F, 1.5F));
    for (const std::string method : {"mirror", "baked-probe", "raytraced"}) {
        const Shot shot = shoot(set, lookingAt({0, 0, -1}, {0, 1.3F, 3}), {method},
                                smallBake + Overrides{{"radiosity.passes", "1"}, {"probe.parallax", "depth"}});
        EXPECT_THAT(shot.at(vec3(0)), isColor(expected, 0.012));
        EXPECT_THAT(shot.at({0, 0, -2.4F}), isColor(expected, 0.015)) << method;
    }
}

TEST(Radiosity, ColourBleedsOntoWhatStandsAndWhatMoves) {
    Set set;
    set.addFloor(matte(red), 40);
    set.lights = {{.type = LightType::directional, .intensity = vec3(pi), .castsShadow = false}};
    set.add(quadMesh(vec2(1)), at(-1, 0.7F, 0), matte(white));
    set.add(quadMesh(vec2(1)), at(1, 0.7F, 0), matte(white)).dynamic = true;
    // An upright face sees a floor of radiance 1 over half its hemisphere.
    const Shot shot = shoot(set, lookingAt({0, 0.7F, 0}, {0, 1, 4}), {"none"}, smallBake);
    EXPECT_THAT(shot.at({-1, 0.7F, 0}), isColor(0.48F * red, 0.025));
    EXPECT_THAT(shot.at({1, 0.7F, 0}), isColor(0.48F * red, 0.035));
}

TEST(Radiosity, ItsBakeIsFoundAgainByContentAndLeavesNoTrace) {
    std::map<std::string, ImageF> files;
    const BakeStore store{
        [&](const std::string& name) { return files.contains(name) ? std::optional(files[name]) : std::nullopt; },
        [&](const std::string& name, const ImageF& image) { files[name] = image; }};
    Set set(white);
    set.addFloor(matte(white), 2);
    const Camera camera = lookingAt({0, 0, 0}, {0, 2, 2});
    const auto floorWith = [&](const Overrides& first, const Overrides& then) {
        Renderer renderer(sharedDevice(), set);
        for (const Overrides& overrides : {first, then}) renderer.configure({"none"}, testSettings(overrides), store);
        return shoot(renderer, camera).at(vec3(0));
    };
    EXPECT_THAT(floorWith({}, smallBake), isColor(white));
    ASSERT_EQ(files.size(), 1);
    for (float& value : files.begin()->second.values) value *= 0.5F;
    EXPECT_THAT(floorWith({}, smallBake), isColor(0.5F * white));
    EXPECT_THAT(floorWith(smallBake, {}), isColor(white));
    set.environment.intensity = 0.75F;
    EXPECT_THAT(floorWith({}, smallBake), isColor(0.75F * white));
}

}  // namespace rl::studio
