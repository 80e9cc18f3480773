#include "core/reflections/probe/placement.hpp"
#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

const Box room{{-3, 0, -3}, {3, 3, 3}};

/// A chrome ball that faces a moving red one, behind the camera.
Set ballInRoom() {
    Set set;
    set.addWalls(room, unlit(blue));
    set.addFloor(unlit(blue), 6);
    set.add(sphereMesh(0.3F), at(0, 1.5F, -1), metal(0));
    set.add(sphereMesh(0.6F), at(0, 1.5F, 2.3F), unlit(red)).dynamic = true;
    return set;
}

const Camera ballCamera = lookingAt({0, 1.5F, -1}, {0, 1.5F, 0.5F});
const vec3 ballFront(0, 1.5F, -0.7F);

/// A red and a blue room, side by side on one mirror floor.
Set twoRooms() {
    Set set;
    set.addWalls({{-4.1F, 0, -2}, {-0.1F, 2, 2}}, unlit(red));
    set.addWalls({{0.1F, 0, -2}, {4.1F, 2, 2}}, unlit(blue));
    set.add(planeMesh({8.2F, 4}), mat4(1), metal(0));
    return set;
}

}  // namespace

TEST(Probes, OnlyRealtimeOnesShowWhatMoves) {
    for (const std::string parallax : {"none", "box", "depth"}) {
        Set set = ballInRoom();
        set.probes = {{.position = {0, 1.5F, 0}}};
        EXPECT_EQ(shoot(set, ballCamera, {"baked-probe"}, {{"probe.parallax", parallax}}).count(red), 0) << parallax;

        Renderer renderer(sharedDevice(), set);
        renderer.configure({"realtime-probe"}, testSettings({{"probe.parallax", parallax}}));
        EXPECT_THAT(shoot(renderer, ballCamera).at(ballFront), isColor(red)) << parallax;
        set.objects.back().transform = at(2, 1.5F, 2);
        renderer.pose(set);
        EXPECT_THAT(shoot(renderer, ballCamera).at(ballFront), isColor(blue)) << parallax;
    }
}

TEST(Probes, ABakeHoldsNoShadowOfWhatMoves) {
    Set set = ballInRoom();
    for (Material& material : set.materials) material = material.unlit ? matte(white) : material;
    set.lights = {{.intensity = vec3(5), .position = {0, 1.5F, 1}}};
    Set without = set;
    without.objects.pop_back();
    EXPECT_THAT(shoot(set, ballCamera, {"baked-probe"}).at(ballFront),
                isColor(shoot(without, ballCamera, {"baked-probe"}).at(ballFront)));
}

TEST(Probes, OneFaceAFrameCatchesUpInSix) {
    Set set = ballInRoom();
    set.probes = {{.position = {0, 1.5F, 0}}};
    Renderer renderer(sharedDevice(), set);
    renderer.configure({"realtime-probe"}, testSettings({{"probe.refresh", "one-face"}}));
    EXPECT_THAT(shoot(renderer, ballCamera).at(ballFront), isColor(red));
    set.objects.back().transform = at(2, 1.5F, 2);
    renderer.pose(set);
    for (int face = 0; face < 6; ++face) {
        EXPECT_THAT(shoot(renderer, ballCamera).at(ballFront), isColor(face < 4 ? red : blue))
            << "+Z is face 4, not " << face;
    }
}

TEST(Probes, BoxProjectionPutsAWallWhereItIs) {
    Set set;
    set.addWalls(room, unlit(blue));
    set.addFloor(metal(0), 6);
    set.add(quadMesh(vec2(0.7F)), at(1.5F, 1, -2.99F), unlit(red));
    const Camera camera = lookingAt({0, 0, -2}, {-1, 1.5F, 2.5F});
    EXPECT_THAT(shoot(set, camera, {"baked-probe"}).inFloor({1.5F, 1, -3}), isColor(red));
    EXPECT_THAT(shoot(set, camera, {"baked-probe"}, {{"probe.parallax", "none"}}).inFloor({1.5F, 1, -3}),
                isColor(blue));
}

TEST(Probes, ARayThatOneCannotFollowPassesToTheNext) {
    Set set;
    set.addWalls(room, unlit(blue));
    set.addFloor(metal(0), 6);
    Mesh table = boxMesh({2, 0.1F, 2});
    for (const vec3 normal : table.normals) table.colors.emplace_back(normal.y < 0 ? green : red, 1);
    set.add(table, at(0, 1, -1), unlit(white));
    const auto underside = [&] {
        return shoot(set, lookingAt({0, 0, -1}, {0, 2, 2.9F}), {"baked-probe"}, {{"probe.parallax", "depth"}})
            .inFloor({0, 0.95F, -1});
    };
    EXPECT_THAT(underside(), isColor(green)) << "placed automatically";
    set.probes = {{.position = {0, 2.5F, 0}}};
    EXPECT_THAT(underside(), testing::Not(isColor(green)));
    set.probes.push_back({.position = {0, 0.4F, 0}});
    EXPECT_THAT(underside(), isColor(green));
}

TEST(Probes, EachRoomGetsOneAndNoneLeaks) {
    const Set set = twoRooms();
    const std::vector<Probe> probes = chooseProbes(set, testSettings()).probes;
    ASSERT_EQ(probes.size(), 2);
    EXPECT_THAT(probes[0].box.size(), isColor(vec3(4, 2, 4)));
    for (const std::string parallax : {"none", "box", "depth"}) {
        for (const float side : {-1.0F, 1.0F}) {
            const Shot shot = shoot(set, lookingAt({side * 0.5F, 0, 0}, {side * 3, 1.5F, 1}), {"baked-probe"},
                                    {{"probe.parallax", parallax}});
            EXPECT_THAT(shot.at({side * 0.25F, 0, 0}), isColor(side < 0 ? red : blue)) << parallax;
            EXPECT_GT(shot.count(side < 0 ? red : blue), 0.999 * 160 * 120) << parallax;
        }
    }
}

TEST(Probes, OneInsideABallIsFittedToTheRoom) {
    Set set = ballInRoom();
    set.probes = {{.position = {0, 1.5F, -1}}};
    EXPECT_THAT(chooseProbes(set, {}).probes[0].box.size(), isColor(room.size()));
}

TEST(Probes, ABoxTurnsWithItsRoom) {
    Set straight;
    straight.addWalls({{-2, 0, -4}, {2, 3, 4}}, unlit(blue));
    straight.add(planeMesh({4, 8}), mat4(1), metal(0));
    straight.add(quadMesh(vec2(0.7F)), at(1, 1, -3.99F), unlit(red));
    const Camera camera = lookingAt({0, 0, -2}, {-1, 1.5F, 3.5F});
    const ImageF expected = shoot(straight, camera, {"raytraced"}).image;
    for (const float degrees : {30.0F, -65.0F}) {
        const mat4 turn = at(5, 0, 1) * turned(degrees, {0, 1, 0});
        Set set = straight;
        for (Object& object : set.objects) object.transform = turn * object.transform;
        const auto errorOf = [&] {
            return meanDifference(shoot(set, {.transform = turn * camera.transform}, {"baked-probe"}).image, expected);
        };
        EXPECT_LT(errorOf(), 1e-3) << "fitted, at " << degrees;
        set.probes = {{{5.5F, 1, 1}, {{3, 0, -3}, {7, 3, 5}}, glm::radians(degrees)}};
        EXPECT_LT(errorOf(), 1e-3) << "given, at " << degrees;
    }
}

TEST(Probes, AStreetGetsOneBetweenItsHouses) {
    Set set;
    set.add(planeMesh({10, 40}), mat4(1), plastic(black, 0.1F));
    for (const float side : {-5.5F, 5.5F}) set.add(boxMesh({1, 8, 40}), at(side, 4, 0), matte(white));
    const Probe probe = chooseProbes(set, {}).probes.at(0);
    EXPECT_TRUE((Box{{-5, 0, -20}, {5, 8, 20}}.contains(probe.position))) << probe.position.y;
    EXPECT_NEAR(probe.box.size().x, 10, 0.01);
}

TEST(Probes, ASmallHollowInAnOpenSceneDoesNotTakeTheFirst) {
    Set set;
    set.addFloor(metal(0));
    const Box cabin{{-1.5F, 0, -1.5F}, {1.5F, 2, 1.5F}};
    set.addWalls(cabin, {.roughness = 0.2F, .doubleSided = true});
    EXPECT_FALSE(cabin.contains(chooseProbes(set, {}).probes.at(0).position));
}

TEST(Probes, EachArmOfAnLShapedRoomIsInABox) {
    Set set;
    set.add(planeMesh(vec2(12)), at(6, 0, 6), metal(0));
    set.addWalls({{0, 0, 0}, {12, 3, 12}}, unlit(blue));
    set.add(boxMesh({9, 3, 9}), at(7.5F, 1.5F, 7.5F), unlit(red));
    const std::vector<Probe> probes = chooseProbes(set, testSettings()).probes;
    for (const vec3 end : {vec3(11, 1, 1.5F), vec3(1.5F, 1, 11)}) {
        const auto fitsArm = [&](const Probe& probe) {
            return probe.boxContains(end) && !probe.boxContains({7, 1, 7});
        };
        EXPECT_TRUE(std::ranges::any_of(probes, fitsArm)) << end.x;
    }
}

TEST(Probes, RealtimeOnesEqualBakedOnesOnAStillScene) {
    Set set = showroom();
    set.objects.back().dynamic = false;
    Renderer renderer(sharedDevice(), set);
    for (const std::string parallax : {"box", "depth"}) {
        const auto pictureOf = [&](const std::string& method) {
            renderer.configure({method}, testSettings({{"probe.parallax", parallax}, {"probe.resolution", "32"}}));
            return shoot(renderer, set.cameras[0]).image;
        };
        EXPECT_LT(meanDifference(pictureOf("baked-probe"), pictureOf("realtime-probe")), 1e-4) << parallax;
    }
}

TEST(Probes, ABrightCeilingDoesNotShineOnAFloorThatIsShadedFromIt) {
    Set set;
    set.addWalls(room, unlit(black));
    set.add(planeMesh(vec2(5)), at(0, 2.9F, 0) * turned(180, {1, 0, 0}), unlit(white));
    set.addFloor({.baseColor = {0.9F, 0.9F, 0.9F, 1}, .metallic = 0.9F, .roughness = 0.4F}, 6);
    set.add(boxMesh({3, 0.1F, 3}), at(1.5F, 0.5F, -1.5F), unlit(black));
    set.probes = {{.position = {-1, 1.5F, 1}}};
    const auto shadeWith = [&](const std::string& normalise) {
        const Overrides overrides{{"radiosity.enabled", "true"},
                                  {"radiosity.resolution", "24"},
                                  {"radiosity.rays", "32"},
                                  {"probe.resolution", "32"},
                                  {"probe.normalise", normalise}};
        return shoot(set, lookingAt({1.5F, 0, -1}, {1.5F, 0.4F, -0.6F}), {"baked-probe"}, overrides)
            .at({1.5F, 0, -1.2F})
            .r;
    };
    EXPECT_GT(shadeWith("false"), 0.05);
    EXPECT_LT(shadeWith("true"), 0.2 * shadeWith("false"));
}

TEST(Probes, BareMetalHasNoBakedLightAndIsNotDarkenedByIt) {
    Set set(white);
    set.addFloor(metal(0.4F));
    set.add(boxMesh(vec3(0.2F)), at(3, 0.1F, 3), matte(white));
    const Overrides overrides{{"radiosity.enabled", "true"},
                              {"radiosity.resolution", "8"},
                              {"radiosity.rays", "16"},
                              {"probe.resolution", "32"}};
    EXPECT_GT(shoot(set, lookingAt({0, 0, 0}, {0, 2, 2}), {"baked-probe"}, overrides).at(vec3(0)).r, 0.8);
}

TEST(Probes, ATracedRayLeavesThroughAWindow) {
    Set set(green);
    set.addWalls(room, unlit(blue));
    set.objects[0].transform = at(0, 2, 0) * set.objects[0].transform;  // This opens the far wall up to 2.
    set.addFloor(metal(0), 6);
    // From up there, no sky shows in the ray's own direction.
    set.probes = {{{0, 2.5F, 0}, room}};
    const Shot shot =
        shoot(set, lookingAt({0, 0, -1}, {0, 1.5F, 2.5F}), {"baked-probe"}, {{"probe.parallax", "depth"}});
    EXPECT_THAT(shot.inFloor({0, 1, -3}), isColor(green));
}

TEST(Prefilter, BlursALampIntoOneGlowWithTheTailOfGgx) {
    // A lamp of 2x2 texels straight ahead, which a rough wall shows head-on.
    Set set;
    auto map = std::make_shared<ImageF>(1024, 512, 3);
    for (int i = 0; i < 4; ++i) std::fill_n(map->pixel(511 + i % 2, 255 + i / 2), 3, 1000.0F);
    set.environment.map = map;
    const float power = 4000 * std::pow(pi / 512, 2.0F);
    for (const float roughness : {0.225F, 0.368F}) {
        set.objects.clear();
        set.add(quadMesh(vec2(10)), turned(180, {0, 1, 0}), metal(roughness));
        const Shot shot = shoot(set, lookingAt({0, 0, 0}, {0, 0, -1}, 1.2F), {"none"});
        const float alpha = roughness * roughness;
        for (const float angle : {0.05F, 0.1F, 0.2F, 0.3F, 0.5F}) {
            const float facets =
                std::pow(alpha / glm::mix(1.0F, alpha * alpha, 0.5F + 0.5F * std::cos(angle)), 2.0F) / pi;
            for (const float turn : {0.0F, 0.5F, 1.1F, 2.0F, 2.9F, 4.0F, 5.3F}) {
                const float seen = shot.at(std::tan(angle) * vec3(std::cos(turn), std::sin(turn), 0)).r;
                EXPECT_NEAR(std::log2(seen / (power * facets / 4)), 0, 0.8) << roughness << ' ' << angle << ' ' << turn;
            }
        }
    }
}

TEST(Probes, RoughLookupsShowNoSeams) {
    Mesh dome = sphereMesh(5);
    for (uvec3& triangle : dome.triangles) std::swap(triangle.y, triangle.z);
    for (const vec3 normal : dome.normals) dome.colors.emplace_back(0.5F + 0.5F * normal, 1);
    for (const float roughness : {0.4F, 0.8F}) {
        Set set;
        set.add(dome, mat4(1), unlit(white));
        set.add(sphereMesh(1, 96), mat4(1), metal(roughness));
        set.probes = {{.position = vec3(0)}};
        const Shot shot =
            shoot(set, lookingAt({0, 0, 0}, {1.5F, 1.2F, 1.5F}), {"baked-probe"}, {{"probe.parallax", "none"}});
        // A step would show in the second difference, which a smooth gradient keeps near zero.
        float worst = 0;
        for (int y = 25; y < 95; ++y) {
            for (int x = 45; x < 115; ++x) {
                for (const ivec2 step : {ivec2(1, 0), ivec2(0, 1)}) {
                    const ivec2 here(x, y);
                    worst = std::max(worst, maxComponent(abs(shot.pixel(here - step) + shot.pixel(here + step) -
                                                             2.0F * shot.pixel(here))));
                }
            }
        }
        EXPECT_LT(worst, 0.01) << roughness;
    }
}

TEST(Probes, ASecondBounceShowsReflectionsInReflections) {
    Set set(green);
    set.addWalls(room, unlit(blue));
    set.addFloor(metal(0), 6);
    set.add(sphereMesh(0.3F), at(0, 1.5F, -1), metal(0));
    // After one capture, the floor in the probe shows the sky, which the room should hide.
    const auto floorInBall = [&](const std::string& bounces, const std::string& resolution = "256") {
        return shoot(set, ballCamera, {"baked-probe"}, {{"probe.bounces", bounces}, {"probe.resolution", resolution}})
            .at({0.1F, 1.35F, -0.76F});
    };
    EXPECT_THAT(floorInBall("1"), isColor(green));
    EXPECT_THAT(floorInBall("2"), isColor(blue));

    // With a light, each face is drawn once and lit again. At 1024 texels, only four of the six are kept.
    set.lights = {{.intensity = vec3(1e-3F), .position = {1, 2, 1}}};
    EXPECT_THAT(floorInBall("1"), isColor(green));
    EXPECT_THAT(floorInBall("2"), isColor(blue));
    EXPECT_THAT(floorInBall("2", "1024"), isColor(blue));
}

TEST(Probes, ASavedBakeIsReusedUntilTheSceneChanges) {
    std::map<std::string, ImageF> files;
    int saves = 0;
    const BakeStore store{
        [&](const std::string& name) { return files.contains(name) ? std::optional(files[name]) : std::nullopt; },
        [&](const std::string& name, const ImageF& image) {
            files[name] = image;
            ++saves;
        }};
    Set set = showroom();
    const auto render = [&] {
        Renderer renderer(sharedDevice(), set);
        renderer.configure(
            {"baked-probe"},
            testSettings({{"probe.parallax", "depth"}, {"probe.resolution", "32"}, {"probe.count", "2"}}), store);
        return shoot(renderer, set.cameras[0]).image;
    };
    const ImageF baked = render();
    const int savesOfOneBake = saves;
    EXPECT_LT(meanDifference(render(), baked), 1e-4);
    set.objects.back().transform = at(1, 1, 1);  // It is dynamic.
    render();
    EXPECT_EQ(saves, savesOfOneBake);
    set.lights[0].intensity *= 2;
    render();
    EXPECT_EQ(saves, 2 * savesOfOneBake);
}

}  // namespace rl::studio
