#include "core/light/tracing/atlas_plan.hpp"
#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

double texelsIn(const AtlasPlan& plan) {
    return static_cast<double>(plan.packing.extent.x) * plan.packing.extent.y * plan.packing.pages;
}

}  // namespace

TEST(Atlas, MixedSizesWasteLittle) {
    const std::vector sizes{ivec2(8192), ivec2(4096), ivec2(4096), ivec2(4096), ivec2(1)};
    const AtlasPlan plan(sizes);
    EXPECT_EQ(plan.sizes, sizes);
    EXPECT_LT(texelsIn(plan), 1.2 * (8192.0 * 8192 + 3.0 * 4096 * 4096));
}

TEST(Atlas, OnlyTheLargestTexturesShrinkToFit) {
    std::vector sizes(30, ivec2(4096));
    sizes.insert(sizes.end(), {ivec2(16384, 8192), ivec2(1024, 300)});
    const AtlasPlan plan(sizes);
    EXPECT_LE(texelsIn(plan), AtlasPlan::mostTexels);
    EXPECT_EQ(plan.sizes[0], ivec2(2048));
    EXPECT_EQ(plan.sizes[30], ivec2(2048, 1024));
    EXPECT_EQ(plan.sizes[31], ivec2(1024, 300));
}

TEST(Atlas, ATextureAsWideAsTheDeviceAllowsIsTracedAsItsMean) {
    constexpr int width = 16384;
    auto stripes = std::make_shared<Image8>(width, 2, 4);
    for (int x = 0; x < width; ++x) {
        for (const int y : {0, 1}) stripes->pixel(x, y)[x < width / 2 ? 0 : 1] = x % 2 == 0 ? 255 : 0;
    }
    Material material = unlit(white);
    material.texture(Slot::baseColor) = {.image = stripes};
    Set set;
    set.addFloor(metal(0));
    set.add(quadMesh({2, 1}), at(0, 1, 0), material);
    const Shot shot = shoot(set, lookingAt({0, 0, 0}, {0, 1.5F, 4}), {"raytraced"});
    EXPECT_THAT(shot.inFloor({-0.5F, 1, 0}), isColor(vec3(0.5F, 0, 0)));
    EXPECT_THAT(shot.inFloor({0.5F, 1, 0}), isColor(vec3(0, 0.5F, 0)));
}

}  // namespace rl::studio
