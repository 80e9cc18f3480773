#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

/// A box before a green wall, over a mirror floor.
Set boxOverAMirror(const Material& material) {
    Set set;
    set.addFloor(metal(0));
    set.add(boxMesh(vec3(1)), at(0, 1, 0), material);
    set.add(quadMesh({8, 4}), at(0, 2, -2), unlit(green));
    set.probes = {{.position = {1.5F, 1, 2}}};
    return set;
}

const Camera overTheMirror = lookingAt({0, 0.5F, 0}, {0, 1.5F, 6}, 1);

}  // namespace

TEST(Translucency, BlendedSurfacesAndGlassShowInTracedReflections) {
    const Material glow{
        .baseColor = {black, 0.5F}, .emissive = {2, 0, 0}, .specular = 0, .alphaMode = AlphaMode::blend};
    const Material tinted{.baseColor = {1, 0.5F, 1, 1}, .roughness = 0, .specular = 0, .transmission = 1};
    for (const auto& [material, expected] : {std::pair(glow, vec3(1, 0.5F, 0)), {tinted, vec3(0, 0.5F, 0)}}) {
        for (const Methods& chain : {Methods{"ssr"}, {"baked-probe"}, {"realtime-probe"}, {"ssr", "baked-probe"}}) {
            const Shot shot = shoot(boxOverAMirror(material), overTheMirror, chain, {{"probe.parallax", "depth"}});
            EXPECT_THAT(shot.inFloor({0, 1, 0.5F}), isColor(expected, 0.02)) << chain[0] << ", its front";
            EXPECT_THAT(shot.inFloor({0, 0.5F, 0}), isColor(expected, 0.02)) << chain[0] << ", its underside";
            EXPECT_THAT(shot.inFloor({1.2F, 1, 0.5F}), isColor(green, 0.02)) << chain[0] << ", beside it";
        }
    }
    const Shot without = shoot(boxOverAMirror(glow), overTheMirror, {"ssr"}, {{"reflections.translucent", "false"}});
    EXPECT_THAT(without.inFloor({0, 1, 0.5F}), isColor(green));
}

TEST(Translucency, ABlendedSurfaceShowsThroughSolidGlass) {
    Set set;
    set.add(boxMesh({2, 2, 0.2F}), mat4(1), {.roughness = 0, .ior = 1, .transmission = 1, .volume = true});
    set.add(quadMesh(vec2(1)), at(0, 0, -1), {.baseColor = {red, 0.5F}, .alphaMode = AlphaMode::blend, .unlit = true});
    set.add(quadMesh(vec2(4)), at(0, 0, -2), unlit(green));
    for (const std::string method : {"none", "ssr", "raytraced"})
        EXPECT_THAT(shoot(set, lookingAt(vec3(0), {0, 0, 5}), {method}).at(vec3(0)), isColor(vec3(0.5F, 0.5F, 0)))
            << method;
}

TEST(Water, AMirrorShowsTheGroundThatARaftHides) {
    // The ray toward the origin bends down onto the red tile, which the camera cannot see for the raft.
    Set set;
    set.add(planeMesh(vec2(12)), mat4(1), {.roughness = 0, .ior = 1.33F, .transmission = 1, .volume = true});
    set.add(planeMesh(vec2(12)), at(0, -2, 0), unlit(green));
    set.add(planeMesh(vec2(0.6F)), at(0, -1.99F, -1.72F), unlit(red));
    set.add(planeMesh({2, 0.6F}), at(0, 0.05F, 1.15F), unlit(blue));
    const Camera camera = lookingAt(vec3(0), {0, 3, 3 * std::sqrt(3.0F)});
    const vec3 truth = shoot(set, camera, {"raytraced"}).at(vec3(0));
    EXPECT_GT(truth.r, 0.9F);
    EXPECT_THAT(shoot(set, camera, {"mirror"}).at(vec3(0)), isColor(truth));
    EXPECT_LT(shoot(set, camera, {"none"}).at(vec3(0)).r, 0.1F);
}

}  // namespace rl::studio
