#include "core/regression/timing_gate.hpp"

#include <gmock/gmock.h>

#include <random>

namespace rl {
namespace {

/// Simulated frames of two passes, of 10 ms and `traceMs`. Two readings in three are stretched, up to threefold.
DrawFrame noisyFrames(unsigned seed, double traceMs) {
    return [random = std::mt19937(seed), traceMs]() mutable {
        const auto noisy = [&](double ms) {
            return ms * std::uniform_real_distribution(1.0, random() % 3 == 0 ? 1.08 : 3.0)(random);
        };
        return PassTimes{{"scene", noisy(10)}, {"trace", noisy(traceMs)}};
    };
}

std::vector<std::string> slowerPasses(const PassTimes& baseline, const DrawFrame& draw) {
    std::vector<std::string> names;
    for (const PassChange& pass : comparePasses(baseline, measureAgainst(baseline, draw, {}), {})) {
        if (pass.slower) names.push_back(pass.name);
    }
    return names;
}

}  // namespace

TEST(TimingGate, PassesNoiseAndBlamesThePassThatIsThirtyPercentSlower) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        const PassTimes baseline = measureBaseline(noisyFrames(seed, 3), {});
        EXPECT_THAT(slowerPasses(baseline, noisyFrames(seed + 1000, 3)), testing::IsEmpty()) << seed;
        EXPECT_THAT(slowerPasses(baseline, noisyFrames(seed + 1000, 3.9)), testing::ElementsAre("trace")) << seed;
    }
}

TEST(TimingGate, ANewPassIsASlowdown) {
    const PassTimes baseline = measureBaseline([] { return PassTimes{{"scene", 10}}; }, {});
    EXPECT_THAT(slowerPasses(baseline, [] { return PassTimes{{"scene", 10}, {"blur", 1}}; }),
                testing::ElementsAre("blur"));
}

}  // namespace rl
