#include "core/scene/ray_caster.hpp"
#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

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

}  // namespace rl::studio
