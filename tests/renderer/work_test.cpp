#include "tests/renderer/gl_spy.hpp"

namespace rl::studio {
namespace {

FrameWork workOf(const Scene& scene, const Camera& camera, const Methods& chain, const Overrides& overrides = {}) {
    Renderer renderer(sharedDevice(), scene);
    renderer.configure(chain, testSettings(overrides));
    renderer.render(camera);
    return renderer.countWork(camera);
}

Work workIn(const FrameWork& frame, const std::string& pass) {
    return std::ranges::find(frame, pass, &PassWork::name)->work;
}

/// A mirror of 40 by 30 pixels, which faces an orthographic camera.
struct SmallMirror : Set {
    SmallMirror() {
        add(quadMesh({40, 30}), mat4(1), metal(0));
        add(quadMesh({400, 300}), at(0, 0, 200) * turned(180, {0, 1, 0}), unlit(red));
        camera.orthoHeight = 120;
    }

    Camera camera = lookingAt({0, 0, 0}, {0, 0, 100});
};

}  // namespace

TEST(Work, CountsAreTheKnownNumbers) {
    constexpr uint64_t pixels = 160 * 120;
    constexpr uint64_t mirrorPixels = 40 * 30;
    const SmallMirror set;
    const FrameWork work = workOf(set, set.camera, {"raytraced"}, {{"reflections.rays", "3"}});
    // The sky runs wherever the mirror does not. A sample has 24 bytes of G-buffer, and 4 of depth that are cleared
    // too.
    EXPECT_EQ(workIn(work, "view/opaque"),
              (Work{.triangles = 2, .invocations = pixels, .bytes = 28 * pixels + 4 * mirrorPixels}));
    EXPECT_EQ(workIn(work, "film/tonemap"), (Work{.invocations = pixels, .bytes = 4 * pixels}));
    const Work trace = workIn(work, "raytraced/trace");
    EXPECT_EQ(trace.invocations, 3 * mirrorPixels);
    EXPECT_EQ(trace.rays, 3 * mirrorPixels);
    EXPECT_THAT(trace.steps, testing::AllOf(testing::Ge(3 * trace.rays), testing::Le(7 * trace.rays)))
        << "the tree has 7 nodes";

    const FrameWork fourSamples = workOf(set, set.camera, {"raytraced"}, {{"samples", "4"}, {"reflections.rays", "3"}});
    EXPECT_EQ(workIn(fourSamples, "raytraced/trace").rays, 4 * trace.rays);
    EXPECT_EQ(workIn(fourSamples, "film/tonemap").invocations, pixels);
}

TEST(Work, RepeatsExactlyHoweverTheDeviceIsDriven) {
    const Set set = openShowroom();
    const Methods chain{"mirror", "ssr", "realtime-probe"};
    const auto countedAs = [&](bool gpu) {
        const DrivenAsGpu driven(gpu);
        return workOf(set, set.cameras[0], chain, {{"msaa", "4"}, {"probe.resolution", "32"}});
    };
    const FrameWork software = countedAs(false);
    EXPECT_GT(workIn(software, "ssr/trace").steps, workIn(software, "ssr/trace").rays);
    EXPECT_GT(workIn(software, "mirror/trace").steps, 0);
    EXPECT_TRUE(software == countedAs(false));
    const FrameWork gpu = countedAs(true);
    for (const auto& [pass, work] : software) {
        for (const WorkField& field : workFields) {
            const auto count = static_cast<double>(work.*field.count);
            EXPECT_NEAR(static_cast<double>(workIn(gpu, pass).*field.count), count, 0.001 * count)
                << pass << ' ' << field.name;
        }
    }
}

TEST(Work, CountingAndInspectingChangeNoLaterFrame) {
    const Set set = openShowroom();
    const auto thirdFrame = [&](bool observed) {
        Renderer renderer(sharedDevice(), set);
        renderer.configure({"ssr", "realtime-probe"},
                           testSettings({{"reflections.denoise", "temporal"}, {"probe.refresh", "one-face"}}));
        for (int frame = 0; frame < 2; ++frame) {
            renderer.render(set.cameras[0]);
            if (!observed) continue;
            renderer.countWork(set.cameras[0]);
            renderer.inspect(set.cameras[0], {.aovs = {"method", "ssr-end"}});
        }
        return shoot(renderer, set.cameras[0]).image;
    };
    EXPECT_TRUE(thirdFrame(true) == thirdFrame(false));
}

TEST(Work, AnInspectedFrameIsTheFrameThatIsDrawn) {
    const Set set = openShowroom();
    Renderer renderer(sharedDevice(), set);
    renderer.configure({"none"}, testSettings({{"msaa", "4"}, {"reflections.lookup", "forward"}}));
    renderer.render(set.cameras[0]);
    const Inspection seen = renderer.inspect(set.cameras[0], {.aovs = {"depth"}, .dumps = {"all"}});
    EXPECT_TRUE(withChannels(seen.dumps.at("view/msaa.color"), 3) == renderer.linearImage());
    EXPECT_FALSE(seen.dumps.contains("environment/lookup.answer"));
}

}  // namespace rl::studio
