#include "core/report/figure/caption.hpp"
#include "tests/workflows/workspace.hpp"

namespace rl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Runs a command that scores methods on the workspace's scene, and returns its report.
Json scoredRun(const Workspace& work, const std::string& command, const std::string& arguments) {
    EXPECT_THAT(work.run(fmt::format("{} scene.toml {} --reference-rays 2 --cache off -o out", command, arguments)),
                Succeeds());
    return work.json("out/report.json");
}

std::string warningsOf(const Json& report) { return report.value("warnings", Json::array()).dump(); }

}  // namespace

TEST(OneReference, ABlackPictureIsLastInEveryCommand) {
    const Workspace work;
    work.write("black.glsl", "vec3 effect(vec2 uv) { return vec3(0.0); }");
    const std::string methods = "-m none:post.chain=black.glsl -m none --frames 2";
    for (const char* command : {"compare", "motion"}) {
        const Json results = scoredRun(work, command, methods)["results"];
        EXPECT_GT(reflectiveError(results[0]), 2 * reflectiveError(results[1])) << command;
        EXPECT_THAT(results[0]["notes"].dump(), HasSubstr("the reference has post.chain=''")) << command;
    }
    ASSERT_THAT(work.run("tune scene.toml --trials 2 --budget-ms 1e5 --cache off --report tuned.json " + methods),
                Succeeds());
    EXPECT_EQ(work.json("tuned.json")["tune"]["pick"]["method"], "none");
}

TEST(OneReference, JaggedEdgesAreWorseAndSmootherOnesBetter) {
    const Workspace work;
    Json results = scoredRun(work, "compare", "-m mirror:msaa=1 -m mirror --frames 1")["results"];
    ASSERT_EQ(results.size(), 3U);
    EXPECT_GT(results[0]["error"]["flip"], results[1]["error"]["flip"]);
    results = scoredRun(work, "sweep", "-m mirror --vary samples=1,16 --frames 1")["results"];
    ASSERT_EQ(results.size(), 3U);
    EXPECT_GT(results[0]["error"]["flip"], results[1]["error"]["flip"]);
}

TEST(OneReference, HarmToWhatIsNotReflectiveCountsToo) {
    const Workspace work;
    // The sky in the top rows is not reflective, and lies farther from the floor than FLIP's filters reach.
    work.write("blot.glsl",
               "vec3 effect(vec2 uv) { return depthAt(uv) > 1e3 && "
               "abs(uv.y - 0.5) > 0.45 ? vec3(0.0) : colorAt(uv); }");
    const std::string methods = "-m mirror:post.chain=blot.glsl -m mirror --size 160x120 --frames 2";
    for (const char* command : {"compare", "motion"}) {
        const Json results = scoredRun(work, command, methods)["results"];
        EXPECT_GT(results[0]["error"]["flip_elsewhere"], 0.05) << command;
        EXPECT_GT(reflectiveError(results[0]), reflectiveError(results[1]) + 0.05) << command;
        EXPECT_FALSE(results[1]["error"].contains("flip_elsewhere")) << command;
    }
    ASSERT_THAT(work.run("tune scene.toml --trials 2 --budget-ms 1e5 --reference-rays 2 --cache off --report t.json " +
                         methods),
                Succeeds());
    EXPECT_EQ(work.json("t.json")["tune"]["pick"]["method"], "mirror");
}

TEST(OneReference, ASweepOverTheSubjectMakesGroups) {
    const Workspace work;
    const Json results = scoredRun(work, "sweep", "-m none -m mirror --vary size=16x9,128x72 --frames 1")["results"];
    ASSERT_EQ(results.size(), 6U);
    EXPECT_EQ(results[1]["group"], "size=128x72");
    EXPECT_EQ(results[1]["reference_image"], results[3]["reference_image"]);
    EXPECT_EQ(work.image("out/" + results[1]["reference_image"].get<std::string>()).size(), ivec2(128, 72));
    // The closest of each group is on its front, whatever the other group does.
    EXPECT_EQ(results[2]["pareto"], true);
    EXPECT_EQ(results[3]["pareto"], true);
    EXPECT_THAT(readFile(work / "out/table.md"), HasSubstr("|\n\n| method"));
    EXPECT_THAT(readFile(work / "out/plot-2.svg"), testing::AllOf(HasSubstr("128x72"), Not(HasSubstr("16x9"))));
}

TEST(IneffectiveOptions, AreReportedWhereverTheyAreGiven) {
    const Workspace work;
    work.write("tuned.toml", "method = 'ssr'");
    const std::vector<std::tuple<std::string, std::string, std::string>> cases{
        {"sweep", "-m ssr --vary stride=1,8", "ssr.stride has no effect on ssr"},
        {"sweep", "-m none --vary time=0,1", "time has no effect"},
        {"compare", "-m ssr:refinements=2", "ssr.refinements has no effect"},
        {"compare", "-m ssr --set ssr.fresnel_power=2", "ssr.fresnel_power has no effect"},
        {"compare", "-m none --set ao.radius=2", "ao.radius has no effect"},
        {"compare", "--set method=sspr", "Give -m sspr"},
        {"compare", "--config tuned.toml", "Give -m ssr"},
        {"compare", "-m none --set ssr.steps=8", "no method that is rendered reads it"},
        {"compare", "-m ssr:steps=2 --set ssr.steps=8", "a value of its own"},
        {"motion", "-m ssr -m ssr:stride=8", "ssr.stride has no effect"}};
    for (const auto& [command, arguments, message] : cases)
        EXPECT_THAT(warningsOf(scoredRun(work, command, arguments + " --frames 2")), HasSubstr(message)) << arguments;
    EXPECT_THAT(work.run("render scene.toml -m none --set ssr.steps=8 -o a.png").err, HasSubstr("has no effect"));
}

TEST(IneffectiveOptions, AreNotThoseThatChangeAPixelOrAPass) {
    const Workspace work;
    EXPECT_EQ(warningsOf(scoredRun(work, "sweep", "-m ssr:tracer=dda --vary stride=1,8 --frames 1")), "[]");
    EXPECT_EQ(warningsOf(scoredRun(work, "compare", "-m none:lookup=forward -m ssr --set ssr.steps=2 --frames 1")),
              "[]");
}

TEST(ReflectionTime, IsThatOfEveryPassThatAMethodAddsToTheFrame) {
    const Workspace work(0.3);
    const Json results = scoredRun(work, "compare",
                                   "-m none:lookup=forward -m none -m mirror+ssr+realtime-probe -m sspr+raytraced "
                                   "-m ssr:lookup=forward --frames 3")["results"];
    // With the lookup in the view, only the passes that every frame has are left.
    EXPECT_TRUE(results[0]["reflection_ms"].is_null());
    EXPECT_THAT(results[0]["notes"].dump(), HasSubstr("view/opaque"));
    std::set<std::string> shared;
    for (const Json& pass : results[0]["passes"]) shared.insert(pass["name"].get<std::string>());
    for (size_t i = 1; i < 5; ++i) {
        double added = 0;
        for (const Json& pass : results[i]["passes"])
            added += shared.contains(pass["name"]) ? 0 : pass["ms"].get<double>();
        EXPECT_NEAR(results[i]["reflection_ms"].get<double>(), added, 1e-9) << results[i]["method"];
        EXPECT_LE(results[i]["reflection_interval_ms"][0], results[i]["reflection_ms"]);
        EXPECT_GE(results[i]["frame_interval_ms"][1], results[i]["frame_ms"]);
    }
}

TEST(Caption, NamesThePresetAndWhatWasLeftOut) {
    const std::vector<std::string> omissions{"texture 'a.png' was not found", "points and lines are left out"};
    EXPECT_THAT(
        runCaption({.scene = "x/room.glb", .device = {.renderer = "a GPU"}, .presets = {"best"}}, {4, 3}, omissions),
        ElementsAre("room.glb, 4 × 3, preset best. Rendered on a GPU.",
                    "Note: texture 'a.png' was not found; points and lines are left out."));

    const Workspace work;
    work.write("plain.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    work.write("lined.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nl 1 2\n");
    for (const char* name : {"plain", "lined"}) {
        const std::string flags = "-m none --size 32x18 --frames 1 --preset unity-v1 --cache off --columns 1";
        ASSERT_THAT(work.run(fmt::format("compare {0}.obj {1} -o {0}", name, flags)), Succeeds());
    }
    EXPECT_EQ(work.json("plain/report.json")["presets"], Json({"unity-v1"}));
    EXPECT_GT(work.image("lined/figure.png").height, work.image("plain/figure.png").height);
}

TEST(Motion, AReflectionThatDrainsAwayIsUnsteady) {
    const Workspace work;
    work.write("scene.toml", R"(
        options = { size = "128x72", lights = "file", msaa = 1 }
        camera = [{ name = "level", position = [0, 1, 4], target = [0, 0.8, 0], fov = 50 },
                  { name = "down", position = [0, 1, 4], target = [0, -0.7, 0], fov = 50 }]
        [[shape]]
        type = "plane"
        size = 12
        material = { color = 0.5, metallic = 1, roughness = 0 }
        [[shape]]
        type = "box"
        size = [10, 3, 0.2]
        position = [0, 1.5, 0]
        material = { color = [0.9, 0.2, 0], unlit = true })");
    const Json results =
        scoredRun(work, "motion", "-m ssr -m mirror -m none --through level --through down")["results"];
    for (const size_t steady : {1U, 2U}) {
        for (const char* measure : {"flicker", "drain"})
            EXPECT_GT(results[0]["error"][measure], 2 * results[steady]["error"][measure].get<double>()) << measure;
    }
}

TEST(Motion, RangesOfFramesEqualOneWholeRun) {
    const Workspace work(0.3);
    for (const std::string path : {"", "--orbit 20 --length 6"}) {
        const std::string motion =
            "motion scene.toml -m ssr:denoise=temporal -m none --reference-rays 2 --cache off " + path;
        ASSERT_THAT(work.run(motion + " --frames 6 -o whole"), Succeeds());
        ASSERT_THAT(work.run(motion + " --frames 0..2 -o parts"), Succeeds());
        ASSERT_THAT(work.run(motion + " --frames 3..5 -o parts"), Succeeds());
        for (const char* file :
             {"ssr_denoise=temporal/0004.png", "none/0002.png", "none/0003.png", "reference/0005.png"})
            EXPECT_TRUE(work.image(std::string("whole/") + file) == work.image(std::string("parts/") + file)) << file;
        EXPECT_EQ(work.json("parts/report.json")["results"][0]["frames"][0]["flicker"],
                  work.json("whole/report.json")["results"][0]["frames"][3]["flicker"]);
    }
}

TEST(Motion, ARerunLeavesNoFrameOfAnotherRunAndDeletesNothingElse) {
    const Workspace work;
    const auto framesAfter = [&](const std::string& arguments) {
        EXPECT_THAT(work.run("motion scene.toml -m none --no-reference -o out " + arguments), Succeeds());
        return listFiles(work / "out/none");
    };
    work.write("out/none/0009.png", "the user's");
    EXPECT_EQ(framesAfter("--frames 4").size(), 5U);
    EXPECT_THAT(framesAfter("--frames 2"), ElementsAre("0000.png", "0001.png", "0009.png"));
    EXPECT_THAT(framesAfter("--frames 5..5 --set exposure=1"), ElementsAre("0005.png", "0009.png"));
}

TEST(Motion, ThePageShowsTheWorstFrameAndSaysWhenNothingPops) {
    const Workspace work;
    const Json frames = scoredRun(work, "motion", "-m none --frames 4 --orbit 2")["results"][0]["frames"];
    const Json worst = std::ranges::max(frames.get<std::vector<Json>>(), {},
                                        [](const Json& frame) { return frame["flip_reflective"].get<double>(); });
    const std::string page = readFile(work / "out/index.html");
    EXPECT_THAT(page, HasSubstr("Nothing pops"));
    EXPECT_THAT(page, HasSubstr(fmt::format("none, frame {} (highest error)", worst["frame"].get<int>())));
}

}  // namespace rl
