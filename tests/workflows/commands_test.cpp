#include <gmock/gmock.h>

#include "tests/workflows/workspace.hpp"

namespace rl {
namespace {

using testing::HasSubstr;

}  // namespace

TEST(Render, LayersOptionsInTheirOrder) {
    const Workspace work;
    work.write("a.toml", "method = 'ssr:steps=7,stride=2'\nsize = '20x10'\nexposure = 1\nseed = 1");
    ASSERT_THAT(
        work.run("render scene.toml --set seed=2 --set ssr.stride=3 --config a.toml -o out/a.png --report out/a.json"),
        Succeeds());
    const Json result = work.json("out/a.json")["results"][0];
    EXPECT_EQ(result["method"], "ssr:steps=7");
    EXPECT_EQ(result["image"], "a.png");
    EXPECT_EQ(result["settings"]["tonemap"], "none");
    EXPECT_EQ(result["settings"]["exposure"], "1");
    EXPECT_EQ(result["settings"]["seed"], "2");
    EXPECT_EQ(result["settings"]["ssr.stride"], "3");
    EXPECT_EQ(work.image("out/a.png").size(), ivec2(20, 10));
}

TEST(Render, WritesEveryAovThatTheMethodHas) {
    const Workspace work;
    ASSERT_THAT(work.run("render scene.toml -m mirror --aov ALL -o a.png --report a.json"), Succeeds());
    EXPECT_EQ(work.image("a.hit-distance.png").size(), ivec2(64, 36));
    EXPECT_GT(work.json("a.json")["results"][0]["shares"]["method"]["mirror"], 0.5);
}

TEST(Render, FailsWithTheRightCodeAndLosesNothing) {
    const Workspace work;
    const std::string scene = readFile(work / "scene.toml");
    work.write("a.png", "earlier");
    work.write("bad.toml", "\nmethod = 'srr'");
    const std::vector<std::tuple<std::string, int, std::string>> cases{
        {"scene.toml -o a.png --sampels 2", 2, "Did you mean '--samples'?"},
        {"scene.toml -o a.png --report scene.toml", 2, "is an input"},
        {"scene.toml -o a.png --report ./a.png", 2, "two outputs"},
        {"scene.toml -o a.png -m ssr -m mirror", 2, "one method"},
        {"scene.toml -o a.png --config bad.toml", 2, "bad.toml:2:10: a method must be"},
        {"missing.glb -o a.png", 2, "missing.glb"},
        {"scene.toml -o a.png --device 200", 3, "200"},
        {"scene.toml -o a.png --report a.png/b.json", 4, "cannot write"}};
    for (const auto& [arguments, code, message] : cases) {
        const auto outcome = work.run("render " + arguments);
        EXPECT_EQ(outcome.code, code) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
    EXPECT_EQ(readFile(work / "scene.toml"), scene);
    EXPECT_EQ(readFile(work / "a.png"), "earlier");
}

TEST(Bench, ReportsPassesThatAddUpAndIsQuietWhenAsked) {
    const Workspace work;
    const auto outcome = work.run("bench scene.toml -m mirror --frames 4 --report a.json --quiet");
    ASSERT_THAT(outcome, Succeeds());
    EXPECT_EQ(outcome.err, "");
    const Json result = work.json("a.json")["results"][0];
    double total = 0;
    for (const Json& pass : result["passes"]) total += pass["ms"].get<double>();
    EXPECT_GT(total, 0);
    EXPECT_DOUBLE_EQ(total, result["frame_ms"]);
    EXPECT_EQ(result["spread"]["frames"], 4);
}

TEST(Compare, RanksTheMirrorFirstOnAMirrorAndGivesThePicturesThatRenderDoes) {
    const Workspace work;
    ASSERT_THAT(work.run("compare scene.toml -m none -m mirror -m raytraced -o out --cache off"), Succeeds());
    const Json results = work.json("out/report.json")["results"];
    ASSERT_EQ(results.size(), 3U);
    EXPECT_LT(3 * reflectiveError(results[1]), reflectiveError(results[0]));
    EXPECT_TRUE(results[2]["reference"]["converged"]);
    ASSERT_THAT(work.run("render scene.toml -m mirror -o mirror.png"), Succeeds());
    EXPECT_TRUE(work.image("mirror.png") == work.image("out/mirror.png"));
}

TEST(Compare, CachesTheReferenceByContentWhateverTheReflectionOptions) {
    const Workspace work(0.3);
    const auto traced = [&](const std::string& folder, const std::string& more) {
        EXPECT_THAT(
            work.run(fmt::format("compare scene.toml -m none --cache cache --reference-rays 4 -o {} {}", folder, more)),
            Succeeds());
        return work.json(folder + "/report.json")["results"][1]["reference"]["cached"] == false;
    };
    EXPECT_TRUE(traced("a", ""));
    EXPECT_FALSE(traced("b", "--set reflections.max_roughness=0.1 --set reflections.bounces=1"));
    EXPECT_TRUE(work.image("a/reference.png") == work.image("b/reference.png"));
    work.writeScene(0.35);
    EXPECT_TRUE(traced("c", ""));
}

TEST(Sweep, WritesARowAndAPictureForEachVariant) {
    const Workspace work;
    ASSERT_THAT(work.run("sweep scene.toml -m mirror --vary scale=0.25,1 -o out --cache off"), Succeeds());
    const Json results = work.json("out/report.json")["results"];
    EXPECT_GT(reflectiveError(results[0]), reflectiveError(results[1]));
    EXPECT_EQ(work.image("out/" + results[0]["image"].get<std::string>()).size(), ivec2(64, 36));
    EXPECT_THAT(readFile(work / "out/table.csv"), testing::ContainsRegex(",mirror.scale\nmirror:scale=0.25,.*,0.25\n"));
}

TEST(Tune, WritesAConfigThatRenderTakesOrSaysThatNothingFits) {
    const Workspace work;
    const std::string tune = "tune scene.toml -m none -m mirror --trials 2 --reference-rays 2 --cache off -o a.toml ";
    EXPECT_EQ(work.run(tune + "--budget-ms 0.001").code, 1);
    EXPECT_FALSE(std::filesystem::exists(work / "a.toml"));
    ASSERT_THAT(work.run(tune + "--budget-ms 100000"), Succeeds());
    ASSERT_THAT(work.run("render scene.toml --config a.toml -o a.png --report a.json"), Succeeds());
    EXPECT_EQ(work.json("a.json")["results"][0]["method"], "mirror");
}

TEST(Tune, FitsAnAutomaticHeldOutCameraToThePicture) {
    const Workspace work;
    const std::string options = " scene.toml -m none --size 24x48 --camera auto --reference-rays 2 --cache off ";
    ASSERT_THAT(work.run("compare" + options + "-o a"), Succeeds());
    ASSERT_THAT(work.run("tune" + options + "--held-out auto --trials 1 --max-error 1 --report b.json"), Succeeds());
    const Json compared = work.json("a/report.json")["results"][0]["error"];
    EXPECT_GT(compared["flip"], 0);
    EXPECT_EQ(work.json("b.json")["tune"]["best_default"]["error"], compared);
}

TEST(Motion, FitsAnAutomaticKeyCameraToThePicture) {
    const Workspace work;
    const std::string options = " scene.toml -m none --size 24x48 --camera auto ";
    ASSERT_THAT(work.run("render" + options + "-o a.png"), Succeeds());
    ASSERT_THAT(work.run("motion" + options + "--through auto --frames 1 --no-reference -o b"), Succeeds());
    EXPECT_TRUE(work.image("a.png") == work.image("b/none/0000.png"));
}

TEST(Motion, ReplaysAdaptiveQualityToThePixel) {
    const Workspace work;
    const std::string motion = "motion scene.toml -m mirror --frames 10..16 --orbit 30 ";
    ASSERT_THAT(work.run(motion + "--budget-ms 0.001 --no-reference -o a"), Succeeds());
    ASSERT_THAT(work.run(motion + "--replay a/report.json --reference-rays 2 --cache off -o b"), Succeeds());
    const Json replayed = work.json("b/report.json")["results"][0];
    EXPECT_EQ(replayed["frames"][6]["level"], 1);
    EXPECT_GT(replayed["error"]["flip_reflective"], 0);
    EXPECT_TRUE(work.image("a/mirror/0016.png") == work.image("b/mirror/0016.png"));
    EXPECT_FALSE(work.image("a/mirror/0010.png") == work.image("a/mirror/0011.png"));
}

}  // namespace rl
