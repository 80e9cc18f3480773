#include "core/reflections/mirror/plane_picker.hpp"

namespace rl {
namespace {

struct Projection {
    VisiblePlane seen;
    gl::Scratch depths;  ///< Of the nearest mirrored point in each pixel.
};

/// Screen-space planar reflections (Cichocki 2017): each pixel is scattered to where a plane reflects it.
class Sspr final : public Method {
public:
    explicit Sspr(const MethodContext& context) : gpu_(context.gpuScene.gpu()), planes_(context, "sspr") {}

    [[nodiscard]] Traits traits() const override {
        return {.traces = true, .findsSurfaces = true, .sharpOnly = true, .deepestView = 0};
    }

    void beginFrame(unsigned /*frame*/) override { planes_.update(); }

    RayResolver prepare(const ViewQuery& query) override {
        std::vector<Projection> projections;
        planes_.forEachVisible(query,
                               [&](const VisiblePlane& seen) { projections.push_back({seen, project(query, seen)}); });
        return [this, projections = std::move(projections), screen = query.layers.opaque](RayBatch& rays) {
            if (rays.setup().bounce > 0 || rays.setup().lobe.refracts) return;
            for (const auto& [seen, depths] : projections) {
                const auto pass = gpu_.pass("sspr/resolve");
                rays.answerByTracing(rays.program("reflections/sspr/resolve.pass.glsl")
                                         .with(seen)
                                         .with(screen)
                                         .set("uMirroredDepths", *depths),
                                     1, seen.area);
            }
        };
    }

private:
    [[nodiscard]] gl::Scratch project(const ViewQuery& query, const VisiblePlane& seen) const {
        const auto pass = gpu_.pass("sspr/project");
        gl::Scratch depths = gpu_.scratch(GL_R32F, query.view.size);
        gpu_.target({depths}).clear(0, vec4(noDepth));
        // Positive floats sort as their bits do, so an integer minimum finds the nearest. The pass has no outputs, so
        // its first image unit is free.
        glBindImageTexture(0, depths->name(), 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
        const gl::Scratch unused = gpu_.scratch(GL_DEPTH_COMPONENT32F, query.view.size);
        gpu_.target({}, unused)
            .fill(gpu_.pixelPass("reflections/sspr/project.pass.glsl")
                      .with(query.view)
                      .with(seen)
                      .set("uSurface", *query.layers.opaque.base().surface));
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
        gpu_.offerDump("depths", *depths);
        return depths;
    }

    gl::Gpu& gpu_;
    PlanePicker planes_;
};

}  // namespace

MethodInfo ssprMethod() {
    return {.name = "sspr",
            .summary = "The frame's pixels projected into each flat reflector",
            .section = "mirror",
            .ignoredOptions = {"mirror.depth", "mirror.scale", "mirror.steps", "mirror.prefilter"},
            .knobs = PlanePicker::knobs(),
            .tracesRays = always,
            .create = createMethod<Sspr>};
}

}  // namespace rl
