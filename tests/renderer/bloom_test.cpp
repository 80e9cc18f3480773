#include <numeric>

#include "tests/renderer/shot.hpp"

namespace rl::studio {

TEST(Bloom, SpreadsItsShareOfTheLightEvenlyAndAddsNone) {
    Set set;
    set.add(quadMesh(vec2(4)), mat4(1), unlit(vec3(100)));
    Camera camera = lookingAt({0, 0, 0}, {0, 0, 4});
    camera.orthoHeight = 128;
    const auto shotAt = [&](const std::string& size) {
        return shoot(set, camera, {"none"}, {{"size", size}, {"post.chain", "bloom:strength=0.2:radius=12"}});
    };
    const Shot shot = shotAt("128x128");
    EXPECT_NEAR(std::reduce(shot.image.values.begin(), shot.image.values.end()), 3 * 16 * 100, 25);
    EXPECT_THAT(shot.at({0, 0, 0}).r, testing::AllOf(testing::Gt(80), testing::Lt(90)));
    EXPECT_GT(shot.at({5.5F, 0, 0}).r, 2 * shot.at({10.5F, 0, 0}).r);
    EXPECT_NEAR(shot.at({10.5F, 0.5F, 0}).r / shot.at({-0.5F, -10.5F, 0}).r, 1, 0.01);
    EXPECT_LT(shot.at({50, 0, 0}).r, 1e-3F);
    EXPECT_NEAR(shotAt("256x256").at({10.5F, 0, 0}).r / shot.at({10.5F, 0, 0}).r, 1, 0.35) << "at twice the size";

    EXPECT_THAT(shoot(Set(vec3(0.5F)), camera, {"none"}, {{"size", "33x17"}, {"post.chain", "bloom"}}).image.values,
                testing::Each(testing::FloatNear(0.5F, 1e-3F)));
}

}  // namespace rl::studio
