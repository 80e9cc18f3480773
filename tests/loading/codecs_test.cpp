#include <gmock/gmock.h>

#include <numeric>

#include "core/io/codecs/exif.hpp"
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

std::string noisyJpeg() {
    Image8 noise(32, 16, 3);
    for (size_t i = 0; i < noise.values.size(); ++i) noise.values[i] = static_cast<uint8_t>(i * i % 251);
    return encodeImage(noise, ".jpg");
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
    std::string bytes = readFile(foreignImage("grey.jpg"));
    bytes.replace(bytes.find("\xFF\xC0") + 5, 4, "\xEA\x60\xEA\x60");
    EXPECT_THAT(inputError([&] { readPicture(folder.write("a.jpg", bytes)); }), HasSubstr("it is 60000x60000"));
}

TEST(Jpeg, HarmlessDeparturesFromTheStandardChangeNoPixel) {
    const ScratchFolder folder;
    const std::string clean = noisyJpeg();
    const size_t scan = clean.find("\xFF\xDA");
    const std::string padded = std::string(clean).insert(scan, "ab");
    std::string oddScan = clean;
    oddScan.at(scan + 12) = 0;  // The last coefficient of the scan, which a sequential file does not use.
    std::string laterJfif = clean;
    laterJfif.at(clean.find("JFIF") + 5) = 2;
    for (const std::string& bytes : {padded, oddScan, laterJfif}) {
        EXPECT_EQ(readPicture(folder.write("odd.jpg", bytes)), readPicture(folder.write("clean.jpg", clean)));
    }
}

TEST(Jpeg, DamageStillFailsAfterAHarmlessWarning) {
    const ScratchFolder folder;
    std::string padded = noisyJpeg();
    padded.insert(padded.find("\xFF\xDA"), "ab");
    const std::string cut = padded.substr(0, padded.size() - 100);
    for (const std::string& bytes : {cut, cut + "\xFF\xD9"}) {
        EXPECT_THAT(inputError([&] { readPicture(folder.write("a.jpg", bytes)); }), HasSubstr("damaged"));
    }
}

TEST(Jpeg, OrientationTurnsWhatIsViewedButNotATexture) {
    const ScratchFolder folder;
    const auto upright = folder.write("upright.jpg", noisyJpeg());
    const std::string exif(
        "\xFF\xE1\0\x22"
        "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0",
        36);
    const auto turned = folder.write("turned.jpg", noisyJpeg().insert(2, exif));
    EXPECT_EQ(readTexture(turned), readTexture(upright));
    EXPECT_EQ(viewImage(turned).picture, oriented(readPicture(upright), 6));
}

TEST(Exif, EachOrientationPutsTheFirstRowAndColumnWhereTheStandardSays) {
    Image8 stored(3, 2, 1);
    stored.values = {1, 2, 3, 4, 5, 6};
    const std::map<int, std::vector<uint8_t>> shown{
        {1, {1, 2, 3, 4, 5, 6}}, {2, {3, 2, 1, 6, 5, 4}}, {3, {6, 5, 4, 3, 2, 1}}, {4, {4, 5, 6, 1, 2, 3}},
        {5, {1, 4, 2, 5, 3, 6}}, {6, {4, 1, 5, 2, 6, 3}}, {7, {6, 3, 5, 2, 4, 1}}, {8, {3, 6, 2, 5, 1, 4}}};
    for (const auto& [orientation, values] : shown) {
        const auto image = std::get<Image8>(oriented(stored, orientation));
        EXPECT_EQ(image.values, values) << orientation;
        EXPECT_EQ(image.width, orientation < 5 ? 3 : 2);
    }
    EXPECT_EQ(exifOrientation({"II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0\x08\0\0\0", 22}), 8);
    EXPECT_EQ(exifOrientation({"II*\0\x08\0\0\0\xFF\xFF\x12\1", 12}), 1);
}

TEST(Webp, AlphaIsNotMultipliedIn) {
    EXPECT_THAT(valuesIn("translucent.webp"), ElementsAre(200, 100, 50, 64, 200, 100, 50, 64));
}

TEST(Codecs, ContentOutranksTheExtension) {
    const ScratchFolder folder;
    for (const char* name : {"grey.jpg", "one-bit.png", "translucent.webp"}) {
        const std::string bytes = readFile(foreignImage(name));
        for (const char* misnomer : {"a.png", "a.jpg", "a.tga"}) {
            EXPECT_EQ(readPicture(folder.write(misnomer, bytes)), readPicture(foreignImage(name))) << name << misnomer;
        }
    }
}

}  // namespace rl
