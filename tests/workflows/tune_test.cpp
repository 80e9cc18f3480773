#include "core/experiment/tune/tune.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/options/toml.hpp"
#include "core/report/ranking.hpp"

namespace rl {
namespace {

/// A made-up renderer. Depth parallax halves the error at 6 ms, and each lower SSR resolution saves 4 ms.
Result modelledResult(const MethodSpec& method) {
    const Settings settings = Settings().apply(method.options);
    const bool depth = settings.is("probe.parallax", "depth");
    const double halvings = settings.is("ssr.resolution", "full") ? 0 : settings.is("ssr.resolution", "half") ? 2 : 1;
    const bool ssr = method.chain.front() == "ssr";
    const double ms = 5 + (depth ? 6 : 0) + (ssr ? 12 - 4 * halvings : 0);
    const double error = (depth ? 0.2 : 0.4) * (ssr ? 0.5 + 0.05 * halvings : 1);
    return {.method = method.text(), .frames = {{{"all", ms}}}, .error = Score{error, error}};
}

std::vector<TuneTrial> searchModel(const TuneGoal& goal, const std::string& options = "") {
    const std::vector starts{MethodSpec::parse("baked-probe" + options),
                             MethodSpec::parse("ssr+baked-probe" + options)};
    std::vector<TuneTrial> trials = searchSettings(starts, Settings(), goal, 30, modelledResult);
    std::ranges::stable_sort(trials,
                             [&](const TuneTrial& a, const TuneTrial& b) { return goal.prefers(a.result, b.result); });
    return trials;
}

}  // namespace

TEST(TuneSearch, FindsAnOptimumThatTakesTwoChanges) {
    const Result best = searchModel({TuneGoal::Limit::time, 17}).front().result;
    EXPECT_EQ(best.frameMs(), 15);
    EXPECT_DOUBLE_EQ(best.reflectiveError(), 0.12);
}

TEST(TuneSearch, FindsTheFastestWithinAnError) {
    EXPECT_EQ(searchModel({TuneGoal::Limit::error, 0.115}).front().result.frameMs(), 19);
}

TEST(TuneSearch, RepeatsNothingAndKeepsWhatTheUserFixed) {
    std::set<std::pair<std::string, std::map<std::string, std::string>>> seen;
    for (const TuneTrial& trial : searchModel({TuneGoal::Limit::time, 17}, ":parallax=box")) {
        const Settings settings = Settings().apply(trial.method.options);
        EXPECT_TRUE(settings.is("probe.parallax", "box"));
        EXPECT_TRUE(seen.emplace(trial.method.chainText(), settings.changed()).second) << trial.method.text();
    }
    EXPECT_GT(seen.size(), 10U);
}

TEST(TuneChoice, MustFitWhereItWasTunedAndWhereItWasNot) {
    const auto resultOf = [](double ms, double error) {
        return Result{.frames = {{{"all", ms}}}, .error = Score{error, error}};
    };
    const auto trial = [&](const char* method, double ms, double error) {
        return TuneTrial{MethodSpec::parse(method), resultOf(ms, error)};
    };
    const std::vector trials{trial("mirror", 11, 0.1), trial("ssr", 5, 0.4), trial("ssr:steps=1", 8, 0.3),
                             trial("ssr:steps=2", 9, 0.2)};
    const std::map<std::string, Result> elsewhere{{"mirror", resultOf(9, 0.1)},
                                                  {"ssr", resultOf(5, 0.4)},
                                                  {"ssr:steps=1", resultOf(8, 0.35)},
                                                  {"ssr:steps=2", resultOf(12, 0.2)}};
    const auto choiceWithin = [&](double ms) {
        return chooseTrial(trials, 2, {TuneGoal::Limit::time, ms},
                           [&](const MethodSpec& method) { return elsewhere.at(method.text()); });
    };
    EXPECT_EQ(choiceWithin(10).bestDefault.method.text(), "ssr");
    EXPECT_EQ(choiceWithin(10).pick.method.text(), "ssr:steps=1");
    EXPECT_EQ(choiceWithin(12).pick.method.text(), "mirror");
    EXPECT_FALSE(choiceWithin(4).pick.fits);
}

TEST(TuneChoice, SearchesAgainWithRoomForACostlierCamera) {
    // Every option that is set costs a millisecond and lowers the error, so the first search fills the budget.
    const auto costing = [](double factor) {
        return [factor](const MethodSpec& method) {
            const auto changes = static_cast<double>(Settings().apply(method.options).changed().size());
            const double error = 0.4 * std::pow(0.8, changes);
            return Result{
                .method = method.text(), .frames = {{{"all", factor * (1 + changes)}}}, .error = Score{error, error}};
        };
    };
    const std::vector starts{MethodSpec::parse("mirror+ssr+baked-probe")};
    const TuneGoal goal{TuneGoal::Limit::time, 12};
    const auto once = chooseTrial(searchSettings(starts, Settings(), goal, 40, costing(1)), 1, goal, costing(4));
    ASSERT_EQ(once.pick.result.frameMs(), 4);
    const Finalist pick = searchAndChoose(starts, Settings(), goal, 40, costing(1), costing(4)).pick;
    EXPECT_TRUE(pick.fits);
    EXPECT_EQ(pick.result.frameMs(), 12);
}

TEST(TuneChoice, PicksFromTheFrontThatItReports) {
    const auto trial = [](const char* method, double ms, double error) {
        return TuneTrial{
            MethodSpec::parse(method),
            {.method = method, .frames = std::vector<PassTimes>(7, {{"ssr/trace", ms}}), .error = Score{error, error}}};
    };
    // The second is as close as the third but slower, and the last breaks the limit on the held-out camera.
    const std::vector trials{trial("ssr", 9, 0.4), trial("ssr:steps=1", 8, 0.3), trial("ssr:steps=2", 6, 0.3),
                             trial("ssr:steps=3", 5, 0.2)};
    Tuning tuning;
    for (const TuneTrial& tried : trials) tuning.trials.push_back(tried.result);
    tuning.choice = chooseTrial(trials, 1, {TuneGoal::Limit::time, 10}, [&](const MethodSpec& method) {
        return method.text() == "ssr:steps=3" ? trial("ssr:steps=3", 11, 0.2).result
                                              : *std::ranges::find(tuning.trials, method.text(), &Result::method);
    });
    EXPECT_EQ(tuning.choice.pick.method.text(), "ssr:steps=2");
    EXPECT_EQ(tuning.rejected(), std::vector<size_t>{3});
    EXPECT_EQ(paretoFront(tuning.ranked()), std::vector<size_t>{2});
}

TEST(TuneChoice, TimesAgainWhatLiesNearTheLimit) {
    const std::vector starts{MethodSpec::parse("baked-probe:parallax=box"),
                             MethodSpec::parse("ssr+baked-probe:parallax=box")};
    const auto unlucky = [](const MethodSpec& method) {
        Result result = modelledResult(method);
        result.frames[0][0].ms *= 1.15;
        return result;
    };
    const auto retime = [](std::span<TuneTrial* const> contenders) {
        for (TuneTrial* trial : contenders) trial->result = modelledResult(trial->method);
    };
    const TuneGoal goal{TuneGoal::Limit::time, 18};
    EXPECT_EQ(searchAndChoose(starts, Settings(), goal, 2, unlucky, modelledResult, retime).pick.method.chainText(),
              "ssr+baked-probe");
}

TEST(TunedConfig, ReadsBackAsTheSameJobFromAnyFolder) {
    const OptionLayers given{
        .flags = {{"Size", "64x36"}, {"animation", "a \"b\"\\"}, {"environment.map", "/x/sky.exr"}}};
    RenderJob job = RenderJob{.settings = Settings().apply(given.flags)}.with(
        MethodSpec::parse("ssr+baked-probe:steps=9,msaa=2,toward_camera=off"));
    const std::string text = configText(job, given, "A comment");
    EXPECT_TRUE(Settings().apply(TomlValue::parse(text, "elsewhere/a.toml").options()) ==
                job.settings.set("method", "ssr+baked-probe"))
        << text;
}

}  // namespace rl
