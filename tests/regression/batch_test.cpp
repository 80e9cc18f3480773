#include "core/batch/batch.hpp"

#include "core/batch/task_runner.hpp"
#include "core/io/files.hpp"
#include "tests/regression/workspace.hpp"

namespace rl {

using testing::HasSubstr;

class Batch : public Workspace {
protected:
    RunSummary run(const std::string& jobs, BatchRequest request = {.resume = true}) const {
        const std::string defaults = "[defaults]\nscene = 'model.obj'\nsize = '48x32'\nmethod = 'none'\n";
        Session session;
        request.jobs = readJobFile(folder.write("jobs.toml", defaults + jobs), {}, session.inputs());
        return runBatch(request, session);
    }
};

TEST_F(Batch, AFailedJobDoesNotStopTheRest) {
    const RunSummary summary = run(R"([[job]]
output = "a.png"
scene = "absent.obj"
[[job]]
output = "b.png"
samples = -1
[[job]]
output = "c.png"
[[job]]
output = "./c.png"
[[job]]
output = "model.obj/d.png"
[[job]]
output = "e.exr"
)");
    EXPECT_EQ(summary.code, ExitCode::output);
    EXPECT_THAT(summary.text, HasSubstr("2 rendered, 4 failed"));
    EXPECT_THAT(summary.text, HasSubstr("already an output"));
    EXPECT_EQ(std::get<Image8>(picture("c.png")).size(), ivec2(48, 32));
    EXPECT_EQ(std::get<ImageF>(picture("e.exr")).size(), ivec2(48, 32));
}

TEST_F(Batch, ResumeSkipsOnlyWhatIsFinishedAndUnchanged) {
    const std::string jobs = "[[job]]\noutput = 'out/a.png'\nmatrix.exposure = [0, 1, 2]\n";
    EXPECT_EQ(run(jobs).text, "3 rendered, 0 failed\n");
    EXPECT_EQ(run(jobs).text, "0 rendered, 0 failed, 3 skipped\n");
    EXPECT_EQ(run(jobs, {.resume = false}).text, "3 rendered, 0 failed\n");

    std::filesystem::remove(folder / "out/a-0.png");
    folder.write("out/a-1.png", "edited");
    EXPECT_EQ(run(jobs).text, "2 rendered, 0 failed, 1 skipped\n");
    paintCard("Kd 0.1 0.8 0.1");
    EXPECT_EQ(run(jobs).text, "3 rendered, 0 failed\n");
    EXPECT_EQ(run(jobs + "tonemap = 'none'").text, "3 rendered, 0 failed\n");
}

TEST_F(Batch, ResumeNoticesAFileThatIsNowFoundElsewhere) {
    const std::string jobs = "[[job]]\noutput = 'out/a.png'\n";
    paintCard("map_Kd maps/wood.png");
    // Each place outranks the ones before it in the search.
    for (const char* place : {"textures/wood.png", "wood.png", "maps/WOOD.png", "maps/wood.png"}) {
        writeImage(folder / place, Image8(2, 2, 3, 90), {});
        EXPECT_EQ(run(jobs).text, "1 rendered, 0 failed\n") << place;
        EXPECT_EQ(run(jobs).text, "0 rendered, 0 failed, 1 skipped\n") << place;
    }
}

TEST_F(Batch, ACacheThatCannotBeWrittenCostsNoPicture) {
    folder.write("out/.reflectlab", "a file in place of the folder of stamps");
    const std::string job = "[[job]]\noutput = 'out/a.png'\nmethod = 'baked-probe'\nprobe.resolution = 16\n";
    EXPECT_EQ(run(job + "bake.cache = 'model.obj/bakes'").text, "1 rendered, 0 failed\n");
    EXPECT_EQ(std::get<Image8>(picture("out/a.png")).size(), ivec2(48, 32));
}

TEST(TaskRunner, NothingIsEncodedBesideAFrameWhoseTimeIsReported) {
    for (const RunOutputs& outputs : {RunOutputs{.folder = "out"}, RunOutputs{.report = "report.json"}}) {
        std::string events;
        const Task task{.render = [&](Outcome&) -> Task::Finish {
            events += 'r';
            return [&](Outcome&) { events += 'e'; };
        }};
        runTasks({task, task, task}, !outputs.reportsTimes());
        EXPECT_EQ(events, "rerere");
    }
}

TEST_F(Batch, AnOutputDoesNotReplaceTheTextureOfALaterJob) {
    writeImage(folder / "wood.png", Image8(2, 2, 3, 90), {});
    folder.write("z.mtl", "newmtl wood\nmap_Kd wood.png\n");
    folder.write("z.obj", "mtllib z.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl wood\nf 1/1 2/1 3/1\n");
    const RunSummary summary =
        run("[[job]]\noutput = 'wood.png'\n[[job]]\noutput = 'b.png'\nmatrix.seed = [1, 2, 3]\n"
            "[[job]]\noutput = 'z.png'\nscene = 'z.obj'");
    EXPECT_THAT(summary.text, HasSubstr("wood.png is an input"));
    EXPECT_EQ(std::get<Image8>(picture("wood.png")), Image8(2, 2, 3, 90));
}

TEST_F(Batch, ASceneThatFailsToLoadStillProtectsWhatItRead) {
    folder.write("wood.png", "damaged, but the only copy");
    folder.write("z.toml", "shape = {type = 'box', material.color_texture = 'wood.png'}");
    EXPECT_THAT(run("[[job]]\noutput = 'wood.png'\n[[job]]\noutput = 'z.png'\nscene = 'z.toml'").text,
                HasSubstr("wood.png is an input"));
    EXPECT_EQ(readFile(folder / "wood.png"), "damaged, but the only copy");
    // The protection belongs to that run, so a later one in the same process may write the file.
    EXPECT_EQ(run("[[job]]\noutput = 'wood.png'").code, ExitCode::success);
}

TEST_F(Batch, AJobsPixelsDoNotDependOnTheJobsBeforeIt) {
    const auto jobs = [](const std::string& output) {
        return "[[job]]\noutput = '" + output +
               "/a.exr'\nscene = '" REFLECTLAB_SOURCE_DIR
               "/reference_images/stage.toml'\n"
               "matrix.method = ['mirror+ssr+baked-probe', 'realtime-probe']\nmatrix.time = [0, 1]\nprobe.resolution = "
               "16";
    };
    ASSERT_EQ(run(jobs("whole")).code, ExitCode::success);
    for (size_t number = 1; number <= 4; ++number) run(jobs("parts"), {.shard = {number, 4}});
    ASSERT_EQ(listFiles(folder / "parts").size(), 4);
    for (const std::string name : listFiles(folder / "whole"))
        EXPECT_TRUE(picture("whole/" + name) == picture("parts/" + name)) << name;
}

}  // namespace rl
