#include "core/regression/check.hpp"

#include "core/batch/merge.hpp"
#include "core/image/metrics.hpp"
#include "core/io/files.hpp"
#include "core/regression/references.hpp"
#include "core/regression/verdict.hpp"
#include "tests/loading/gltf_builder.hpp"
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
        if (request.suite.empty()) request.suite = folder / "suite.toml";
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
    EXPECT_THAT(readFile(folder / "out/junit.xml"), HasSubstr(R"(tests="2" failures="1" errors="0")"));
}

TEST_F(Check, AFailureNamesAnotherDriver) {
    ReferenceRecord record = readReferenceRecord(folder / "refs/a.png");
    record.provenance.at("driver") = "1.0 Old";
    writeReference(folder / "refs/a.png", Image8(48, 32, 3), record, {});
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
    writeImage(folder / "refs/photo.png", Image8(2, 2, 3), {});
    EXPECT_THAT(run({.update = true}).text, HasSubstr("2 passed, 2 failed"));
    EXPECT_THAT(run({.prune = true}).text, HasSubstr("2 passed, 1 failed, 1 removed"));
    EXPECT_THAT(listFiles(folder / "refs"), ElementsAre("a.png", "b.png", "photo.png"));
}

TEST_F(Check, SuitesThatShareAFolderLeaveEachOthersReferencesAlone) {
    const auto other = folder.write("more/other.toml",
                                    "references = '../refs'\n[[case]]\nname = 'c'\n"
                                    "scene = '../model.obj'\nsize = '48x32'\nmethod = 'none'\ntiming.seconds = 0.01");
    ASSERT_EQ(run({.suite = other, .update = true, .timings = true}).text,
              "updated c\n0 passed, 0 failed, 1 updated\n");
    EXPECT_EQ(run({.prune = true}).text, "2 passed, 0 failed\n");
    EXPECT_EQ(run({.suite = other, .prune = true}).text, "1 passed, 0 failed\n");
    fs::remove(other);
    EXPECT_THAT(run({.prune = true}).text, testing::AllOf(HasSubstr("2 passed, 2 failed\n"), HasSubstr("accept: rm")));
    EXPECT_EQ(listFiles(folder / "refs").size(), 4);
}

TEST_F(Check, PruneKeepsWhatASuiteBesideThisOneUses) {
    fs::copy(folder / "suite.toml", folder / "nightly.toml");
    folder.write("suite.toml",
                 "references = 'refs'\ncase = {name = 'a', scene = 'model.obj', size = '48x32', method = 'none'}");
    EXPECT_EQ(run({.prune = true}).text, "1 passed, 0 failed\n");
    fs::remove(folder / "nightly.toml");
    EXPECT_THAT(run({.prune = true}).text, HasSubstr("removed b.png"));
}

TEST_F(Check, AChangeThatAutomaticFramingCancelsFails) {
    writeSuite("scene = 'scaled.toml'");
    folder.write("scaled.toml", "model = {file = 'model.obj'}");
    EXPECT_EQ(run().code, ExitCode::success);
    folder.write("scaled.toml", "model = {file = 'model.obj', scale = 128}");
    const RunSummary summary = run();
    EXPECT_THAT(summary.text, HasSubstr("FAILED  b\n    the automatic camera position was ("));
    EXPECT_THAT(run({.update = true}).text, HasSubstr("1 updated"));
    EXPECT_EQ(run().code, ExitCode::success);
}

TEST_F(Check, AChangeThatAutomaticExposureCancelsFails) {
    const auto writeLamp = [&](int candela) {
        GltfBuilder lamp;
        lamp.patch(R"({"scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0},
            {"translation": [0, 2, 2], "extensions": {"KHR_lights_punctual": {"light": 0}}}]})");
        lamp.json["extensions"]["KHR_lights_punctual"]["lights"][0] = {{"type", "point"}, {"intensity", candela}};
        folder.write("lamp.gltf", lamp.text());
    };
    folder.write("lit.toml", "model = [{file = 'model.obj'}, {file = 'lamp.gltf'}]");
    writeSuite("scene = 'lit.toml'");
    writeLamp(100000);
    ASSERT_EQ(run({.update = true}).code, ExitCode::success);
    writeLamp(1000000);
    EXPECT_THAT(run().text, HasSubstr("FAILED  b\n    the automatic light scale was"));
}

TEST_F(Check, EmittersOfAnyStrengthAreExposedAlikeAndTheGateSeesTheChange) {
    folder.write("lit.toml", "model = {file = 'model.obj'}\nenvironment.intensity = 0");
    writeSuite("scene = 'lit.toml'");
    const auto writeEmitter = [&](int radiance) {
        folder.write("model.mtl",
                     fmt::format("newmtl floor\nKd 0.8 0.8 0.8\nnewmtl card\nKd 0 0 0\nKe {0} {0} {0}\n", radiance));
    };
    const auto pictureWith = [&](const Overrides& flags) {
        Session session;
        Shot shot =
            session.prepare(makeJob({folder / "lit.toml", {.flags = flags}}, MethodSpec::parse("none:size=48x32")));
        shot.render();
        return std::pair(shot.automaticExposure(), shot.renderer().displayImage());
    };
    writeEmitter(100);
    ASSERT_EQ(run({.update = true}).code, ExitCode::success);
    const auto [stops, image] = pictureWith({});
    EXPECT_LT(stops, -2);
    EXPECT_EQ(pictureWith({{"samples", "2"}, {"time", "1"}, {"shadows.enabled", "false"}}).first, stops);
    EXPECT_EQ(pictureWith({{"exposure", "0"}}).first, 0);

    writeEmitter(1600);
    EXPECT_NEAR(pictureWith({}).first, stops - 4, 0.01);
    EXPECT_LT(rmse(pictureWith({}).second, image), 0.01);
    EXPECT_THAT(run().text, HasSubstr("FAILED  b\n    the automatic exposure was"));
}

TEST_F(Check, AChangeThatTheInferredUnitCancelsFails) {
    const auto writeRoom = [&](float metre) {
        folder.write("room.toml", fmt::format(R"(options.lights = "file"
            camera.position = [0, {1}, 0]
            shape = [{{type = "box", size = [{0}, {0}, {0}], material.double_sided = true}}, {{type = "plane", size = {0}}}])",
                                              6 * metre, metre));
    };
    writeSuite("scene = 'room.toml'\nssr.thickness = '0.1m'");
    writeRoom(1);
    ASSERT_EQ(run({.update = true}).code, ExitCode::success);
    writeRoom(1000);
    EXPECT_THAT(run().text, HasSubstr("the automatic unit in metres was 1 for the reference, and is 0.001"));
}

TEST_F(Check, AReferenceOfAnEarlierReleasePassesAndGainsTheChoicesAtUpdate) {
    const Picture pixels = picture("refs/a.png");
    writeArchivedPng(folder / "refs/a.png", std::get<Image8>(pixels),
                     R"({"schema":1,"made_with":{"reflectlab":"0.2.0"}})", {});
    EXPECT_EQ(run().text, "2 passed, 0 failed\n");
    fs::copy(folder / "refs/a.png", folder / "refs/unknown.png");
    EXPECT_THAT(run({.update = true, .prune = true}).text, HasSubstr("1 passed, 1 failed, 1 updated"));
    EXPECT_TRUE(
        readReferenceRecord(folder / "refs/a.png").choices.value_or(ChoiceValues()).contains("camera position"));
    EXPECT_EQ(picture("refs/a.png"), pixels);
    EXPECT_TRUE(fs::exists(folder / "refs/unknown.png"));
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
    writeImage(folder / "refs/b.png", reference, {});
    EXPECT_EQ(run().code, ExitCode::different);
    writeSuite("tolerance = {max_spot = 8, max_speckle = 4}");
    EXPECT_EQ(run().code, ExitCode::success);
    writeImage(folder / "refs/mask.png", mask, {});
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

TEST_F(Check, OutputsHaveNamesThatArtifactStoresAccept) {
    writeSuite("[[case]]\nname = 'ssr:<\"a\"|b>'\n[[case]]\nname = 'ssr___a__b_'");
    EXPECT_THAT(run({.update = true, .outputs = {folder / "out"}}).text, HasSubstr("0 failed, 2 updated"));
    EXPECT_TRUE(exists(folder / "refs/ssr:<\"a\"|b>.png"));
    const std::vector<fs::path> images = listFiles(folder / "out/images");
    EXPECT_EQ(images.size(), 4);
    for (const fs::path& image : images) {
        EXPECT_EQ(image.string().find_first_of(":\"<>|"), std::string::npos) << image;
        EXPECT_THAT(readFile(folder / "out/report.json"), HasSubstr(image.string()));
    }
}

TEST_F(Check, AMissingTextureFailsAndIsNeverAccepted) {
    const std::string before = readFile(folder / "refs/a.png");
    paintCard("Kd 0 1 0\nmap_Kd lost.png");
    const RunSummary summary = run({.update = true});
    EXPECT_EQ(summary.code, ExitCode::different);
    EXPECT_THAT(summary.text, HasSubstr("lost.png is missing"));
    EXPECT_EQ(readFile(folder / "refs/a.png"), before);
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
    writeBaseline(file, {.passes = {{"frame", 1e-9}}}, {});
    EXPECT_THAT(run({.filters = {"b"}, .timings = true}).text, HasSubstr("frame takes"));
}

TEST_F(Check, TheWorkGateCatchesFivePercentMoreSsrStepsAndPassesCleanRuns) {
    folder.write("suite.toml",
                 "references = 'refs'\n[[case]]\nname = 'a.b'\nscene = 'model.obj'\nsize = '128x96'\nmethod = 'ssr'\n"
                 "ssr = {tracer = 'dda', steps = 20}\ntolerance = {max_spot = 64, max_drift = 255, max_speckle = 100}");
    fs::remove_all(folder / "refs");
    EXPECT_THAT(run({.work = true}).text, HasSubstr("a.b.work.json is missing"));
    EXPECT_THAT(run({.update = true, .work = true}).text, HasSubstr("1 updated"));
    for (int clean = 0; clean < 20; ++clean) EXPECT_EQ(run({.work = true}).text, "1 passed, 0 failed\n");

    const RunSummary more = run({.options = {.flags = {{"ssr.steps", "21"}}}, .work = true});
    EXPECT_EQ(more.code, ExitCode::different);
    EXPECT_THAT(more.text,
                testing::ContainsRegex("ssr/trace has [0-9]+ steps, and its baseline has [0-9]+: [1-4]\\.[0-9]% more"));
    EXPECT_EQ(run({.options = {.flags = {{"ssr.steps", "21"}}}}).code, ExitCode::success) << "the gate is opt-in";
    EXPECT_THAT(workIncreases({{"trace", {.steps = 100}}}, {{"trace", {.steps = 50}}}, 0), testing::IsEmpty());
}

TEST_F(Check, OutputsStayOutOfTheReferences) { EXPECT_THROW(run({.outputs = {folder / "refs"}}), InputError); }

TEST_F(Check, JunitCannotReplaceTheReport) {
    EXPECT_THROW(run({.outputs = {.folder = folder / "out", .junit = folder / "out/report.json"}}), InputError);
}

TEST_F(Check, ANameStaysTextInEveryReport) {
    writeSuite("[[case]]\nname = '<i>\"x\"|&y'");
    run({.outputs = {folder / "out"}});
    for (const char* file : {"out/junit.xml", "out/index.html", "out/summary.md"}) {
        EXPECT_THAT(readFile(folder / file), Not(HasSubstr("<i>\"x\"|&y"))) << file;
    }
    EXPECT_THAT(readFile(folder / "out/junit.xml"), HasSubstr("&lt;i&gt;&quot;x&quot;|&amp;y"));
}

TEST_F(Check, MergeJoinsEveryShardAndNoticesAWrongOne) {
    writeSuite("exposure = 1");
    for (const size_t number : {1U, 2U, 3U}) run({.shard = {number, 3}, .outputs = {folder / std::to_string(number)}});
    run({.options = {.flags = {{"seed", "1"}}}, .shard = {3, 3}, .outputs = {folder / "other"}});
    const auto merge = [&](const char* first, const char* second, const char* third) {
        return mergeShards({folder / first, folder / second, folder / third}, "", {folder / "all"});
    };
    EXPECT_THAT([&] { mergeShards({folder / "1", folder / "3"}, "", {}); },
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

TEST_F(Check, MergeRefusesAShardWhoseInputsHaveChanged) {
    folder.write("inner.obj", readFile(folder / "model.obj"));
    folder.write("b.toml", "model.file = 'inner.obj'");
    writeSuite("scene = 'b.toml'");
    for (const char* input : {"inner.obj", "b.toml", "refs/b.png"}) {
        const ScratchFolder reports;
        const auto merge = [&] { return mergeShards({reports / "1", reports / "2"}, "", {}).code; };
        for (const size_t number : {1U, 2U}) run({.shard = {number, 2}, .outputs = {reports / std::to_string(number)}});
        EXPECT_EQ(merge(), ExitCode::success);
        folder.write(input, readFile(folder / input) + "\n");
        EXPECT_THAT(merge, ThrowsMessage<InputError>(HasSubstr(std::string(input) + " has changed since")));
    }
}

TEST_F(Check, MergeComparesTheShardsInputsWhereItHasNoSources) {
    const ScratchFolder reports;
    run({.shard = {2, 2}, .outputs = {reports / "2"}});
    run({.shard = {1, 2}, .outputs = {reports / "1"}});
    paintCard("Kd 0 0 1");
    run({.shard = {1, 2}, .outputs = {reports / "later"}});
    fs::remove_all(folder.path());
    const auto merge = [&](const char* first) { return mergeShards({reports / first, reports / "2"}, "", {}).code; };
    EXPECT_EQ(merge("1"), ExitCode::success);
    EXPECT_THAT([&] { merge("later"); }, ThrowsMessage<InputError>(HasSubstr("read different versions of")));
}

TEST_F(Check, ARunThatDoesNotFinishLeavesNoEarlierVerdict) {
    const RunOutputs outputs{.folder = folder / "out", .junit = folder / "junit.xml"};
    run({.outputs = outputs});
    prepareRunOutputs(outputs, {});
    EXPECT_THAT(listFiles(folder / "out"), ElementsAre("images/a.png", "images/b.png"));
    EXPECT_FALSE(fs::exists(outputs.junit));
    EXPECT_THAT([&] { mergeShards({folder / "out"}, "", {}); },
                ThrowsMessage<InputError>(HasSubstr("Did its shard finish?")));
    prepareRunOutputs({.report = folder.write("notes.json", "{}")}, {});
    EXPECT_TRUE(fs::exists(folder / "notes.json"));
}

}  // namespace rl
