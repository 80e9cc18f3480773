#include "core/report/report.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/describe/option_pages.hpp"
#include "core/io/files.hpp"
#include "core/report/figure/plot.hpp"
#include "core/report/ranking.hpp"
#include "core/report/table.hpp"
#include "core/report/viewer/viewer.hpp"
#include "tests/support/scratch_folder.hpp"

namespace rl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Result scoredResult(double ms, double error) {
    return {.frames = std::vector<PassTimes>(5, {{"ssr/trace", ms}}), .error = Score{error, error}};
}

}  // namespace

TEST(Result, PassesAreTheMedianFramesAndAddUp) {
    Result result{.frames = {{{"a", 90}, {"b", 10}}, {{"a", 1}, {"b", 2}}, {{"a", 4}, {"b", 1}}}};
    EXPECT_EQ(result.frameMs(), 5);
    EXPECT_EQ(result.passes().at(0).ms, 4);
    result.frames.push_back({{"a", 2}, {"c", 5}});
    EXPECT_EQ(result.frameMs(), 6);
    EXPECT_EQ(result.frameQuantileMs(0.5), 6);
    EXPECT_EQ(result.frameQuantileMs(1), 100);
}

TEST(Result, TheFrontHoldsWhatNothingBeatsInBoth) {
    const std::vector results{scoredResult(9, 0.1), scoredResult(1, 0.5), scoredResult(5, 0.6), scoredResult(20, 0.2),
                              Result{}};
    EXPECT_THAT(paretoFront(results), ElementsAre(1, 0));
}

TEST(Trace, NestsPassesInFramesEndToEnd) {
    const ScratchFolder folder;
    const Result result{.method = "ssr", .frames = {{{"a", 1.5}, {"b", 2}}}, .setup = {{"load", 1}}};
    writeTrace(folder / "trace.json", {&result, 1}, {});
    const Json trace = Json::parse(readFile(folder / "trace.json"));
    std::vector<std::tuple<std::string, int, int>> slices;
    for (const Json& event : trace["traceEvents"]) {
        if (event["ph"] == "X") slices.emplace_back(event["name"], event["ts"], event["dur"]);
    }
    EXPECT_EQ(slices,
              (decltype(slices){
                  {"setup", 0, 1000}, {"load", 0, 1000}, {"frame", 1000, 3500}, {"a", 1000, 1500}, {"b", 2500, 2000}}));
}

TEST(Table, KeepsNamesAsTextInEveryFormat) {
    const Table table{{"name", "ms"}, {{"=a|b_c,\"d\"&\n\\", "-1.5"}}};
    EXPECT_EQ(table.csv(), "name,ms\n\"'=a|b_c,\"\"d\"\"& \\\",-1.5\n");
    EXPECT_EQ(table.markdown(), "| name | ms |\n|---|--:|\n| =a\\|b\\_c,\"d\"&amp; \\\\ | -1.5 |\n");
    EXPECT_THAT(table.latex(), HasSubstr("=a\\textbar{}b\\_c,\"d\"\\& \\textbackslash{} & -1.5 \\\\\n"));
}

TEST(Table, DropsColumnsThatAreEmptyThroughout) {
    const Table table{{"a", "b", "c"}, {{"x", "", ""}, {"y", "", "1"}}};
    EXPECT_EQ(table.withoutEmptyColumns().csv(), "a,c\nx,\ny,1\n");
}

TEST(Table, AlignsByLettersAndNotBytes) {
    EXPECT_EQ((Table{{"name", "ms"}, {{"é", "100"}, {"\033[1m", "1"}}}.plain()), "name   ms\né     100\n [1m    1\n");
}

TEST(Viewer, NoNameBecomesMarkup) {
    const std::string name = "</script><img src=x>{page}";
    Result result = scoredResult(1, 0.1);
    result.method = name;
    const std::string plot = tradeOffPlot({&result, 1}).svg();
    const std::string html = viewerHtml(
        {.title = name, .command = name, .reference = {{name, "Many"}}, .entries = {{name}}, .plots = {plot}});
    EXPECT_THAT(plot, Not(HasSubstr("<img")));
    EXPECT_THAT(html, Not(HasSubstr("<img")));
    EXPECT_THAT(html, HasSubstr(">TWFueQ==</script>"));
}

TEST(Plot, LabelsEveryPointThoughTheyCoincide) {
    std::vector<Result> results(12, scoredResult(1, 0.1));
    for (size_t i = 0; i < results.size(); ++i) results[i].method = fmt::format("ssr:steps={}", i);
    const std::string svg = tradeOffPlot(results).svg();
    for (size_t i = 0; i < results.size(); ++i) EXPECT_THAT(svg, HasSubstr(fmt::format(">steps={}</text>", i)));
}

TEST(OptionsPage, IsCurrent) {
    EXPECT_TRUE(readFile(REFLECTLAB_SOURCE_DIR "/docs/options.md") == optionsMarkdown())
        << "Run: build/reflectlab options --markdown > docs/options.md";
}

}  // namespace rl
