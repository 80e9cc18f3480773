#include "core/workflows/reference.hpp"

#include <gtest/gtest.h>

#include "tests/workflows/workspace.hpp"

namespace rl {

TEST(Reference, ItsNoiseIsItsDistanceFromAConvergedPicture) {
    const Workspace work(0.4);
    const RenderJob job = makeJob({work / "scene.toml"}, std::nullopt);
    Session session;
    const Reference noisy = traceReference(session, job, {4, {}});
    const Reference converged = traceReference(session, job, {512, {}});
    EXPECT_EQ(noisy.rays, 4);
    EXPECT_LT(converged.noise.rmse, noisy.noise.rmse / 6);
    const Score truth = converged.score(noisy.image);
    EXPECT_NEAR(noisy.noise.rmse / truth.rmse, 1, 0.3);
    EXPECT_NEAR(noisy.noise.flipReflective / truth.flipReflective, 1, 0.3);
}

}  // namespace rl
