#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

const Methods pathtraced{"pathtraced"};

Material lampOf(vec3 radiance) {
    Material material = matte(black);
    material.emissive = radiance;
    return material;
}

mat4 facingDown(float x, float y, float z) { return at(x, y, z) * turned(180, {1, 0, 0}); }

/// The form factor from a point to a parallel rectangle with one corner straight above it.
float cornerFormFactor(vec2 size, float height) {
    const vec2 slope = size / height;
    const vec2 root = sqrt(1.0F + slope * slope);
    return (slope.x / root.x * std::atan(slope.y / root.x) + slope.y / root.y * std::atan(slope.x / root.y)) / (2 * pi);
}

vec3 meanOfShot(const Shot& shot) {
    vec3 sum(0);
    for (int y = 0; y < shot.image.height; ++y) {
        for (int x = 0; x < shot.image.width; ++x) sum += shot.pixel({x, y});
    }
    return sum / static_cast<float>(shot.image.width * shot.image.height);
}

/// A small picture of a tiny patch around the origin, so that every pixel estimates the same radiance.
Shot shootOrigin(const Scene& scene, Overrides overrides = {}, vec3 eye = {0.1F, 0.3F, 0.2F}) {
    overrides.insert(overrides.begin(), {{"size", "24x24"}, {"pathtraced.paths", "8"}});
    Renderer renderer(sharedDevice(), scene);
    renderer.configure(pathtraced, testSettings(overrides));
    return shoot(renderer, lookingAt(vec3(0), eye, 0.002F));
}

/// The largest distance of a pixel from a value, as a share of it.
float worstNoise(const Shot& shot, float expected) {
    const auto [least, most] = std::ranges::minmax(shot.image.values);
    return std::max(most - expected, expected - least) / expected;
}

}  // namespace

TEST(Pathtraced, AClosedFurnaceSumsEveryBounce) {
    Material glowing = matte({0.2F, 0.5F, 0.8F});
    glowing.emissive = white;
    Set set(magenta);
    set.addWalls({{-1, 0, -1}, {1, 2, 1}}, glowing);
    set.addFloor(glowing, 2);
    EXPECT_THAT(meanOfShot(shootOrigin(set)) / vec3(1.25F, 2, 5), isColor(white, 0.02));
    EXPECT_THAT(meanOfShot(shootOrigin(set, {{"pathtraced.bounces", "1"}})), isColor(vec3(1.2F, 1.5F, 1.8F), 0.01));
}

TEST(Pathtraced, SurfacesThatAbsorbNothingVanishUnderAnEvenSky) {
    const Material glass{.roughness = 0, .transmission = 1, .doubleSided = true};
    Material veil = matte(white);
    veil.baseColor.a = 0.5F;
    veil.alphaMode = AlphaMode::blend;
    for (const Material& material : {matte(white), plastic(white, 0.3F), metal(0), glass, veil}) {
        Set set(vec3(0.5F));
        set.addFloor(material);
        EXPECT_THAT(meanOfShot(shootOrigin(set, {}, {1, 0.4F, 0})), isColor(vec3(0.5F), 0.005));
    }
}

TEST(Pathtraced, AHalfMetalIsTheMeanOfAMetalAndADielectric) {
    const auto radianceWith = [](float metallic) {
        Set set(white);
        set.addFloor({.baseColor = {0.8F, 0.6F, 0.4F, 1}, .metallic = metallic, .roughness = 0.3F});
        return meanOfShot(shootOrigin(set));
    };
    EXPECT_THAT(radianceWith(0.5F), isColor((radianceWith(0) + radianceWith(1)) / 2.0F));
}

TEST(Pathtraced, ARectangleLightGivesItsFormFactorHoweverSmallItIs) {
    for (const vec2 size : {vec2(3, 2), vec2(0.02F, 0.01F)}) {
        Set set;
        set.addFloor(matte(white));
        set.add(planeMesh(size), facingDown(size.x / 2, 1, size.y / 2), lampOf(vec3(1 / cornerFormFactor(size, 1))));
        const Shot shot = shootOrigin(set);
        EXPECT_THAT(meanOfShot(shot), isColor(white, 0.01));
        if (size.x < 1) {
            EXPECT_LT(worstNoise(shot, 1), 0.01F);
        }
    }
}

TEST(Pathtraced, ManyLampsAddUpAndOneThatFacesAwayGivesNothing) {
    Set set;
    set.addFloor(matte(white));
    const vec2 size(0.5F, 0.25F);
    const vec3 radiance = white / cornerFormFactor(size, 1);
    set.add(planeMesh(size), facingDown(0.25F, 1, 0.125F), lampOf(red * radiance));
    set.add(planeMesh(size), facingDown(-0.25F, 1, 0.125F), lampOf(0.5F * green * radiance));
    set.add(planeMesh(size), at(0.25F, 1, -0.125F), lampOf(radiance));
    // A ball's form factor is the squared sine of its half angle, times the cosine toward it.
    set.add(sphereMesh(0.2F), at(-1.2F, 1.6F, 0) * turned(20, {1, 0, 0}), lampOf(blue * 0.25F / (0.01F * 0.8F)));
    EXPECT_THAT(meanOfShot(shootOrigin(set, {{"pathtraced.paths", "16"}})), isColor(vec3(1, 0.5F, 0.25F), 0.015));
}

TEST(Pathtraced, ATexturedLampShinesOnlyWhereItsTextureDoes) {
    Material half = lampOf(vec3(1 / cornerFormFactor({1, 1}, 1)));
    half.texture(Slot::emissive) = textureOf(2, [](int x, int) { return x == 0 ? vec4(255, 0, 0, 255) : vec4(255); });
    half.texture(Slot::emissive).nearest = true;
    Set set;
    set.addFloor(matte(white));
    set.add(planeMesh({2, 1}), facingDown(0, 1, 0.5F), half);
    EXPECT_THAT(meanOfShot(shootOrigin(set)), isColor(vec3(2, 1, 1), 0.02));
}

TEST(Pathtraced, TheSkyIsFoundThroughASmallWindow) {
    const float window = 4 * cornerFormFactor({0.2F, 0.2F}, 2);
    Set set(vec3(1 / window));
    Material wall = matte(black);
    wall.doubleSided = true;
    set.addFloor(matte(white), 4);
    set.addWalls({{-2, 0, -2}, {2, 2, 2}}, wall);
    set.objects.pop_back();
    for (const float quarter : {0.0F, 90.0F, 180.0F, 270.0F})
        set.add(planeMesh({2.2F, 1.8F}), turned(quarter, {0, 1, 0}) * facingDown(0.9F, 2, 1.1F), wall);
    const Shot shot = shootOrigin(set, {{"pathtraced.paths", "32"}});
    EXPECT_THAT(meanOfShot(shot), isColor(white, 0.03));
    // By the cosine alone, two thirds of the pixels would find no light.
    EXPECT_LT(shot.count(black), 24 * 24 / 20);
}

TEST(Pathtraced, TheSunOfAnEnvironmentMapLightsWithoutNoiseAndCastsAShadow) {
    auto map = std::make_shared<ImageF>(256, 128, 3);
    const float fromZenith = 30.5F * pi / 128;
    const float solidAngle = std::sin(fromZenith) * (pi / 128) * (pi / 128);
    std::fill_n(map->pixel(64, 30), 3, pi / (solidAngle * std::cos(fromZenith)));
    Set set;
    set.environment.map = map;
    set.addFloor(matte(white));
    const Shot lit = shootOrigin(set, {{"pathtraced.paths", "32"}});
    EXPECT_THAT(meanOfShot(lit), isColor(white, 0.03));
    EXPECT_LT(worstNoise(lit, 1), 0.4F);
    set.add(sphereMesh(0.3F), at(-std::sin(fromZenith), std::cos(fromZenith), 0), matte(black));
    EXPECT_THAT(meanOfShot(shootOrigin(set)), isColor(black, 1e-4));
}

TEST(Raytraced, FindsSmallBrightLightsInARoughFloorWithoutFirefliesAsThePathTracerDoes) {
    Set lamp;
    lamp.add(planeMesh(vec2(0.02F)), facingDown(-0.3F, 1, -0.7F), lampOf(vec3(10000)));
    Set sun;
    auto map = std::make_shared<ImageF>(256, 128, 3, 0.1F);
    std::fill_n(map->pixel(110, 26), 3, 5000);
    sun.environment.map = map;
    for (Set set : {lamp, sun}) {
        set.addFloor(metal(0.5F));
        const vec3 truth = meanOfShot(shootOrigin(set, {{"pathtraced.paths", "32"}}));
        const Shot shot = shoot(set, lookingAt(vec3(0), {0.1F, 0.3F, 0.2F}, 0.002F), {"raytraced"},
                                {{"size", "24x24"}, {"reflections.rays", "32"}, {"radiosity.enabled", "false"}});
        EXPECT_GT(truth.r, 1);
        EXPECT_THAT(meanOfShot(shot) / truth, isColor(white, 0.02));
        EXPECT_LT(worstNoise(shot, truth.r), 0.5F);  // Without aiming, most pixels would miss the light altogether.
    }
}

TEST(Raytraced, EachRayOfARoughDielectricHasItsOwnFresnelFactor) {
    // At a grazing view the lobe's mean factor is several times that of the rays which rise to the panel.
    const vec3 eye(0, 0.08F, 0.4F);
    for (const Material& panel : {unlit(white), lampOf(white)}) {
        Set set;
        set.addFloor(plastic(black, 0.5F));
        set.add(planeMesh(vec2(2)), facingDown(0, 1, -0.3F), panel);
        const vec3 truth = meanOfShot(shootOrigin(set, {{"pathtraced.paths", "64"}}, eye));
        const Shot shot =
            shoot(set, lookingAt(vec3(0), eye, 0.002F), {"raytraced"}, {{"size", "24x24"}, {"reflections.rays", "32"}});
        EXPECT_THAT(meanOfShot(shot) / truth, isColor(white, 0.05));
    }
}

TEST(Pathtraced, PunctualLightsAreShadowedByCastersAndDimmedByVeils) {
    Set set;
    set.addFloor(matte(white));
    set.lights = {{.intensity = 4 * pi * red, .position = {0, 2, 0}},
                  {.type = LightType::directional, .intensity = pi * green / 0.8F, .direction = {0.6F, -0.8F, 0}},
                  {.intensity = 9 * pi * blue, .position = {0, 3, 0}, .castsShadow = false}};
    EXPECT_THAT(meanOfShot(shootOrigin(set)), isColor(white));

    Object& lid = set.add(planeMesh(vec2(0.2F)), at(0, 1, 0), matte(black));
    EXPECT_THAT(meanOfShot(shootOrigin(set)), isColor(green + blue));
    set.materials.back().alphaMode = AlphaMode::blend;
    set.materials.back().baseColor.a = 0.75F;
    EXPECT_THAT(meanOfShot(shootOrigin(set)), isColor(vec3(0.25F, 1, 1)));
    lid.castsShadow = false;
    EXPECT_THAT(meanOfShot(shootOrigin(set)), isColor(white));
}

TEST(Pathtraced, FollowsAMovingLamp) {
    Set set;
    set.addFloor(matte(white));
    set.add(planeMesh(vec2(2)), facingDown(50, 1, 0), lampOf(vec3(0.25F / cornerFormFactor({1, 1}, 1)))).dynamic = true;
    Renderer renderer(sharedDevice(), set);
    renderer.configure(pathtraced, testSettings({{"size", "24x24"}}));
    const Camera camera = lookingAt(vec3(0), {0.1F, 0.3F, 0.2F}, 0.002F);
    EXPECT_THAT(meanOfShot(shoot(renderer, camera)), isColor(black));
    set.objects.back().transform = facingDown(0, 1, 0);
    renderer.pose(set);
    EXPECT_THAT(meanOfShot(shoot(renderer, camera)), isColor(white, 0.02));
}

TEST(Pathtraced, ShowsWhatTheRasteriserDoesInAPictureOfSeveralBands) {
    Set set(blue);
    set.addFloor(metal(0), 4);
    set.add(boxMesh(vec3(1)), at(0.5F, 0.8F, 0), unlit(red));
    const Camera camera = lookingAt({0, 0.3F, 0}, {1, 2, 4});
    const Overrides large{{"size", "500x301"}, {"pathtraced.paths", "1"}};
    EXPECT_LT(
        meanDifference(shoot(set, camera, pathtraced, large).image, shoot(set, camera, {"raytraced"}, large).image),
        0.002);
}

TEST(Pathtraced, AnswersTheRaysThatEarlierMethodsLeave) {
    Set set;
    set.addFloor(metal(0));
    set.add(quadMesh({2, 2}), at(0, 4, -4), lampOf(green));
    const Camera camera = lookingAt({0, 0, -0.8F}, {0, 1, 0}, 0.5F);
    EXPECT_THAT(shoot(set, camera, {"ssr", "pathtraced"}, {{"size", "48x36"}}).inFloor({0, 4, -4}), isColor(green));
}

TEST(Pathtraced, GivesAovsAndCountsItsRaysAndBakesNothing) {
    Set set(white);
    set.addFloor(matte(vec3(0.5F)));
    const Camera camera = lookingAt(vec3(0), {0, 2, 0.01F});
    Renderer renderer(sharedDevice(), set);
    renderer.configure(pathtraced,
                       testSettings({{"size", "16x16"}, {"pathtraced.paths", "3"}, {"radiosity.enabled", "true"}}));
    renderer.render(camera);
    for (const PassTime& time : renderer.takeSetupTimes())
        EXPECT_THAT(time.name, testing::Not(testing::HasSubstr("radiosity")));
    EXPECT_NEAR(renderer.inspect(camera, {.aovs = {"depth"}}).aovs.at("depth").values.pixel(8, 8)[0], 2, 0.01);
    const FrameWork work = renderer.countWork(camera);
    const auto trace = std::ranges::find(work, "pathtraced/trace", &PassWork::name);
    ASSERT_NE(trace, work.end());
    EXPECT_EQ(trace->work.rays, 3 * 2 * 16 * 16);  // To the floor, and on to the sky.
}

}  // namespace rl::studio
