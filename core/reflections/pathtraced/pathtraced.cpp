#include "core/light/paths/path_tracer.hpp"
#include "core/reflections/method.hpp"

namespace rl {
namespace {

/// Follows paths from the camera to the lights. Nothing is rasterised, baked or filtered. After other methods in a
/// chain, it follows only the reflected rays that they leave.
class Pathtraced final : public Method {
public:
    explicit Pathtraced(const MethodContext& context)
        : gpuScene_(context.gpuScene),
          gpu_(gpuScene_.gpu()),
          tracer_(gpuScene_, context.bakes, GpuScene::Objects::all) {
        MaterialAtlas::noteReductions(gpuScene_.source(), context.notes);
        const Settings& settings = gpuScene_.settings();
        const int samples = settings.integer("samples");
        const int paths = settings.integer("pathtraced.paths");
        pathsPerSample_ = static_cast<unsigned>(paths > 0 ? paths : (16 + samples - 1) / samples);
        sample_ = {.count = pathsPerSample_ * static_cast<unsigned>(samples),
                   .seed = static_cast<unsigned>(settings.integer("seed")),
                   .bounces = settings.integer("pathtraced.bounces")};
    }

    [[nodiscard]] Traits traits() const override { return {.traces = true, .exact = true}; }

    void beginFrame(unsigned /*frame*/) override {
        if (!gpuScene_.moves()) return;
        const auto pass = gpu_.pass("pathtraced/rebuild");
        tracer_.rayTracer().scene().refit();
    }

    void checkFrames() override { tracer_.rayTracer().scene().checkRaysFinished(); }

    RayResolver prepare(const ViewQuery& /*query*/) override {
        return [this](RayBatch& rays) { answer(rays); };
    }

    gl::Scratch drawWholeView(const View& view, const ViewJob& job) override {
        const int mostRows = std::max(tracer_.batchSize() / view.size.x, 1);
        const int bands = (view.size.y + mostRows - 1) / mostRows;
        const ivec2 bandSize(view.size.x, (view.size.y + bands - 1) / bands);
        // Work is counted on one path of each pixel, which stands for all of the frame's.
        gl::WorkCounter* counter = gpu_.workCounter();
        if (counter != nullptr) counter->setRepeats(static_cast<int>(sample_.count));
        const unsigned paths = counter != nullptr ? 1 : job.warmsUp ? std::min(pathsPerSample_, 2U) : pathsPerSample_;

        gl::Scratch picture = gpu_.scratch(GL_RGBA32F, view.size);
        PathSample sample = sample_;
        for (unsigned path = 0; path < paths; ++path) {
            sample.index = static_cast<unsigned>(job.sample) * pathsPerSample_ + path;
            for (int top = 0; top < view.size.y; top += bandSize.y) {
                sample.firstPixel = {0, top};
                const gl::Scratch radiance =
                    tracer_.radianceAlong(cameraRays(view, bandSize, sample, job.warmsUp ? 8 : 1), sample);
                const auto pass = gpu_.pass("pathtraced/gather");
                gpu_.target({picture}).fill(gpu_.fullscreen("reflections/pathtraced/add_band.frag")
                                                .set("uRadiance", *radiance)
                                                .set("uFirstRow", top)
                                                .set("uWeight", 1 / static_cast<float>(paths)),
                                            {.scissor = Rect{sample.firstPixel, sample.firstPixel + bandSize},
                                             .blend = path == 0 ? gl::Blend::replace : gl::Blend::add});
            }
            if (job.progress) job.progress(static_cast<double>(path + 1) / paths);
        }
        if (counter != nullptr) counter->setRepeats(static_cast<int>(sample_.count / pathsPerSample_));
        return picture;
    }

private:
    void answer(RayBatch& batch) {
        const auto pass = gpu_.pass("pathtraced/answer");
        const RayTextures rays = RayTextures::allocate(gpu_, batch.setup().view.size);
        const gl::Texture& states = batch.states();
        gpu_.target({rays.origins, rays.directions})
            .fill(batch.program("reflections/pathtraced/chain_rays.pass.glsl").set("uStates", states));
        PathSample sample = batch.setup().path;
        sample.bounces = sample_.bounces;
        const gl::Scratch radiance = tracer_.radianceAlong(rays, sample);
        batch.answerByTracing(batch.program("reflections/pathtraced/answer.pass.glsl").set("uRadiance", *radiance));
    }

    RayTextures cameraRays(View view, ivec2 bandSize, const PathSample& sample, int rowStep) {
        view.jitter = vec2(0);  // Each pixel draws its own.
        const auto pass = gpu_.pass("pathtraced/start");
        gl::Program& program =
            gpu_.pixelPass("reflections/pathtraced/camera_rays.pass.glsl").with(view).set("uRowStep", rowStep);
        PathTracer::setRandomNumbers(program, sample, -1);
        RayTextures rays = RayTextures::allocate(gpu_, bandSize);
        gpu_.target({rays.origins, rays.directions}).fill(program);
        return rays;
    }

    const GpuScene& gpuScene_;
    gl::Gpu& gpu_;
    PathTracer tracer_;
    unsigned pathsPerSample_ = 1;
    PathSample sample_;
};

}  // namespace

MethodInfo pathtracedMethod() {
    using namespace declare;
    return {.name = "pathtraced",
            .summary = "All light by path tracing, with nothing rasterised or baked: the whole truth",
            .section = "pathtraced",
            .options = {integer("pathtraced.paths", "0", {0, 4096, "paths"},
                                "Paths through each pixel for each sample. 0 makes at least 16 in all"),
                        integer("pathtraced.bounces", "64", {0, 256, "bounces"},
                                "The most surfaces that scatter a path. 1 gives direct light only")},
            .answersEveryRay = true,
            .drawsWholeView = true,
            .create = createMethod<Pathtraced>};
}

}  // namespace rl
