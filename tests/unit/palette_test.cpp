#include "core/image/palette.hpp"

#include <gtest/gtest.h>

namespace rl {

TEST(Palette, DitheringKeepsTheMeanOfAGradient) {
    Image8 ramp(1024, 4, 3);
    for (size_t i = 0; i < ramp.values.size(); ++i) ramp.values[i] = static_cast<uint8_t>(i / 3 % 1024 / 4);
    Palette palette({&ramp, 1}, 8);
    ASSERT_EQ(palette.colors().size(), 8);
    const Image8 indices = palette.dither(ramp);
    for (int level = 20; level < 236; ++level) {  // The outermost colours are 16 from the ends.
        float mean = 0;
        for (int i = 0; i < 16; ++i) mean += palette.colors()[*indices.pixel(4 * level + i % 4, i / 4)].g / 16;
        EXPECT_NEAR(mean, level, 4) << "the nearest colour alone is up to 16 off";
    }
}

TEST(Palette, AFewFlatColoursStayExact) {
    const std::vector frames{Image8(8, 8, 3, 255), Image8(8, 8, 3, 250), Image8(8, 8, 3, 9)};
    Palette palette(frames, 255);
    EXPECT_EQ(palette.colors().size(), 3);
    for (const Image8& frame : frames) {
        for (const uint8_t index : palette.dither(frame).values) EXPECT_EQ(palette.colors()[index].r, frame.values[0]);
    }
}

}  // namespace rl
