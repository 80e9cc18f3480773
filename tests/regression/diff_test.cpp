#include "core/regression/diff.hpp"

#include <gmock/gmock.h>

#include "core/image/color_map.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"
#include "tests/support/scratch_folder.hpp"

namespace rl {

using testing::HasSubstr;

class Diff : public testing::Test {
protected:
    [[nodiscard]] std::filesystem::path grey(const std::string& name, uint8_t level, int width = 4) const {
        writeImage(folder / name, Image8(width, 4, 3, level), {});
        return folder / name;
    }

    ScratchFolder folder;
};

TEST_F(Diff, OnePictureIsEqualInEveryEncoding) {
    const std::filesystem::path data = REFLECTLAB_SOURCE_DIR "/tests/regression/encodings";
    const auto names = listFiles(data);
    ASSERT_EQ(names.size(), 9);
    for (const auto& name : names) {
        const DiffResult result = runDiff({data / "rgb8.png", data / name});
        EXPECT_EQ(result.code(), ExitCode::success) << name << diffText(result);
    }
}

TEST_F(Diff, AnyChangeFailsUnlessALimitAllowsIt) {
    DiffRequest request{grey("a.png", 100), grey("b.png", 101)};
    EXPECT_EQ(runDiff(request).code(), ExitCode::different);
    request.tolerance = {{"max_worst", 1}};
    EXPECT_EQ(runDiff(request).code(), ExitCode::success);
    request.tolerance = {{"min_psnr", 49}};
    EXPECT_THAT(diffText(runDiff(request)), HasSubstr("PSNR is 48.13 dB (min_psnr = 49)"));
}

TEST_F(Diff, AnotherSizeDiffers) {
    const DiffResult result = runDiff({grey("a.png", 0), grey("b.png", 0, 5)});
    EXPECT_EQ(result.code(), ExitCode::different);
    EXPECT_THAT(diffJson(result), HasSubstr("the size is 5x4, and the reference's is 4x4"));
}

TEST_F(Diff, RefusesAMaskThatCannotServe) {
    const auto first = grey("a.png", 0);
    EXPECT_THROW(runDiff({first, first, grey("black.png", 0)}), InputError);
    EXPECT_THROW(runDiff({first, first, grey("wide.png", 255, 5)}), InputError);
}

TEST_F(Diff, TheHeatMapShowsTheErrorAndReplacesNoInput) {
    DiffRequest request{grey("a.png", 0), grey("b.png", 200), {}, folder / "heat.png"};
    const auto flip = static_cast<float>(runDiff(request).pairs[0].verdict.difference->flip);
    EXPECT_EQ(std::get<Image8>(readPicture(request.heatMap)), heatMap(ImageF(4, 4, 1, flip)));
    request.heatMap = request.test;
    EXPECT_THROW(runDiff(request), InputError);
}

TEST_F(Diff, FoldersReportEveryNameOnEitherSide) {
    for (const char* name :
         {"a/sub/same.png", "b/sub/same.png", "a/changed.png", "a/gone.png", "b/new.png", "a/bad.png"}) {
        std::ignore = grey(name, 50);
    }
    std::ignore = grey("b/changed.png", 60);
    folder.write("b/bad.png", "not an image");
    folder.write("b/notes.txt", "");
    const DiffResult result = runDiff({folder / "a", folder / "b", {}, folder / "heat"});
    std::map<std::string, int> codes;
    for (const DiffedPair& pair : result.pairs) codes[pair.name] = static_cast<int>(pair.code);
    EXPECT_EQ(codes, (std::map<std::string, int>{
                         {"bad.png", 2}, {"changed.png", 1}, {"gone.png", 1}, {"new.png", 1}, {"sub/same.png", 0}}));
    EXPECT_THAT(listFiles(folder / "heat"), testing::ElementsAre("changed.png", "sub/same.png"));
}

TEST_F(Diff, FoldersWithoutImagesAreAnError) { EXPECT_THROW(runDiff({folder.path(), folder.path()}), InputError); }

/// OpenImageIO's oiiotool wrote these files.
DiffResult diffLayers(const char* reference, const char* test, const Tolerance& tolerance = exactTolerance()) {
    const std::filesystem::path data = REFLECTLAB_SOURCE_DIR "/tests/regression/layers";
    return runDiff({.reference = data / reference, .test = data / test, .tolerance = tolerance});
}

TEST(DiffOfLayers, ComparesTheBeautyLayerWhereverItIs) {
    EXPECT_THAT(diffText(diffLayers("red.exr", "blue.exr")), HasSubstr("pixels that differ: 8"));
    EXPECT_THAT(diffText(diffLayers("red.exr", "red.exr")), testing::EndsWith("equal\n"));
    for (const char* layered : {"red.exr", "red-parts.exr"}) {
        const DiffResult result = diffLayers("red-flat.exr", layered);
        EXPECT_EQ(result.code(), ExitCode::success) << layered;
        EXPECT_THAT(diffText(result), HasSubstr("the picture passes, but only the test has"));
    }
}

TEST(DiffOfLayers, ADifferenceOutsideThePictureIsNeverCalledEqual) {
    EXPECT_THAT(diffText(diffLayers("red.exr", "red-other-ao.exr")),
                HasSubstr("FAILED: beside the picture, the files differ in View.AO.G\n"));
    const DiffResult limited = diffLayers("red.exr", "red-other-ao.exr", {{"max_flip", 0.1F}});
    EXPECT_EQ(limited.code(), ExitCode::success);
    EXPECT_THAT(diffText(limited), HasSubstr("differ in View.AO.G"));
    EXPECT_THAT(diffText(diffLayers("overscan-red.exr", "overscan-green.exr")),
                HasSubstr("FAILED: beside the picture, the files differ in G outside the display window"));
}

TEST(DiffOfLayers, PlacesTheDataWindowInTheDisplayWindow) {
    EXPECT_EQ(diffLayers("crop-left.exr", "crop-right.exr").code(), ExitCode::different);
    EXPECT_THAT(diffText(diffLayers("crop-left.exr", "full-left.exr")), testing::EndsWith("equal\n"));
    EXPECT_EQ(diffLayers("red-flat.exr", "overscan-green.exr").code(), ExitCode::success);
}

TEST(DiffOfLayers, TurnsAnImageAsItsOrientationSays) {
    EXPECT_EQ(diffLayers("full-left.exr", "full-left-turned.tif").code(), ExitCode::success);
}

}  // namespace rl
