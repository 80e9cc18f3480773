#include "core/experiment/compare/reference.hpp"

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

TEST(Reference, APathTracedOneScoresRaytracedTooAndHasItsOwnPlaceInTheCache) {
    const Workspace work(0.4);
    const std::string command =
        "compare scene.toml -m none -m raytraced --reference-rays 4 --frames 1 --cache cache -o out";
    ASSERT_THAT(work.run(command), Succeeds());
    EXPECT_FALSE(exists(work / "out/raytraced.png"));
    const std::string rayTraced = readFile(work / "out/reference.png");
    const size_t cached = listFiles(work / "cache").size();

    ASSERT_THAT(work.run(command + "2 --reference pathtraced"), Succeeds());
    EXPECT_TRUE(exists(work / "out2/raytraced.png"));
    EXPECT_TRUE(readFile(work / "out2/reference.png") != rayTraced);
    EXPECT_THAT(readFile(work / "out2/report.json"), testing::HasSubstr(R"("method": "pathtraced")"));
    EXPECT_EQ(listFiles(work / "cache").size(), 2 * cached);
    EXPECT_THAT(work.run(command + " --reference ssr"), testing::Not(Succeeds()));
}

TEST(ReferenceCache, KeepsEveryBitAndIgnoresDamage) {
    const ScratchFolder folder;
    ReferenceCache cache(folder.path());
    cache.save("key", {ImageF(3, 2, 3, 1.0000001F), {{"a pass", 0.1}}}, {});
    const TracedFrame frame = cache.load("key").value_or(TracedFrame{});
    EXPECT_EQ(frame.linear, ImageF(3, 2, 3, 1.0000001F));
    EXPECT_EQ(totalMs(frame.passes), 0.1);
    EXPECT_FALSE(cache.load("another"));

    const auto name = listFiles(folder.path()).at(0);
    const std::string cut = readFile(folder / name).substr(0, file_size(folder / name) - 1);
    for (const std::string& damaged : {cut, cut + 'x', cut.substr(0, 9), std::string()}) {
        folder.write(name, damaged);
        EXPECT_FALSE(cache.load("key"));
    }
}

}  // namespace rl
