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
        writeImage(folder / name, Image8(width, 4, 3, level));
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

}  // namespace rl
