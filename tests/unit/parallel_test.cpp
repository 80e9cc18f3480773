#include "core/base/parallel.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>

namespace rl {

TEST(ParallelFor, VisitsEachIndexOnceEvenWhenNested) {
    std::vector<int> visits(900);
    parallelFor(size_t{30},
                [&](size_t row) { parallelFor(size_t{30}, [&](size_t column) { ++visits[row * 30 + column]; }); });
    EXPECT_THAT(visits, testing::Each(1));
}

TEST(ParallelFor, RethrowsOnTheCallersThread) {
    const auto failAtFifty = [](int index) {
        if (index == 50) throw std::range_error("fifty");
    };
    EXPECT_THROW(parallelFor(100, failAtFifty), std::range_error);
}

TEST(ParallelFor, AnInnerLoopThatReturnsIsCompleteEvenIfAnOuterItemThrew) {
    std::atomic<bool> cutShort = false;
    const auto countOrFail = [&](int item) {
        if (item == 1) throw std::range_error("one");
        std::vector<int> visits(100000);
        parallelFor(visits.size(), [&](size_t index) { ++visits[index]; });
        if (std::ranges::contains(visits, 0)) cutShort = true;
    };
    EXPECT_THROW(parallelFor(2, countOrFail), std::range_error);
    EXPECT_FALSE(cutShort);
}

}  // namespace rl
