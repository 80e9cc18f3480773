#include "core/report/ranking.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "core/job/machine_load.hpp"
#include "core/report/result_table.hpp"

namespace rl {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

Result timedResult(const std::vector<double>& reflectionMs, double error) {
    Result result{.method = std::to_string(error), .error = Score{error, error}};
    for (const double ms : reflectionMs) result.frames.push_back({{"view/opaque", 20}, {"ssr/trace", ms}});
    return result;
}

}  // namespace

TEST(Statistics, TheMediansIntervalHasTheRanksOfTheSignTest) {
    for (const auto& [count, low] : {std::pair(1, 1), {5, 1}, {8, 1}, {9, 2}, {20, 6}, {100, 40}, {2000, 956}}) {
        std::vector<double> ranks(static_cast<size_t>(count));
        std::iota(ranks.rbegin(), ranks.rend(), 1);
        EXPECT_EQ(medianInterval(ranks).low, low) << count;
        EXPECT_EQ(medianInterval(ranks).high, count + 1 - low) << count;
    }
}

TEST(Result, TheReflectionPassesAddUpToTheirOwnMedian) {
    const auto frame = [](double view, double trace) {
        return PassTimes{{"view/opaque", view}, {"ssr/trace", trace}, {"environment/lookup", 1}};
    };
    const Result result{.frames = {frame(10, 3), frame(20, 9), frame(30, 2)}};
    EXPECT_EQ(result.reflectionMs(), 4);
    EXPECT_EQ(result.passes().at(1).ms, 3);
    EXPECT_DOUBLE_EQ(totalMs(result.passes()), 30);
}

TEST(Result, NoMethodIsChargedForTheBouncedLight) {
    std::vector results{timedResult({1}, 0.1), timedResult({2}, 0.2)};
    results[0].setup = {{"radiosity/bake", 2000}};
    results[1].setup = {{"probe/bake", 150}};
    const Table table = resultTable(results);
    const auto column = static_cast<size_t>(std::ranges::find(table.columns, "bake ms") - table.columns.begin());
    EXPECT_EQ(table.rows[0].at(column), "");
    EXPECT_EQ(std::stod(table.rows[1].at(column)), 150);
}

TEST(Ranking, TimesThatCannotBeToldApartAreTies) {
    const std::vector results{timedResult({10, 12, 9, 11}, 0.1), timedResult({11, 10, 12, 13}, 0.2),
                              timedResult({20, 25, 19, 21}, 0.3)};
    EXPECT_THAT(paretoFront(results), ElementsAre(0, 1));
    EXPECT_THAT(standings(results)[1].ties, ElementsAre(0));
    EXPECT_EQ(resultTable(results).rows[1].back(), results[0].method);
    EXPECT_TRUE(needsMoreRounds(results[0], results[1]));
    EXPECT_FALSE(needsMoreRounds(results[0], results[2]));
}

TEST(Ranking, DriftThatFallsOnAllAlikeHidesNothing) {
    EXPECT_TRUE(dominates(timedResult({10, 20, 40}, 0.1), timedResult({13, 26, 52}, 0.2)));
}

TEST(Ranking, NeverCrossesGroups) {
    std::vector results{timedResult({1, 1, 1}, 0.1), timedResult({9, 9, 9}, 0.2)};
    results[1].group = "size=64x64";
    EXPECT_THAT(paretoFront(results), ElementsAre(0, 1));
    EXPECT_EQ(tablesByGroup(resultTable(results)).size(), 2U);
}

TEST(Ranking, TheFrontIsTheSameInEveryRunOfAModelledBusyMachine) {
    // A lookup that costs what no reflections do, two costly methods, and one that is costlier and worse.
    const std::vector<std::pair<double, double>> msAndError{{2, 0.5}, {2, 0.3}, {15, 0.2}, {25, 0.1}, {35, 0.25}};
    std::mt19937 random(1);
    std::uniform_real_distribution<double> jitter(0.93, 1.07);
    std::uniform_real_distribution<double> slowdown(1, 4);
    for (int run = 0; run < 100; ++run) {
        std::vector<Result> results;
        for (const auto& [ms, error] : msAndError) {
            Result& result = results.emplace_back(Result{.error = Score{error, error}});
            for (int round = 0; round < 5; ++round) {
                PassTimes frame{{"view/opaque", 0, 100 * jitter(random)}, {"ssr/trace", 0, 2 * ms * jitter(random)}};
                for (PassTime& pass : frame) pass.ms = slowdown(random) * pass.cpuMs / 2;
                removeWaiting(frame, {.queuedMs = 1000, .processors = 2});
                result.frames.push_back(frame);
            }
        }
        EXPECT_THAT(paretoFront(results), UnorderedElementsAre(0, 1, 2, 3));
    }
}

TEST(MachineLoad, TakesOutNoMoreThanWasWaitedAndLeavesTheWork) {
    const auto afterQueueing = [](double queuedMs) {
        PassTimes frame{{"a", 50, 20}, {"b", 30, 40}};
        removeWaiting(frame, {.ownMs = 12, .queuedMs = queuedMs, .processors = 4});
        return frame;
    };
    EXPECT_EQ(totalMs(afterQueueing(0)), 80);
    EXPECT_DOUBLE_EQ(totalMs(afterQueueing(10)), 70);
    EXPECT_DOUBLE_EQ(afterQueueing(500)[0].ms, 8);
    EXPECT_DOUBLE_EQ(afterQueueing(500)[1].ms, 16);
}

}  // namespace rl
