// Holds the tracers against a picture that Cycles made; see scripts/update-truth.

#include <gmock/gmock.h>

#include "core/image/color.hpp"
#include "core/image/flip.hpp"
#include "core/image/metrics.hpp"
#include "core/io/image_file.hpp"
#include "core/job/session.hpp"

namespace rl {
namespace {

const std::filesystem::path truthFolder = REFLECTLAB_SOURCE_DIR "/tests/regression/truth";

Image8 cyclesRoom() { return std::get<Image8>(readPicture(truthFolder / "room.png")); }

Image8 ourRoom(std::string_view method) {
    Session session;
    Shot shot = session.prepare(makeJob({truthFolder / "room.toml"}, MethodSpec::parse(method)));
    shot.render();
    return shot.renderer().displayImage();
}

/// The mean linear colour of a square.
vec3 meanOfBlock(const Image8& image, ivec2 corner, int side) {
    vec3 sum(0);
    for (int i = 0; i < side * side; ++i) {
        const uint8_t* codes = image.pixel(corner.x + i % side, corner.y + i / side);
        for (int channel = 0; channel < 3; ++channel) sum[channel] += srgbTable<uint8_t>()[codes[channel]];
    }
    return sum / static_cast<float>(side * side);
}

/// The largest difference in any channel of any block, as a share of the truth's brightest channel there.
float worstBlockError(const Image8& truth, const Image8& test, int rows) {
    constexpr int side = 24;
    float worst = 0;
    for (int y = 0; y < rows; y += side) {
        for (int x = 0; x < truth.width; x += side) {
            const vec3 expected = meanOfBlock(truth, {x, y}, side);
            worst =
                std::max(worst, maxComponent(abs(meanOfBlock(test, {x, y}, side) - expected)) / maxComponent(expected));
        }
    }
    return worst;
}

}  // namespace

TEST(Truth, PathtracedAgreesWithCycles) {
    const Image8 truth = cyclesRoom();
    const Image8 ours = ourRoom("pathtraced:paths=128");
    EXPECT_LT(meanOf(flipMap(truth, ours)), 0.04);
    // The last third shows the glossy floor. Cycles takes its Fresnel term exactly, and glTF by Schlick's formula.
    EXPECT_LT(worstBlockError(truth, ours, 48), 0.015);
    EXPECT_LT(worstBlockError(truth, ours, 72), 0.06);
}

TEST(Truth, RaytracedWithBakedLightComesClose) {
    const Image8 truth = cyclesRoom();
    const Image8 ours = ourRoom("raytraced:samples=16");
    EXPECT_LT(meanOf(flipMap(truth, ours)), 0.055);
    EXPECT_LT(worstBlockError(truth, ours, 72), 0.08);
}

}  // namespace rl
