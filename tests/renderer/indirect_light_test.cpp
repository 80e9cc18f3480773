#include <numeric>

#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

Overrides baked(const Overrides& more = {}) {
    Overrides all{{"radiosity.enabled", "true"}, {"radiosity.resolution", "40"}};
    all.insert(all.end(), more.begin(), more.end());
    return all;
}

/// The form factor from a point to a parallel rectangle that has one corner at `height` straight above it.
float formFactorUnderCorner(vec2 size, float height) {
    const auto term = [&](float a, float b) {
        return a / std::hypot(a, height) * std::atan(b / std::hypot(a, height));
    };
    return (term(size.x, size.y) + term(size.y, size.x)) / (2 * pi);
}

/// The same for a rectangle with its centre above the origin, from any point of the floor.
float formFactorUnderRectangle(vec2 size, float height, vec2 point) {
    const vec2 low = -0.5F * size - point;
    const vec2 high = 0.5F * size - point;
    return formFactorUnderCorner(high, height) + formFactorUnderCorner(low, height) -
           formFactorUnderCorner({low.x, high.y}, height) - formFactorUnderCorner({high.x, low.y}, height);
}

Material glowing(vec3 radiance, vec3 albedo = black) {
    Material material = matte(albedo);
    material.emissive = radiance;
    return material;
}

Material doubleSided(Material material) {
    material.doubleSided = true;
    return material;
}

void addCeilingLamp(Set& set, vec2 size, vec3 center, vec3 radiance) {
    set.add(planeMesh(size), at(center.x, center.y, center.z) * turned(180, {1, 0, 0}), glowing(radiance));
}

/// A closed room, 4 wide, with a lamp in its left half and a wall of no thickness through the middle.
Set dividedRoom(float wallDegrees) {
    Set set(white);
    set.addWalls({{-2, 0, -1}, {2, 2, 1}}, matte(vec3(0.7F)));
    set.add(planeMesh({4, 2}), mat4(1), matte(vec3(0.7F)));
    set.add(quadMesh({3, 2.2F}), at(0, 1, 0) * turned(90 + wallDegrees, {0, 1, 0}), doubleSided(matte(vec3(0.7F))));
    addCeilingLamp(set, vec2(0.5F), {-1.2F, 1.9F, 0}, vec3(30));
    return set;
}

}  // namespace

TEST(Furnace, GlassNeitherAddsNorTakesLightAndAPartMetalMixesItsParts) {
    const auto seen = [](const Material& material, float height) {
        Set set(white);
        set.addFloor(material);
        return shoot(set, lookingAt(vec3(0), {0, height, 3}), {"none"}).at(vec3(0)).g;
    };
    EXPECT_NEAR(seen({.roughness = 0, .transmission = 1}, 0.5F), 1, 0.01);
    const auto withMetal = [&](float metallic) {
        return seen({.baseColor = {0.8F, 0.8F, 0.8F, 1}, .metallic = metallic}, 3);
    };
    EXPECT_NEAR(withMetal(0.5F), (withMetal(0) + withMetal(1)) / 2, 0.005);
}

TEST(Radiosity, AClosedRoomSumsItsBounces) {
    Set set(blue);
    const Material wall = glowing(vec3(0.125F), vec3(0.75F));
    set.addWalls({{-1, 0, -1}, {1, 2, 1}}, wall);
    set.addFloor(wall, 2);
    for (const int passes : {1, 2, 24}) {
        const Shot shot = shoot(set, lookingAt({0, 1, -1}, {0, 1, 0.9F}, 1.4F), {"none"},
                                baked({{"radiosity.passes", std::to_string(passes)}, {"radiosity.resolution", "20"}}));
        const vec3 expected(0.5F * (1 - std::pow(0.75F, static_cast<float>(passes + 1))));  // A geometric series.
        EXPECT_THAT(shot.around({0, 1, -1}, 20), isColor(expected, 0.004)) << passes;
        EXPECT_THAT(shot.around({1, 0, -1}, 2), isColor(expected, 0.015)) << "in a corner, after " << passes;
    }
}

TEST(Radiosity, ARectangleLightsByItsFormFactorAtAnyScale) {
    const vec2 size(1.2F, 0.3F);
    for (const float unit : {1.0F, 1000.0F, 0.001F}) {
        Set set;
        set.addFloor(matte(white), 4 * unit);
        addCeilingLamp(set, unit * size, {0, unit, 0}, vec3(8));
        const Shot shot = shoot(set, lookingAt(vec3(0), unit * vec3(0, 3, 4), 0.6F), {"none"}, baked());
        for (const vec2 point : {vec2(0), vec2(0.7F, 0.2F), vec2(-1.3F, 0.9F)}) {
            const float expected = 8 * formFactorUnderRectangle(size, 1, point);
            EXPECT_NEAR(shot.at(unit * vec3(point.x, 0, point.y)).g, expected, 0.05F * expected)
                << unit << " " << point.x;
        }
    }
}

TEST(Radiosity, ARoofHidesItsFormFactorOfTheSkyButGlassDoesNot) {
    Set set(white);
    set.addFloor(matte(white), 4);
    set.add(planeMesh(vec2(1)), at(0, 0.5F, 0), doubleSided(matte(black)));
    const Camera camera = lookingAt(vec3(0), {0, 1, 3}, 0.5F);
    EXPECT_NEAR(shoot(set, camera, {"none"}, baked()).at(vec3(0)).g,
                1 - formFactorUnderRectangle(vec2(1), 0.5F, vec2(0)), 0.02);
    set.materials.back() = {.roughness = 0, .specular = 0, .transmission = 1, .doubleSided = true};
    EXPECT_NEAR(shoot(set, camera, {"none"}, baked()).at(vec3(0)).g, 1, 0.02);
}

TEST(Radiosity, ASmallLampLooksTheSameInEveryMethod) {
    Set set;
    set.add(planeMesh(vec2(2)), mat4(1), matte(white));
    addCeilingLamp(set, vec2(0.02F), {0, 1.5F, 0}, vec3(8000));
    set.add(quadMesh(vec2(2)), at(0, 1, -1.2F), metal(0));
    set.probes = {{.position = {0, 1, -0.5F}}};
    const vec3 expected(8000 * formFactorUnderRectangle(vec2(0.02F), 1.5F, vec2(0)));
    for (const std::string method : {"mirror", "baked-probe", "raytraced"}) {
        const Shot shot = shoot(set, lookingAt({0, 0, -1}, {0, 1.3F, 3}), {method},
                                baked({{"radiosity.passes", "1"}, {"probe.parallax", "depth"}}));
        EXPECT_THAT(shot.at(vec3(0)), isColor(expected, 0.012));
        EXPECT_THAT(shot.at({0, 0, -2.4F}), isColor(expected, 0.015)) << method;
    }
}

TEST(Radiosity, AMirrorPassesAWindowsLightOn) {
    // The floor sees a window that faces away from it only as an image, 2 above it.
    Set set;
    set.addFloor(matte(vec3(0.1F)), 3);
    set.add(planeMesh(vec2(2)), at(0, 0.2F, 0), glowing(vec3(10)));
    set.add(planeMesh(vec2(6)), at(0, 1.1F, 0) * turned(180, {1, 0, 0}), metal(0));
    const Shot shot = shoot(set, lookingAt(vec3(0), {0, 0.15F, 0.2F}), {"none"}, baked({{"radiosity.passes", "1"}}));
    // A tenth of the rays are scattered instead, and those bring light only from the second pass on.
    const float expected = 0.9F * formFactorUnderRectangle(vec2(2), 2, vec2(0));
    EXPECT_NEAR(shot.at(vec3(0)).g, expected, 0.1F * expected);
}

TEST(Radiosity, NoLightLeaksThroughAThinWall) {
    for (const float degrees : {0.0F, 12.0F, 40.0F}) {
        Set set = dividedRoom(degrees);
        set.add(sphereMesh(0.1F), at(0.16F, 0.3F, 0), matte(white)).dynamic = degrees == 0;
        const Shot dark = shoot(set, lookingAt({0, 1, 0}, {1.95F, 1, 0}, 1.5F), {"none"}, baked({{"msaa", "4"}}));
        EXPECT_LT(std::accumulate(dark.image.values.begin(), dark.image.values.end(), 0.0) /
                      static_cast<double>(dark.image.values.size()),
                  1e-4)
            << degrees;
        // Nor does darkness leak the other way.
        const Shot lit = shoot(set, lookingAt({0, 0, 0}, {-0.6F, 1, 0}), {"none"}, baked());
        EXPECT_GT(lit.at({-0.02F, 0, 0}).g, 0.75F * lit.at({-0.25F, 0, 0}).g) << degrees;
    }
}

TEST(Radiosity, ItFollowsNormalMaps) {
    const auto floorTiltedBy = [](float sine) {
        Material bumpy = matte(white);
        const vec3 normal(sine, 0, std::sqrt(1 - sine * sine));
        bumpy.texture(Slot::normal) = textureOf(2, [&](int, int) { return vec4(127.5F * normal + 128.0F, 255); });
        Set set;
        set.addFloor(bumpy, 2);
        addCeilingLamp(set, vec2(0.1F), {2, 2, 0}, vec3(2500));
        return shoot(set, lookingAt(vec3(0), {0, 2, 2}), {"none"}, baked()).at(vec3(0)).g;
    };
    // The lamp stands 45 degrees from the normal, which turns by 11.5 degrees toward it or away.
    const float flat = floorTiltedBy(0);
    EXPECT_NEAR(floorTiltedBy(0.2F) / flat, std::cos(pi / 4 - std::asin(0.2F)) / std::cos(pi / 4), 0.035);
    EXPECT_NEAR(floorTiltedBy(-0.2F) / flat, std::cos(pi / 4 + std::asin(0.2F)) / std::cos(pi / 4), 0.035);
}

TEST(Radiosity, TheSunOfAnEnvironmentMapCastsAShadow) {
    auto map = std::make_shared<ImageF>(256, 128, 3, 0.1F);
    std::fill_n(map->pixel(192, 32), 3, 8000.0F);  // Toward +X, 45 degrees up.
    Set set;
    set.environment.map = map;
    set.addFloor(matte(white), 6);
    set.add(planeMesh(vec2(1)), at(1, 1, 0), doubleSided(matte(black)));
    const Shot shot = shoot(set, lookingAt(vec3(0), {0, 4, 3}), {"none"}, baked());
    const float fromZenith = 32.5F * pi / 128;
    const float sun = 8000 * (pi / 128) * (pi / 128) * std::sin(fromZenith) * std::cos(fromZenith) / pi;
    EXPECT_NEAR(shot.at({-1.5F, 0, 0}).g, sun + 0.1F, 0.05F * sun);
    EXPECT_NEAR(shot.at(vec3(0)).g, 0.09F, 0.02);
}

TEST(Radiosity, ColourBleedsOntoWhatStandsAndWhatMoves) {
    Set set;
    set.addFloor(matte(red), 40);
    set.lights = {{.type = LightType::directional, .intensity = vec3(pi), .castsShadow = false}};
    set.add(quadMesh(vec2(1)), at(-1, 0.7F, 0), matte(white));
    set.add(quadMesh(vec2(1)), at(1, 0.7F, 0), matte(white)).dynamic = true;
    // An upright face sees a floor of radiance 1 over half its hemisphere.
    const Shot shot = shoot(set, lookingAt({0, 0.7F, 0}, {0, 1, 4}), {"none"}, baked());
    EXPECT_THAT(shot.at({-1, 0.7F, 0}), isColor(0.48F * red, 0.025));
    EXPECT_THAT(shot.at({1, 0.7F, 0}), isColor(0.48F * red, 0.035));
}

TEST(Radiosity, AMovingObjectTakesTheLightOfWhereItIs) {
    Set set = dividedRoom(0);
    set.add(quadMesh(vec2(0.2F)), at(-1, 1, 0.3F), matte(white));
    set.add(quadMesh(vec2(0.2F)), at(1, 1, 0.3F), matte(white)).dynamic = true;
    Renderer renderer(sharedDevice(), set);
    renderer.configure({"none"}, testSettings(baked()));
    const auto seenAt = [&](vec3 point) {
        return shoot(renderer, lookingAt(point, point + vec3(0, 0, 0.5F))).at(point).g;
    };
    const float standing = seenAt({-1, 1, 0.3F});
    EXPECT_LT(seenAt({1, 1, 0.3F}), 1e-3);
    set.objects.back().transform = at(-1, 1, 0.31F);
    renderer.pose(set);
    EXPECT_NEAR(seenAt({-1, 1, 0.31F}), standing, 0.15F * standing);
}

TEST(Radiosity, NothingIsBakedWhereNothingIsDiffuse) {
    Set set(white);
    set.addFloor(metal(0.2F));
    set.add(boxMesh(vec3(1)), at(0, 0.5F, 0), unlit(red));
    int saved = 0;
    Renderer renderer(sharedDevice(), set);
    renderer.configure({"none"}, testSettings(baked()), {.save = [&](const std::string&, const ImageF&) { ++saved; }});
    EXPECT_EQ(saved, 0);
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
    EXPECT_THAT(floorWith({}, baked()), isColor(white));
    ASSERT_EQ(files.size(), 1);
    for (float& value : files.begin()->second.values) value *= 0.5F;
    EXPECT_THAT(floorWith({}, baked()), isColor(0.5F * white));
    EXPECT_THAT(floorWith(baked(), {}), isColor(white));
    set.environment.intensity = 0.75F;
    EXPECT_THAT(floorWith({}, baked()), isColor(0.75F * white));
}

}  // namespace rl::studio
