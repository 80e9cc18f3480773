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
    const std::vector<Probe> probes = chooseProbes(set, {});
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
    EXPECT_THAT(chooseProbes(set, {})[0].box.size(), isColor(room.size()));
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
