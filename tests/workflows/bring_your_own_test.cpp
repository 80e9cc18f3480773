#include <gmock/gmock.h>

#include "core/experiment/compare/registration.hpp"
#include "core/image/color.hpp"
#include "core/job/method_spec.hpp"
#include "tests/workflows/workspace.hpp"

namespace rl {
namespace {

using testing::HasSubstr;

constexpr std::string_view flatShader = R"(
    uniform float Red = 0.0;  // tune: 0 1
    Answer reflection(Ray ray) {
        if (!isSky(depthAt(toScreen(ray.origin + ray.direction).xy)) && ray.direction.z < -0.9) return answerOf(vec3(Red, 0.0, 0.0), 1.0);
        return noAnswer();
    })";

/// Blotches that never repeat, as seen `shift` pixels further right and down, and `stops` brighter.
Image8 blotches(ivec2 shift = ivec2(0), float stops = 0, float seed = 0) {
    Image8 image(400, 240, 3);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const vec2 cell = floor(vec2(ivec2(x, y) - shift) / vec2(13, 11));
            const float level =
                0.02F + 0.3F * glm::fract(std::sin(12.9898F * cell.x + 78.233F * cell.y + seed) * 437.585F);
            std::fill_n(image.pixel(x, y), 3, toByte(linearToSrgb(level * std::exp2(stops))));
        }
    }
    return image;
}

}  // namespace

TEST(OwnShader, IsComparedSweptTunedAndCheckedFromAnyFolder) {
    const Workspace work;
    work.write("c++ @home/flat.glsl", flatShader);
    const std::string scored = " scene.toml --reference-rays 2 --cache off --frames 1 -m './c++ @home/flat.glsl' ";
    ASSERT_THAT(work.run("sweep" + scored + "--vary red=0,1 -o out"), Succeeds());
    const Json swept = work.json("out/report.json")["results"];
    EXPECT_EQ(swept[1]["method"], "./c++ @home/flat.glsl:red=1");
    EXPECT_EQ(swept[1]["image"], "flat.glsl_red=1.png");
    EXPECT_GT(swept[1]["reflection_ms"], 0);
    EXPECT_LT(reflectiveError(swept[1]), reflectiveError(swept[0]));

    ASSERT_THAT(work.run("tune" + scored + "--trials 2 --budget-ms 1e6 -o tuned/best.toml"), Succeeds());
    ASSERT_THAT(work.run("render scene.toml --config tuned/best.toml -o tuned.png"), Succeeds());
    EXPECT_TRUE(work.image("tuned.png") == work.image("out/flat.glsl_red=1.png"));

    work.write("c++ @home/suite.toml",
               "[[case]]\nname = 'a'\nscene = '../scene.toml'\nmethod = 'flat.glsl'\nflat.red = 1");
    ASSERT_THAT(work.run("check 'c++ @home/suite.toml' --update"), Succeeds());
    EXPECT_TRUE(work.image("c++ @home/reference_images/a.png") == work.image("tuned.png"));
    work.write("c++ @home/flat.glsl", "uniform float Red = 0.0;\nAnswer reflection(Ray ray) { return noAnswer(); }");
    EXPECT_EQ(work.run("check 'c++ @home/suite.toml'").code, 1);
    EXPECT_THAT(work.run("render scene.toml -m './c++ @home/flat.glsl' -o a.png --report 'c++ @home/flat.glsl'").err,
                HasSubstr("is an input"));
}

TEST(OwnPicture, ScoresAsTheMethodThatDrewItAndIsNotRanked) {
    const Workspace work;
    ASSERT_THAT(work.run("render scene.toml -m ssr -o a=b.png"), Succeeds());
    ASSERT_THAT(work.run("render scene.toml -m ssr -o linear.exr"), Succeeds());
    const auto outcome = work.run(
        "compare scene.toml -m ssr --image 'My engine=a=b.png@1.5ms' --image linear.exr "
        "--metrics ssim,relmse --frames 1 --reference-rays 2 --cache off -o out --json");
    ASSERT_THAT(outcome, Succeeds());
    const Json report = Json::parse(outcome.out);
    const Json& results = report["results"];
    EXPECT_FALSE(report.contains("warnings"));
    EXPECT_EQ(results[1]["method"], "My engine");
    EXPECT_EQ(results[1]["frame_ms"], 1.5);
    EXPECT_EQ(results[1]["pareto"], false);
    EXPECT_EQ(results[1]["error"]["ssim"], results[0]["error"]["ssim"]);
    EXPECT_EQ(reflectiveError(results[1]), reflectiveError(results[0]));
    EXPECT_TRUE(results[2]["frame_ms"].is_null());
    EXPECT_EQ(results[2]["error"]["relmse"], results[0]["error"]["relmse"]);
    EXPECT_NEAR(reflectiveError(results[2]), reflectiveError(results[0]), 1e-3);
    EXPECT_THAT(work.run("compare scene.toml --size 32x18 --image a=b.png -o out").err, HasSubstr("give --size 64x36"));
}

TEST(OwnPicture, IsFoundToBeShiftedExposedFlippedOrOfAnotherView) {
    const Image8 reference = blotches();
    EXPECT_THAT(registerPicture(reference, reference, {}).faults(), testing::IsEmpty());
    for (const ivec2 shift : {ivec2(1, 0), ivec2(-3, 2), ivec2(21, -14)}) {
        const Registration found = registerPicture(reference, blotches(shift, 0.5F), {});
        EXPECT_EQ(found.shift, shift);
        EXPECT_NEAR(found.stops, 0.5, 0.03);
        EXPECT_EQ(found.faults().size(), 2U);
    }
    Image8 flipped = reference;
    for (int y = 0; y < flipped.height; ++y)
        std::copy_n(reference.pixel(0, y), 3 * flipped.width, flipped.pixel(0, flipped.height - 1 - y));
    EXPECT_THAT(registerPicture(reference, flipped, {}).faults(), testing::ElementsAre("seems upside down"));
    EXPECT_FALSE(registerPicture(reference, blotches(ivec2(0), 0, 1.7F), {}).sameView);
}

TEST(OwnFrames, ScoreAsTheMethodThatDrewThemAndGoIntoVideos) {
    const Workspace work;
    const std::string motion = "motion scene.toml --size 63x35 --frames 3 --orbit 20 -m ssr ";
    ASSERT_THAT(work.run(motion + "--no-reference --video webm -o first"), Succeeds());
    for (const int frame : {0, 1, 2})
        work.write(fmt::format("theirs/shot2_{}.png", frame + 9),
                   readFile(work / fmt::format("first/ssr/000{}.png", frame)));
    ASSERT_THAT(
        work.run(motion + "--image Theirs=theirs --label Ours --video mp4 --reference-rays 2 --cache off -o out"),
        Succeeds());
    const Json results = work.json("out/report.json")["results"];
    EXPECT_EQ(results[0]["label"], "Ours");
    EXPECT_EQ(results[1]["error"], results[0]["error"]);
    EXPECT_THAT(readFile(work / "out/motion.mp4"),
                testing::AllOf(HasSubstr("ftyp"), HasSubstr("avc1"), HasSubstr("moov")));
    EXPECT_THAT(readFile(work / "first/ssr.webm"), HasSubstr("V_VP9"));
    std::filesystem::remove(work / "theirs/shot2_10.png");
    EXPECT_THAT(work.run(motion + "--image theirs -o out").err,
                HasSubstr("a frame is missing after theirs/shot2_9.png"));
}

TEST(Export, GivesAModelThatRendersAsTheSceneDoes) {
    const Workspace work;
    ASSERT_THAT(work.run("init lab"), Succeeds());
    const std::string options =
        " --set method=none --size 96x54 --set radiosity.enabled=false --set exposure=0 --set shadows.enabled=false ";
    const std::string scene =
        " lab/scenes/gallery.toml --time 0.4 --eye 1,1.5,3 --target 0,1,0 --set environment.rotation=45";
    ASSERT_THAT(work.run("export" + scene + options + "-o a.glb"), Succeeds());
    ASSERT_THAT(work.run("render" + scene + options + "-o a.png"), Succeeds());
    ASSERT_THAT(
        work.run("render a.glb --set lights=file --set environment.map=a.environment.exr" + options + "-o b.png"),
        Succeeds());
    EXPECT_THAT(work.run("diff a.png b.png --max-flip 0.005"), Succeeds());
}

TEST(Info, GivesMatricesThatPutAnObjectWhereThePictureHasIt) {
    const Workspace work;
    const std::string view = " scene.toml --eye -3,2,5 --target 1,0,0 --fov 35 ";
    const Json info = Json::parse(work.run("info --json" + view).out);
    ASSERT_THAT(work.run("render" + view + "-m none --aov reflective-mask -o a.png"), Succeeds());
    const auto matrix = [&](const char* name) {
        return std::bit_cast<mat4>(info["view"][name].get<std::array<float, 16>>());
    };
    const auto corner = [&](const char* name) {
        return std::bit_cast<vec3>(info["objects"][1][name].get<std::array<float, 3>>());
    };
    EXPECT_EQ(corner("max"), vec3(0.5, 1.2, 0.5));
    const vec4 clip =
        matrix("projection") * matrix("world_to_camera") * vec4(mix(corner("min"), corner("max"), 0.5F), 1);
    const ivec2 pixel((0.5F + vec2(0.5F, -0.5F) * vec2(clip) / clip.w) * vec2(64, 36));
    EXPECT_THAT(std::span(work.image("a.png").pixel(pixel.x, pixel.y), 3), testing::ElementsAre(255, 0, 0));
    const Image8 mask = work.image("a.reflective-mask.png");
    EXPECT_EQ(*mask.pixel(pixel.x, pixel.y), 0);
    EXPECT_EQ(*mask.pixel(32, 30), 255);
}

TEST(Views, ProposeCamerasThatSeeTheMirrorAndFlagsThatRepeatThem) {
    const Workspace work;
    const auto outcome = work.run("views scene.toml --count 2 -m none -o out");
    ASSERT_THAT(outcome, Succeeds());
    const std::string row = split(outcome.out, '\n').at(1);
    ASSERT_THAT(work.run("render scene.toml -m none --aov reflective-mask -o a.png " + row.substr(row.find("--eye"))),
                Succeeds());
    const Image8 mask = work.image("a.reflective-mask.png");
    const double percent =
        100.0 * static_cast<double>(std::ranges::count(mask.values, 255)) / static_cast<double>(mask.values.size());
    EXPECT_GT(percent, 20);
    EXPECT_THAT(row, HasSubstr(fmt::format(" {:.0f} ", percent)));
    EXPECT_THAT(readFile(work / "out/plan.svg"), testing::AllOf(HasSubstr(">box"), HasSubstr(">2</text>")));
}

}  // namespace rl
