#include <gmock/gmock.h>

#include "core/experiment/compare/equal_time.hpp"
#include "core/experiment/engines.hpp"
#include "core/experiment/tune/tune_search.hpp"
#include "core/report/short_names.hpp"
#include "core/report/table.hpp"
#include "tests/workflows/workspace.hpp"

namespace rl {

using testing::HasSubstr;

TEST(Study, PutsScenesAndCamerasInOneTableWithMeansAndAFigureOfRealText) {
    const Workspace work;
    const std::string scene = readFile(work / "scene.toml");
    work.write("b/scene.toml", scene);
    work.writeScene(0.3);
    work.write("a/scene.toml", readFile(work / "scene.toml"));
    ASSERT_THAT(work.run("compare a/scene.toml b/scene.toml --cameras 0,auto -m none -m mirror --label 'Ωurs <&>' "
                         "--frames 1 --reference-rays 2 --cache off -o out"),
                Succeeds());
    const Json report = work.json("out/report.json");
    ASSERT_EQ(report["results"].size(), 12U);
    EXPECT_EQ(report["groups"][3], (Json{{"group", "b, auto"}, {"scene", "b/scene.toml"}, {"camera", "auto"}}));
    double sum = 0;
    for (const size_t i : {1U, 3U, 5U, 7U}) sum += reflectiveError(report["results"][i]);
    EXPECT_NEAR(reflectiveError(report["means"][1]), sum / 4, 1e-12);
    EXPECT_THAT(readFile(work / "out/table.md"), HasSubstr(fmt::format("| **{:.4f}** |", sum / 4)));

    ASSERT_THAT(work.run("render b/scene.toml --camera auto -m mirror -o alone.png"), Succeeds());
    EXPECT_TRUE(work.image("alone.png") == work.image("out/" + report["results"][7]["image"].get<std::string>()));
    EXPECT_THAT(work.shell("pdftotext out/figure.pdf -").out,
                testing::AllOf(HasSubstr("Ωurs <&>"), HasSubstr("reference, b, auto")));
    EXPECT_THAT(readFile(work / "out/figure.svg"), HasSubstr(">Ωurs &lt;&amp;&gt;</text>"));
}

TEST(EqualTime, FindsTheSamplesOfAFrameWithAFixedCost) {
    const auto frame = [](int samples) { return std::pair(samples, 4.0 + 6 * samples); };
    EXPECT_EQ(samplesToFill(100, frame(1), frame(1)), 10);
    EXPECT_EQ(samplesToFill(100, frame(1), frame(10)), 16);
    EXPECT_EQ(samplesToFill(100, frame(10), frame(16)), 16);
    EXPECT_EQ(samplesToFill(1, frame(1), frame(1)), 1);
}

TEST(EqualTime, SaysWhichMethodCannotFit) {
    const auto outcome =
        Workspace().run("compare scene.toml -m ssr --equal-time 1e-9 --frames 1 --reference-rays 2 --cache off -o out");
    EXPECT_THAT(outcome, Succeeds());
    EXPECT_THAT(outcome.err, HasSubstr("with one sample, which is over the equal time"));
}

TEST(Table, MarksTheBestOfEachGroup) {
    const Table table{{"a", "b", "group"},
                      {{"1", "1", "x"}, {"2", "2", "x"}, {"3", "", "y"}, {"4", "9", "y"}},
                      {{"a", Table::Best::lowest}, {"b", Table::Best::highest}}};
    EXPECT_THAT(table.markdown(), HasSubstr("| **1** | 1 | x |\n| 2 | **2** | x |\n| **3** |  | y |\n| 4 | 9 | y |"));
    EXPECT_THAT(table.latex(), HasSubstr("\\textbf{1} & 1 & x"));
    EXPECT_THAT(table.csv(), HasSubstr("\n1,1,x\n"));
}

TEST(ShortNames, StartWithWhatDiffers) {
    const std::vector<std::string> names{"ssr:a=1,b=1", "ssr:a=1,b=2", "lab/mine.glsl+ssr:a=1", "Ours: fast"};
    EXPECT_THAT(shortNames(names), testing::ElementsAre("b=1 (ssr)", "b=2 (ssr)", "mine.glsl+ssr", "Ours: fast"));
}

TEST(Engines, ShipNothingBeyondThemselvesAndTuneOnlyWhatTheyName) {
    ASSERT_THAT(engineNames(), testing::ElementsAre("babylon", "eevee", "godot-4", "unity-hdrp"));
    const auto anything = [](const MethodSpec& method) {
        const double error = 1.0 / static_cast<double>(method.text().size());
        return Result{.method = method.text(), .frames = {{{"all", 1}}}, .error = Score{error, error}};
    };
    for (const std::string_view name : engineNames()) {
        const Engine& engine = *findEngine(name);
        std::vector<MethodSpec> starts;
        starts.reserve(engine.chains.size());
        for (const std::string& chain : engine.chains)
            starts.push_back(MethodSpec::parse(fmt::format("{}@{}", chain, name)));
        EXPECT_EQ(starts.front().text(), fmt::format("@{}", name));
        for (const TuneTrial& trial : searchSettings(starts, Settings(), {TuneGoal::Limit::time, 2}, 15, anything)) {
            const RenderJob job = RenderJob().with(MethodSpec::parse(trial.method.text()));
            EXPECT_THAT(beyondEngines(job), testing::IsEmpty()) << trial.method.text();
            for (const Override& option : trial.method.options)
                EXPECT_TRUE(std::ranges::contains(engine.settings, option.key, &Engine::Setting::option)) << option.key;
            for (const Engine::Setting& setting : engine.settings) {
                if (setting.option.empty() || !job.method.uses(setting.option)) continue;
                EXPECT_THAT(setting.values, testing::Contains(testing::Key(job.settings.text(setting.option))))
                    << setting.name;
            }
        }
    }
    EXPECT_THAT(beyondEngines(RenderJob().with(MethodSpec::parse("ssr:backfaces=shaded"))),
                testing::Contains("shaded back faces"));
}

TEST(Engines, TuneGivesItsPickUnderTheirOwnNames) {
    const Workspace work;
    const std::string tune =
        "tune scene.toml --engine godot-4 --trials 1 --frames 1 --budget-ms 1e6 --reference-rays 2 --cache off ";
    const auto outcome =
        work.run(tune + "-m ssr+baked-probe:ssr.resolution=full,probe.resolution=16 --report - -o a.toml");
    ASSERT_THAT(outcome, Succeeds());
    const Json settings = Json::parse(outcome.out)["tune"]["engine"]["settings"];
    EXPECT_EQ(settings["rendering/environment/screen_space_reflection/half_size"], "false");
    EXPECT_EQ(settings["Environment.ssr_depth_tolerance"], "0.5");
    EXPECT_EQ(settings["Environment.ssr_enabled"], "true");
    EXPECT_EQ(settings["ReflectionProbe.update_mode"], "UPDATE_ONCE");
    EXPECT_THAT(findEngine("godot-4")->settingsFor(MethodSpec::parse("baked-probe@godot-4")),
                testing::Contains(testing::Pair("Environment.ssr_enabled", "false")));
    EXPECT_THAT(readFile(work / "a.toml"),
                testing::AllOf(HasSubstr("Environment.ssr_max_steps = 64"), HasSubstr("ssr.steps = 64")));
    EXPECT_THAT(work.run(tune + "-m mirror").err, HasSubstr("godot-4 has no chain mirror"));
}

TEST(Scripts, GetJsonAloneOnStandardOutputAndListCasesFromPatterns) {
    const Workspace work;
    for (const char* name : {"b", "a"})
        work.write(fmt::format("[x]/scenes/{}.toml", name), readFile(work / "scene.toml"));
    work.write("[x]/suite.toml", "[[case]]\nname = 'room'\nscene = 'scenes/*.toml'\nmatrix.method = ['none']");
    EXPECT_EQ(work.run("check '[x]/suite.toml' --list").out, "room-a-none\nroom-b-none\n");
    EXPECT_EQ(Json::parse(work.run("check '[x]/suite.toml' --list --json --shard 2/2").out)["cases"][0]["name"],
              "room-b-none");
    const auto checked = work.run("check '[x]/suite.toml' --json --filter '*-a-*'");
    EXPECT_EQ(checked.code, 1);
    EXPECT_EQ(Json::parse(checked.out)["results"][0]["status"], "failed");
    EXPECT_EQ(Json::parse(work.run("bench scene.toml -m none --frames 1 --report -").out)["results"][0]["method"],
              "none");
    work.write("empty.toml", "[[case]]\nname = 'room'\nscene = '*.glb'");
    EXPECT_THAT(work.run("check empty.toml --list").err, HasSubstr("empty.toml:3:9: no scene matches"));
}

}  // namespace rl
