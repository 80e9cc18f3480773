#include "core/io/image_file.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "core/base/error.hpp"
#include "core/image/color.hpp"
#include "core/io/files.hpp"
#include "tests/support/scratch_folder.hpp"

namespace rl {
namespace {

Image8 ramp(int channels) {
    Image8 image(8, 6, channels);
    std::iota(image.values.begin(), image.values.end(), 7);
    return image;
}

}  // namespace

TEST(ImageFile, LosslessFormatsKeepEveryValueAndTheTopRow) {
    const ScratchFolder folder;
    for (const char* name : {"a.png", "a.PNG", "a.tif", "a.tga", "a.bmp", "a.ppm", "a.sgi", "a.exr"}) {
        writeImage(folder / name, ramp(3), {});
        EXPECT_EQ(readTexture(folder / name), withChannels(ramp(3), 4)) << name;
    }
}

TEST(ImageFile, AlphaIsNeverMultipliedIn) {
    const ScratchFolder folder;
    for (const std::string extension : {".png", ".tif", ".tga"}) {
        writeImage(folder / ("a" + extension), ramp(4), {});
        EXPECT_EQ(readTexture(folder / ("a" + extension)), ramp(4)) << extension;
        const std::string bytes = encodeImage(ramp(4), extension);
        EXPECT_EQ(decodeTexture(std::as_bytes(std::span(bytes)), "a"), ramp(4)) << extension;
    }
}

TEST(ImageFile, FindsTheFormatOfBytesInMemory) {
    for (const char* extension : {".jpg", ".webp", ".bmp", ".gif"}) {
        const std::string bytes = encodeImage(Image8(8, 6, 3, 100), extension);
        EXPECT_NEAR(decodeTexture(std::as_bytes(std::span(bytes)), "a").pixel(7, 5)[1], 100, 2) << extension;
    }
    const std::string text(200, 'x');
    EXPECT_THROW(decodeTexture(std::as_bytes(std::span(text)), "a"), InputError);
}

TEST(ImageFile, GreyWithAlphaBecomesRgba) {
    const std::string bytes = encodeImage(ramp(2));
    const Image8 texture = decodeTexture(std::as_bytes(std::span(bytes)), "a");
    EXPECT_THAT(std::vector(texture.pixel(0, 0), texture.pixel(1, 0)), testing::ElementsAre(7, 7, 7, 8));
}

TEST(ImageFile, ExrKeepsAllThirtyTwoBits) {
    const ScratchFolder folder;
    ImageF image(1, 2, 4);
    image.values = {1.0000001F, -3e20F, 1e-20F, 0, 7e5F, 0.1F, 0.2F, 12.5F};
    writeImage(folder / "a.exr", image, {});
    EXPECT_EQ(std::get<ImageF>(readPicture(folder / "a.exr")), image);
}

TEST(ImageFile, LinearValuesAreEncodedForAnIntegerFormat) {
    const ScratchFolder folder;
    writeImage(folder / "a.png", ImageF(1, 1, 3, 0.2159F), {});
    EXPECT_EQ(std::get<Image8>(readPicture(folder / "a.png")), Image8(1, 1, 3, 128));
    EXPECT_NEAR(readLinearImage(folder / "a.png").values[0], 0.2159, 1e-4);
}

TEST(ImageFile, AFileThatIsCutShortIsAnError) {
    const ScratchFolder folder;
    Image8 image(64, 64, 3);
    for (size_t i = 0; i < image.values.size(); ++i) image.values[i] = static_cast<uint8_t>(i * i / 7);
    for (const std::string extension : {".png", ".jpg", ".webp", ".tga", ".bmp", ".exr"}) {
        writeImage(folder / ("whole" + extension), image, {});
        std::string bytes = readFile(folder / ("whole" + extension));
        bytes.resize(bytes.size() * 2 / 3);
        EXPECT_THROW(readPicture(folder.write("cut" + extension, bytes)), InputError) << extension;
    }
    EXPECT_THROW(readPicture(folder.write("empty.png", "")), InputError);
}

TEST(ImageFile, RefusesAnExtensionThatItCannotHonour) {
    const ScratchFolder folder;
    for (const char* name : {"a.txt", "png", "a.psd", "a.pfm", "a.null"}) {
        EXPECT_THROW(prepareImageOutput(folder / name, {}), InputError) << name;
    }
}

TEST(ImageFile, AnArchivedPngKeepsItsDescription) {
    const ScratchFolder folder;
    writeArchivedPng(folder / "a.png", ramp(3), R"({"a": 1})", {});
    EXPECT_EQ(readPngDescription(folder / "a.png"), R"({"a": 1})");
    EXPECT_EQ(std::get<Image8>(readPicture(folder / "a.png")), ramp(3));
}

TEST(ImageFile, AGifHoldsEachFrameWithItsDelay) {
    const ScratchFolder folder;
    const std::vector<Image8> frames{Image8(8, 6, 3, 20), Image8(8, 6, 3, 120), Image8(8, 6, 3, 220)};
    writeGif(folder / "a.gif", frames, 30, {});
    EXPECT_EQ(readTexture(folder / "a.gif"), withChannels(frames[0], 4));
    const std::string bytes = readFile(folder / "a.gif");
    std::vector<int> hundredths;
    for (size_t at = 0; (at = bytes.find("\x21\xF9\x04", at + 1)) != std::string::npos;)
        hundredths.push_back(bytes[at + 4]);
    EXPECT_THAT(hundredths, testing::ElementsAre(3, 4, 3));
}

}  // namespace rl
