#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

const Camera overFloor = lookingAt({0, 0, 0}, {0.3F, 2, 5});

}  // namespace

TEST(Sdf, ShowsUndersidesAndWhatIsOffScreen) {
    Set set(blue);
    set.addFloor(metal(0));
    Mesh table = boxMesh({2, 0.02F, 2});
    for (const vec3 normal : table.normals) table.colors.emplace_back(normal.y < 0 ? green : red, 1);
    set.add(table, at(-1, 1, 0), unlit(white));
    set.add(sphereMesh(0.4F), at(1.2F, 1.8F, 0), unlit(magenta));
    const Camera down = lookingAt({0, -1, 0}, {0, 2, 5});
    const Shot shot = shoot(set, down, {"sdf"});
    EXPECT_THAT(shot.inFloor({-1, 1, 0}), isColor(green)) << "the table is thinner than a voxel";
    EXPECT_THAT(shot.inFloor({1.2F, 1.8F, 0}), isColor(magenta));
    EXPECT_LT(meanDifference(shot.image, shoot(set, down, {"raytraced"}, {{"reflections.rays", "1"}}).image), 0.005);
}

TEST(Sdf, NoSkyLeaksIntoAClosedRoomAndNoSurfaceHitsItself) {
    for (const float degrees : {0.0F, 37.0F}) {
        Set set(green);
        Material wall = unlit(blue);
        wall.doubleSided = true;
        set.addWalls({{-3, 0, -3}, {3, 3, 3}}, wall);
        set.addFloor(wall, 6);
        Material chrome = metal(0);
        chrome.doubleSided = true;
        set.add(sphereMesh(0.8F), at(0, 1.5F, 0), chrome);
        const mat4 turn = turned(degrees, {1, 2, 3});
        for (Object& object : set.objects) object.transform = turn * object.transform;
        const Camera camera{.transform = turn * lookingAt({0, 1.5F, 0}, {0.5F, 1.7F, 2}).transform};
        EXPECT_GT(shoot(set, camera, {"sdf"}).count(blue), 0.999 * 160 * 120) << degrees;
    }
}

TEST(Sdf, FollowsAnObjectThatMovesTurnsAndStretches) {
    Set set(blue);
    set.addFloor(metal(0));
    set.add(boxMesh(vec3(0.6F)), at(-1, 1, 0), unlit(red)).dynamic = true;
    Renderer renderer(sharedDevice(), set);
    renderer.configure({"sdf"}, testSettings());
    EXPECT_THAT(shoot(renderer, overFloor).inFloor({-1, 1, 0}), isColor(red));
    for (const vec3 stretch : {vec3(1), vec3(-2, 0.5F, 1)}) {
        set.objects.back().transform = at(1, 0.8F, 0) * turned(40, {1, 1, 0}) * scale(mat4(1), stretch);
        renderer.pose(set);
        const Shot reference = shoot(set, overFloor, {"raytraced"}, {{"reflections.rays", "1"}});
        const Shot shot = shoot(renderer, overFloor);
        EXPECT_THAT(shot.inFloor({1, 0.8F, 0}), isColor(red));
        EXPECT_LT(meanDifference(shot.image, reference.image), 0.002) << stretch.x;
    }
}

TEST(Sdf, CachesTheLightAndShadowOfASurface) {
    Set set;
    set.addFloor(metal(0));
    set.add(quadMesh({4, 2}), at(0, 1, -1), matte(white));
    set.add(boxMesh({0.6F, 0.6F, 0.1F}), at(-1, 1.4F, 1), matte(black));
    set.lights = {{.type = LightType::directional, .intensity = vec3(0.5F * pi), .direction = {0, 0, -1}}};
    const Shot shot = shoot(set, overFloor, {"sdf"});
    EXPECT_THAT(shot.inFloor({1, 1, -1}), isColor(vec3(0.5F), 0.02));
    EXPECT_THAT(shot.inFloor({-1, 1.4F, -1}), isColor(black, 0.02));
}

TEST(Sdf, RoughAndTranslucentSurfacesFollowTheReference) {
    Set set(vec3(0.3F));
    set.addFloor(metal(0.3F));
    set.add(boxMesh({0.5F, 2, 0.5F}), at(-1, 1, -1), unlit(red));
    Material veil = unlit(green);
    veil.baseColor.a = 0.5F;
    veil.alphaMode = AlphaMode::blend;
    set.add(quadMesh({1.5F, 2}), at(1, 1, 0), veil);
    const ImageF reference = shoot(set, overFloor, {"raytraced"}, {{"reflections.rays", "32"}}).image;
    EXPECT_LT(meanDifference(shoot(set, overFloor, {"sdf"}, {{"reflections.rays", "8"}}).image, reference),
              0.2 * meanDifference(shoot(set, overFloor, {"none"}).image, reference));
}

}  // namespace rl::studio
