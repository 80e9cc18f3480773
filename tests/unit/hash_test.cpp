#include "core/base/hash.hpp"

#include <gtest/gtest.h>

namespace rl {

TEST(Hash, DependsOnWhereEachPartEnds) {
    EXPECT_EQ(Hash().text("ab").text("c").hex(), Hash().text("ab").text("c").hex());
    EXPECT_NE(Hash().text("ab").text("c").hex(), Hash().text("a").text("bc").hex());
}

}  // namespace rl
