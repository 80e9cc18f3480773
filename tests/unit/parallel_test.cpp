#include "core/base/parallel.hpp"

#include <gmock/gmock.h>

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

}  // namespace rl
