#include "core/report/figure/figure.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/report/figure/insets.hpp"

namespace rl {
namespace {

Image8 patched(ivec2 size, vec3 background, const Region& patch = {}, vec3 color = vec3(0)) {
    Canvas canvas(size, background);
    canvas.fill(patch, color);
    return canvas.finish();
}

int pixelsOf(const Image8& image, glm::u8vec3 color) {
    int count = 0;
    for (size_t i = 0; i < image.values.size(); i += 3)
        count += std::equal(&color.r, &color.r + 3, &image.values[i]) ? 1 : 0;
    return count;
}

}  // namespace

TEST(Insets, GoWhereTheImagesDisagree) {
    const Image8 reference = patched({320, 180}, vec3(0.5F));
    const Image8 test = patched({320, 180}, vec3(0.5F), {{250, 40}, {12, 12}});
    const std::vector<Region> insets = chooseInsets({&reference, &test}, 2);
    ASSERT_EQ(insets.size(), 2U);
    EXPECT_TRUE(all(lessThanEqual(insets[0].origin, ivec2(250, 40))));
    EXPECT_TRUE(all(greaterThanEqual(insets[0].origin + insets[0].size, ivec2(262, 52))));
    EXPECT_TRUE(any(greaterThanEqual(abs(insets[0].origin - insets[1].origin), insets[0].size)));
}

TEST(Insets, MustLieInsideTheImage) {
    EXPECT_EQ(parseInset("1, 2, 9", {10, 11}), (Region{{1, 2}, {9, 9}}));
    EXPECT_EQ(parseInset("1,2,3,4", {10, 11}), (Region{{1, 2}, {3, 4}}));
    for (const char* text : {"2,2,9", "1,2", "-1,0,3", "0,0,0", "0,0,1.5", "0,0,3,0"})
        EXPECT_THROW(parseInset(text, {10, 11}), InputError) << text;
}

TEST(Figure, ShowsEveryPixelOfAPictureUnchanged) {
    const Image8 red = patched({640, 360}, {1, 0, 0});
    const Image8 green = patched({640, 360}, {0, 1, 0});
    const std::vector<Panel> panels{{"red", {}, &red}, {"green", {}, &green}};
    const Image8 grid = gridFigure(panels, {}).finish();
    EXPECT_EQ(pixelsOf(grid, {255, 0, 0}), 640 * 360);
    EXPECT_EQ(pixelsOf(grid, {0, 255, 0}), 640 * 360);
    const Image8 wipe = wipeFigure(panels, {.width = 640}).finish();
    EXPECT_NEAR(pixelsOf(wipe, {255, 0, 0}), 640 * 180, 640 * 24);
    EXPECT_NEAR(pixelsOf(wipe, {0, 255, 0}), 640 * 180, 640 * 24);
}

TEST(Figure, HasTheWidthAskedForWhateverThePictures) {
    for (const ivec2 size : {ivec2(1, 1), ivec2(200, 3), ivec2(20, 50)}) {
        const Image8 image = patched(size, vec3(0.5F));
        const std::vector<Panel> panels(5, {std::string(200, 'w'), {"\xff not UTF-8"}, &image, &image});
        const FigureStyle style{.width = 333, .insets = chooseInsets({&image, &image}, 6)};
        EXPECT_EQ(gridFigure(panels, style).finish().width, 333);
        EXPECT_EQ(wipeFigure(panels, style).finish().width, 333);
    }
}

TEST(Figure, StaysSmallForAVeryTallOrWidePicture) {
    for (const ivec2 size : {ivec2(3, 2000), ivec2(2000, 3)}) {
        const Image8 image = patched(size, vec3(0.5F));
        const std::vector<Panel> panels(3, {"title", {}, &image, &image});
        for (const auto layout : {gridFigure, wipeFigure})
            EXPECT_LT(maxComponent(vec3(layout(panels, {}).size(), 0)), 4500);
    }
}

TEST(Text, IsDrawnAtItsSizeAndNotScaledUp) {
    Canvas canvas({400, 300}, vec3(1));
    canvas.text({20, 250}, "I", {.size = 300});
    const Image8 image = canvas.finish();
    const int inked = pixelsOf(image, {0, 0, 0});
    const int edges = 400 * 300 - inked - pixelsOf(image, {255, 255, 255});
    EXPECT_NEAR(inked, 300 * 300 * 0.729 * 0.0986, 400);  // The letter's height and width in DejaVu Sans.
    EXPECT_LT(edges, 2 * (220 + 32));
}

}  // namespace rl
