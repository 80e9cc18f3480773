#include "core/regression/check.hpp"

#include "core/batch/merge.hpp"
#include "core/io/files.hpp"
#include "core/regression/references.hpp"
#include "core/regression/verdict.hpp"
#include "tests/regression/workspace.hpp"

namespace rl {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

class Check : public Workspace {
protected:
    /// Cases "a" and "b". `more` adds to the second.
    void writeSuite(const std::string& more = "") const {
        folder.write("suite.toml",
                     "references = 'refs'\n[defaults]\nscene = 'model.obj'\nsize = '48x32'\nmethod = 'none'\n"
                     "[[case]]\nname = 'a'\n[[case]]\nname = 'b'\ntonemap = 'none'\n" +
                         more);
    }

    RunSummary run(CheckRequest request = {}) const {
        request.suite = folder / "suite.toml";
        request.baseCommand = "CHECK";
        Session session;
        return runCheck(request, session);
    }

    void SetUp() override {
        writeSuite();
        ASSERT_THAT(run({.update = true}).text, HasSubstr("2 updated"));
    }
};

TEST_F(Check, AChangeFailsAndSaysWhichSettingDiffers) {
    EXPECT_EQ(run().text, "2 passed, 0 failed\n");
    writeSuite("exposure = 0.25");
    const RunSummary summary = run({.outputs = {folder / "out"}});
    EXPECT_EQ(summary.code, ExitCode::different);
    EXPECT_THAT(summary.text, HasSubstr("exposure was the default for the reference, and is '0.25'"));
    EXPECT_THAT(summary.text, HasSubstr("accept: CHECK --filter=b --update"));
    EXPECT_THAT(listFiles(folder / "out"), ElementsAre("errors/b.png", "expected/b.png", "images/a.png", "images/b.png",
                                                       "index.html", "junit.xml", "report.json", "summary.md"));
    EXPECT_THAT(readOwnFile(folder / "out/junit.xml"), HasSubstr(R"(tests="2" failures="1" errors="0")"));
}

TEST_F(Check, AFailureNamesAnotherDriver) {
    Provenance provenance = readProvenance(folder / "refs/a.png");
    provenance.at("driver") = "1.0 Old";
    writeReference(folder / "refs/a.png", Image8(48, 32, 3), provenance);
    EXPECT_THAT(run().text, HasSubstr("driver was '1.0 Old' for the reference"));
}

TEST_F(Check, UpdateRewritesOnlyWhatChanged) {
    const auto before = fs::last_write_time(folder / "refs/a.png");
    writeSuite("exposure = 1");
    EXPECT_EQ(run({.update = true}).text, "updated b\n1 passed, 0 failed, 1 updated\n");
    EXPECT_EQ(fs::last_write_time(folder / "refs/a.png"), before);
    EXPECT_EQ(run().code, ExitCode::success);
}

TEST_F(Check, AMissingDamagedOrResizedReferenceFails) {
    fs::remove(folder / "refs/a.png");
    writeSuite("size = '40x32'");
    const RunSummary summary = run();
    EXPECT_EQ(summary.code, ExitCode::different);
    EXPECT_THAT(summary.text, HasSubstr("a.png is missing"));
    EXPECT_THAT(summary.text, HasSubstr("the size is 40x32"));
    folder.write("refs/a.png", "version https://git-lfs");
    EXPECT_THAT(run().text, HasSubstr("cannot read the image"));
}

TEST_F(Check, AnOrphanFailsAndPruneDeletesOnlyWhatCheckWrote) {
    fs::copy(folder / "refs/a.png", folder / "refs/old.png");
    writeImage(folder / "refs/photo.png", Image8(2, 2, 3));
    EXPECT_THAT(run({.update = true}).text, HasSubstr("2 passed, 2 failed"));
    EXPECT_THAT(run({.prune = true}).text, HasSubstr("2 passed, 1 failed, 1 removed"));
    EXPECT_THAT(listFiles(folder / "refs"), ElementsAre("a.png", "b.png", "photo.png"));
}

TEST_F(Check, AFilterMustMatchAndOrphansNoOtherCase) {
    EXPECT_EQ(run({.filters = {"b*"}}).text, "1 passed, 0 failed\n");
    EXPECT_THROW(run({.filters = {"a", "c"}}), InputError);
}

TEST_F(Check, AMaskOrAToleranceLetsAChangePass) {
    Image8 reference = std::get<Image8>(picture("refs/b.png"));
    Image8 mask(48, 32, 1, 255);
    std::fill_n(reference.values.begin(), 48 * 3, 0);
    std::fill_n(mask.values.begin(), 48, 0);
    writeImage(folder / "refs/b.png", reference);
    EXPECT_EQ(run().code, ExitCode::different);
    writeSuite("tolerance = {max_spot = 8, max_speckle = 4}");
    EXPECT_EQ(run().code, ExitCode::success);
    writeImage(folder / "refs/mask.png", mask);
    writeSuite("mask = 'refs/mask.png'");
    EXPECT_EQ(run().text, "2 passed, 0 failed\n");
}

TEST_F(Check, ACaseMayKeepAReferenceForEachDevice) {
    writeSuite("per_device = true");
    fs::rename(folder / "refs/b.png", folder / "refs/b@another-gpu.png");
    EXPECT_THAT(run().text, testing::AllOf(HasSubstr("is missing"), Not(HasSubstr("orphan"))));
    EXPECT_THAT(run({.update = true}).text, HasSubstr("0 failed, 1 updated"));
    EXPECT_EQ(listFiles(folder / "refs").size(), 3);
}

TEST_F(Check, AMissingTextureFailsAndIsNeverAccepted) {
    const std::string before = readOwnFile(folder / "refs/a.png");
    paintCard("Kd 0 1 0\nmap_Kd lost.png");
    const RunSummary summary = run({.update = true});
    EXPECT_EQ(summary.code, ExitCode::different);
    EXPECT_THAT(summary.text, HasSubstr("lost.png is missing"));
    EXPECT_EQ(readOwnFile(folder / "refs/a.png"), before);
}

// No scene makes the renderer give these, so the picture is made here.
TEST(RenderFaults, IncludeOneNanOrInfinity) {
    ImageF linear(4, 4, 3, 1e30F);
    EXPECT_THAT(renderFaults(linear, {}), testing::IsEmpty());
    for (const float value : {std::nanf(""), infinity, -infinity}) {
        linear.values.back() = value;
        EXPECT_THAT(renderFaults(linear, {}), ElementsAre(HasSubstr("NaN or an infinity")));
    }
}

TEST_F(Check, ACaseThatCannotRenderFailsAlone) {
    writeSuite("scene = 'absent.obj'");
    const RunSummary summary = run();
    EXPECT_EQ(summary.code, ExitCode::input);
    EXPECT_THAT(summary.text, HasSubstr("1 passed, 1 failed"));
}

TEST_F(Check, TimingsNeedABaselineOfThisDevice) {
    writeSuite("timing = {seconds = 0.01, max_slowdown = 100}");
    EXPECT_THAT(run({.filters = {"b"}, .timings = true}).text, HasSubstr("timings.json is missing"));
    EXPECT_THAT(run({.filters = {"b"}, .update = true, .timings = true}).text, HasSubstr("1 updated"));
    EXPECT_EQ(run({.filters = {"b"}, .timings = true}).code, ExitCode::success);
    const fs::path file = folder / "refs" / listFiles(folder / "refs").back();
    EXPECT_EQ(readBaseline(file).passes.back().name, "frame");
    writeBaseline(file, {.passes = {{"frame", 1e-9}}});
    EXPECT_THAT(run({.filters = {"b"}, .timings = true}).text, HasSubstr("frame takes"));
}

TEST_F(Check, OutputsStayOutOfTheReferences) { EXPECT_THROW(run({.outputs = {folder / "refs"}}), InputError); }

TEST_F(Check, JunitCannotReplaceTheReport) {
    EXPECT_THROW(run({.outputs = {.folder = folder / "out", .junit = folder / "out/report.json"}}), InputError);
}

TEST_F(Check, ANameStaysTextInEveryReport) {
    writeSuite("[[case]]\nname = '<i>\"x\"|&y'");
    run({.outputs = {folder / "out"}});
    for (const char* file : {"out/junit.xml", "out/index.html", "out/summary.md"}) {
        EXPECT_THAT(readOwnFile(folder / file), Not(HasSubstr("<i>\"x\"|&y"))) << file;
    }
    EXPECT_THAT(readOwnFile(folder / "out/junit.xml"), HasSubstr("&lt;i&gt;&quot;x&quot;|&amp;y"));
}

TEST_F(Check, MergeJoinsEveryShardAndNoticesAWrongOne) {
    writeSuite("exposure = 1");
    for (const size_t number : {1U, 2U, 3U}) run({.shard = {number, 3}, .outputs = {folder / std::to_string(number)}});
    run({.options = {.flags = {{"seed", "1"}}}, .shard = {3, 3}, .outputs = {folder / "other"}});
    const auto merge = [&](const char* first, const char* second, const char* third) {
        return mergeShards({folder / first, folder / second, folder / third}, "", {folder / "all"});
    };
    EXPECT_THAT(
        [&] {
            mergeShards({folder / "1", folder / "3"}, "", {});
        },
        ThrowsMessage<InputError>(HasSubstr("missing shard 2/3")));
    EXPECT_THAT([&] { merge("1", "2", "2"); }, ThrowsMessage<InputError>(HasSubstr("both shard 2/3")));
    EXPECT_THAT([&] { merge("1", "2", "other"); }, ThrowsMessage<InputError>(HasSubstr("not of one run")));

    const RunSummary single = run({.outputs = {folder / "single"}});
    const RunSummary merged = merge("3", "1", "2/report.json");
    EXPECT_EQ(merged.code, ExitCode::different);
    EXPECT_EQ(merged.text, single.text);
    EXPECT_EQ(listFiles(folder / "all"), listFiles(folder / "single"));
    EXPECT_EQ(picture("all/images/b.png"), picture("single/images/b.png"));
}

}  // namespace rl
