#include <gmock/gmock.h>

#include <numeric>

#include "core/io/files.hpp"
#include "core/io/image_file.hpp"
#include "tests/support/input_error.hpp"
#include "tests/support/scratch_folder.hpp"

namespace rl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Other programs wrote these.
std::filesystem::path foreignImage(const char* name) {
    return std::filesystem::path(REFLECTLAB_SOURCE_DIR "/tests/loading/files") / name;
}

template <class T = uint8_t>
std::vector<T> valuesIn(const char* name) {
    return std::get<Image<T>>(readPicture(foreignImage(name))).values;
}

}  // namespace

TEST(Png, EveryLayoutBecomesRgbOrRgba) {
    std::vector<uint8_t> counting(8 * 6 * 3);
    std::iota(counting.begin(), counting.end(), 7);
    EXPECT_EQ(valuesIn("interlaced.png"), counting);
    EXPECT_THAT(valuesIn("one-bit.png"), ElementsAre(0, 0, 0, 255, 255, 255));
    EXPECT_THAT(valuesIn("clear-grey.png"), ElementsAre(50, 50, 50, 0, 60, 60, 60, 255));
    EXPECT_THAT(valuesIn("clear-palette.png"), ElementsAre(200, 100, 50, 64, 1, 2, 3, 255));
    EXPECT_THAT(valuesIn<uint16_t>("clear-rgb16.png"), ElementsAre(1, 2, 3, 0, 258, 515, 65534, 65535));
}

TEST(Png, KeepsTheDescriptionThatVersionZeroPointOneWrote) {
    EXPECT_THAT(readPngDescription(foreignImage("described.png")), testing::StartsWith(R"({"schema":1,"made_with")"));
    EXPECT_EQ(readPngDescription(foreignImage("one-bit.png")), "");
    EXPECT_EQ(readPngDescription(foreignImage("grey.jpg")), "");
}

TEST(Jpeg, EveryLayoutBecomesRgb) {
    const std::map<const char*, vec3> colors{
        {"progressive.jpg", {200, 100, 50}}, {"cmyk.jpg", {200, 100, 50}}, {"grey.jpg", vec3(100)}};
    for (const auto& [name, color] : colors) {
        const std::vector<uint8_t> values = valuesIn(name);
        ASSERT_EQ(values.size(), 8 * 8 * 3) << name;
        EXPECT_LT(distance(vec3(values[0], values[1], values[2]), color), 2) << name;
    }
}

TEST(Jpeg, AHugeSizeIsRefusedBeforeDecoding) {
    const ScratchFolder folder;
    std::string bytes = readOwnFile(foreignImage("grey.jpg"));
    bytes.replace(bytes.find("\xFF\xC0") + 5, 4, "\xEA\x60\xEA\x60");
    EXPECT_THAT(inputError([&] { readPicture(folder.write("a.jpg", bytes)); }), HasSubstr("it is 60000x60000"));
}

TEST(Webp, AlphaIsNotMultipliedIn) {
    EXPECT_THAT(valuesIn("translucent.webp"), ElementsAre(200, 100, 50, 64, 200, 100, 50, 64));
}

TEST(Codecs, ContentOutranksTheExtension) {
    const ScratchFolder folder;
    for (const char* name : {"grey.jpg", "one-bit.png", "translucent.webp"}) {
        const std::string bytes = readOwnFile(foreignImage(name));
        for (const char* misnomer : {"a.png", "a.jpg", "a.tga"}) {
            EXPECT_EQ(readPicture(folder.write(misnomer, bytes)), readPicture(foreignImage(name))) << name << misnomer;
        }
    }
}

}  // namespace rl
