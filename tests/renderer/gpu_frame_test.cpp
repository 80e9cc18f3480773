// The frame as a GPU gets it. These tests run that code on any device.

#include <map>

#include "core/gl/gpu.hpp"
#include "tests/renderer/gl_spy.hpp"

namespace rl::studio {
namespace {

struct Job {
    Methods chain;
    Overrides overrides;
};

const std::vector<Job> everyKindOfPass{
    {{"mirror", "ssr", "realtime-probe"},
     {{"msaa", "4"}, {"reflections.denoise", "temporal"}, {"probe.parallax", "depth"}, {"mirror.max_planes", "2"}}},
    {{"sspr", "realtime-probe"}, {{"ao.enabled", "true"}, {"mirror.max_planes", "16"}}},
    {{"sdf"}, {}},
    {{"raytraced"}, {{"reflections.rays", "2"}, {"post.chain", "edges"}}},
    {{"pathtraced"}, {{"pathtraced.bounces", "6"}}},
};

Settings settingsOf(const Job& job) {
    return testSettings(job.overrides).set("size", "99x75").set("probe.resolution", "32");
}

/// A GPU in which a draw takes 10 microseconds and a workgroup one, and which idles for a second after each flush.
class ScriptedGpu {
    GLuint64 now_ = 0;
    std::map<GLuint, GLuint64> stamps_;
    GlSpy<glad_glDrawArraysInstanced> fills_{[this](auto...) { now_ += 10'000; }};
    GlSpy<glad_glMultiDrawElements> draws_{[this](auto...) { now_ += 10'000; }};
    GlSpy<glad_glDispatchCompute> dispatches_{[this](GLuint x, GLuint y, GLuint z) { now_ += 1000ULL * x * y * z; }};
    GlSpy<glad_glFlush> flushes_{[this] { now_ += 1'000'000'000; }};
    GlSpy<glad_glQueryCounter> writes_{[this](GLuint query, GLenum) { stamps_[query] = now_; }};
    GlSpy<glad_glGetQueryObjectui64v> reads_{
        [this](GLuint query, GLenum, GLuint64* value) { *value = stamps_.at(query); }};
};

double msOf(const PassTimes& passes, const std::string& name) {
    return std::ranges::find(passes, name, &PassTime::name)->ms;
}

}  // namespace

TEST(GpuFrame, GivesThePixelsOfTheSoftwareFrame) {
    Set set = openShowroom();
    set.probes = {{.position = {-2, 1.5F, 1}}, {.position = {2, 1.5F, 1}}};
    for (const Job& job : everyKindOfPass) {
        const auto pictureAs = [&](bool gpu, const std::string& compute) {
            const DrivenAsGpu driven(gpu);
            Renderer renderer(sharedDevice(), set);
            renderer.configure(job.chain, settingsOf(job).set("compute", compute));
            renderer.render(set.cameras[0]);
            return shoot(renderer, set.cameras[0]).image;
        };
        const ImageF fragments = pictureAs(true, "off");
        // Rounding to half floats differs, and llvmpipe picks one mip level for several pixels in different groups.
        EXPECT_LT(meanDifference(fragments, pictureAs(true, "on")), 5e-4) << "compute shaders, " << job.chain[0];
        EXPECT_LT(meanDifference(fragments, pictureAs(false, "off")), 1e-4) << "batched draws, " << job.chain[0];
    }
}

TEST(GpuFrame, ASteadyFrameCreatesNothingAndWaitsForNothing) {
    const DrivenAsGpu driven;
    Set set = openShowroom();
    set.lights = {{.type = LightType::directional, .direction = normalize(vec3(1, -2, -1))}};
    std::vector<Job> jobs = everyKindOfPass;
    jobs.push_back(
        {{"none"}, {{"radiosity.enabled", "true"}, {"radiosity.resolution", "8"}, {"radiosity.rays", "16"}}});
    for (const Job& job : jobs) {
        Renderer renderer(sharedDevice(), set);
        renderer.configure(job.chain, settingsOf(job));
        renderer.warmUp(set.cameras[0]);
        for (int frame = 0; frame < 6; ++frame) renderer.render(set.cameras[0]);

        std::vector<std::string> calls;
        const auto note = [&](const char* name) { return [&calls, name](auto...) { calls.emplace_back(name); }; };
        {
            const GlSpy<glad_glCreateFramebuffers> framebuffers(note("framebuffer"));
            const GlSpy<glad_glCreateTextures> textures(note("texture"));
            const GlSpy<glad_glCreateBuffers> buffers(note("buffer"));
            const GlSpy<glad_glCreateQueries> queries(note("query"));
            const GlSpy<glad_glGetUniformLocation> names(note("uniform by name"));
            const GlSpy<glad_glGetQueryObjectui64v> results(note("query result"));
            const GlSpy<glad_glGetTextureImage> images(note("read texture"));
            const GlSpy<glad_glGetNamedBufferSubData> contents(note("read buffer"));
            const GlSpy<glad_glFinish> finishes(note("finish"));
            renderer.pose(set);
            renderer.submit(set.cameras[0]);
        }
        EXPECT_THAT(calls, testing::IsEmpty()) << job.chain[0];
        EXPECT_EQ(renderer.collectTimes().size(), 1);
    }
}

TEST(GpuFrame, ManyObjectsAndMaterialsShareADraw) {
    const DrivenAsGpu driven;
    Set set(white);
    for (int i = 0; i < 40; ++i) {
        const float share = static_cast<float>(i) / 40;
        set.add(quadMesh({0.1F, 1}), at(4 * share - 2, 0, 0), unlit({share, 1 - share, 0}));
    }
    Renderer renderer(sharedDevice(), set);
    renderer.configure({"none"}, testSettings());
    int draws = 0;
    const GlSpy<glad_glMultiDrawElements> spy([&](auto...) { ++draws; });
    const Shot shot = shoot(renderer, lookingAt({0, 0, 0}, {0, 0, 5}));
    EXPECT_EQ(draws, 1);
    EXPECT_THAT(shot.at({1, 0, 0}), isColor(vec3(0.75F, 0.25F, 0)));
}

TEST(GpuFrame, ARigidObjectMovesOnTheDevice) {
    Set set(white);
    set.addFloor(matte(black));
    set.add(torusMesh(0.5F, 0.2F), at(0, 1, 0), metal(0)).dynamic = true;
    set.environment = {};
    const Camera camera = lookingAt({0, 1, 0}, {0, 2, 4});
    Renderer renderer(sharedDevice(), set);
    renderer.configure({"none"}, testSettings());
    renderer.render(camera);
    for (const vec3 stretch : {vec3(1, 2, 0.7F), vec3(-1, 2, 0.7F)}) {
        const bool keepsWinding = stretch.x > 0;
        set.objects.back().transform = at(0.5F, 1, 0) * turned(50, {1, 0, 1}) * scale(mat4(1), stretch);
        GLsizeiptr uploaded = 0;
        renderer.pose(set);
        {
            const GlSpy<glad_glNamedBufferSubData> spy(
                [&](GLuint, GLintptr, GLsizeiptr bytes, const void*) { uploaded += bytes; });
            renderer.render(camera);
        }
        EXPECT_EQ(uploaded <= 128, keepsWinding);
        Set still = set;
        still.objects.back().dynamic = false;
        EXPECT_LT(meanDifference(renderer.linearImage(), shoot(still, camera, {"none"}).image), 1e-4);
    }
}

TEST(GpuTimes, PlantedWorkLandsInItsPassAndIdleTimeInNone) {
    const DrivenAsGpu driven;
    const Set set = openShowroom();
    const auto timesWith = [&](const std::string& resolution) {
        Renderer renderer(sharedDevice(), set);
        renderer.configure({"ssr"}, testSettings({{"ssr.resolution", resolution}}));
        const ScriptedGpu scripted;
        for (int frame = 0; frame < 3; ++frame) renderer.submit(set.cameras[0]);
        EXPECT_EQ(renderer.collectTimes(2).size(), 1);
        return renderer.collectTimes().back();
    };
    const PassTimes full = timesWith("full");
    const PassTimes both = timesWith("adaptive");  // It adds a trace at half size.
    ASSERT_EQ(full.size(), both.size());
    for (const PassTime& pass : full) {
        if (pass.name == "ssr/trace") {
            EXPECT_GT(msOf(both, pass.name), 1.2 * pass.ms);
        } else {
            EXPECT_DOUBLE_EQ(msOf(both, pass.name), pass.ms) << pass.name;
        }
        EXPECT_GT(pass.cpuMs, 0);
    }
    EXPECT_DOUBLE_EQ(msOf(full, "film/tonemap"), 0.01);
    EXPECT_LT(totalMs(full), 20);
}

TEST(GpuTimes, LongWorkIsFlushedInPiecesWhoseGapsAreNotTimed) {
    const DrivenAsGpu driven;
    gl::Gpu gpu(sharedDevice());
    const gl::Texture depth({.format = GL_DEPTH_COMPONENT32F, .size = {64, 64}});
    const ScriptedGpu scripted;
    gpu.timer().beginFrame();
    {
        const auto pass = gpu.pass("long");
        const auto eightFlushesInAll = static_cast<int>(gl::Gpu::costPerFlush / (64 * 8));
        gpu.target({}, depth).fill(gpu.fullscreen("common/empty.frag"), {.cost = eightFlushesInAll});
    }
    gpu.timer().endFrame();
    EXPECT_NEAR(msOf(gpu.timer().collect(0).at(0), "long"), 8 * 0.01, 1e-9);
}

TEST(GpuTimes, TheDevicesOwnTimestampsGiveEveryPassATime) {
    const DrivenAsGpu driven;
    const Set set = openShowroom();
    Renderer renderer(sharedDevice(), set);
    renderer.configure({"ssr"}, testSettings());
    const PassTimes passes = renderer.render(set.cameras[0]);
    EXPECT_THAT(passes, testing::Each(testing::Field(&PassTime::ms, testing::AllOf(testing::Ge(0), testing::Lt(1e6)))));
    EXPECT_GT(msOf(passes, "ssr/trace"), 0);
}

}  // namespace rl::studio
