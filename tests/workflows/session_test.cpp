#include "core/job/session.hpp"

#include <gtest/gtest.h>

#include "tests/workflows/workspace.hpp"

namespace rl {

TEST(Session, ShotsThatTakeTurnsDrawWhatEachWouldAloneAndBakeNothingAgain) {
    const Workspace work(0.3);
    const RenderJob base = makeJob({work / "scene.toml"}, MethodSpec::parse("none"));
    std::vector<RenderJob> jobs;
    for (const char* method : {"ssr:denoise=temporal", "none:radiosity.enabled=true,radiosity.resolution=4",
                               "none:radiosity.enabled=true,radiosity.resolution=2", "none:msaa=1"})
        jobs.push_back(base.with(MethodSpec::parse(method)));
    for (int resolution = 8; resolution < 13; ++resolution)
        jobs.push_back(base.with(MethodSpec::parse(fmt::format("baked-probe:resolution={}", resolution))));

    Session session;
    std::vector<Image8> alone;
    for (const RenderJob& job : jobs) {
        Shot shot = session.prepare(job);
        for (int frame = 0; frame < 3; ++frame) shot.render();
        alone.push_back(shot.renderer().displayImage());
    }

    std::vector<Shot> shots;
    shots.reserve(jobs.size());
    for (const RenderJob& job : jobs) shots.push_back(session.prepare(job));
    for (Shot& shot : shots) std::ignore = shot.renderer().takeSetupTimes();
    for (int frame = 0; frame < 2; ++frame) {
        for (Shot& shot : shots) shot.render();
    }
    for (size_t i = 0; i < shots.size(); ++i) {
        shots[i].render();
        EXPECT_TRUE(shots[i].renderer().displayImage() == alone[i]) << jobs[i].method.text();
        for (const PassTime& work : shots[i].renderer().takeSetupTimes()) EXPECT_EQ(work.name, "compile");
    }
}

}  // namespace rl
