#include "core/reflections/sspr/sspr.hpp"

#include "core/reflections/mirror/plane_picker.hpp"

namespace rl {
namespace {

struct Projection {
    SeenPlane seen;
    gl::Scratch depths;  ///< Of the nearest mirrored point in each pixel.
};

class Sspr final : public Method {
public:
    explicit Sspr(const MethodContext& context) : gpu_(context.stage.gpu()), planes_(context, "sspr") {}

    [[nodiscard]] Traits traits() const override {
        return {.traces = true, .findsSurfaces = true, .sharpOnly = true, .deepestView = 0};
    }

    void beginFrame() override { planes_.update(); }

    Answerer prepare(const ViewQuery& query) override {
        std::vector<Projection> projections;
        for (const SeenPlane& seen : planes_.pick(query)) projections.push_back({seen, project(query, seen)});
        return [this, projections = std::move(projections), screen = query.layers.opaque](RayBatch& rays) {
            if (rays.setup().bounce > 0) return;
            for (const auto& [seen, depths] : projections) {
                const auto pass = gpu_.pass("sspr/resolve");
                rays.answerByTracing(rays.program("reflections/sspr/resolve.frag")
                                         .with(seen)
                                         .with(screen)
                                         .set("uMirroredDepths", *depths),
                                     seen.area);
            }
        };
    }

private:
    [[nodiscard]] gl::Scratch project(const ViewQuery& query, const SeenPlane& seen) const {
        const auto pass = gpu_.pass("sspr/project");
        gl::Scratch depths = gpu_.scratch(GL_R32F, query.view.size);
        gl::Target({depths}).clear(0, vec4(noDepth));
        // Positive floats sort as their bits do, so an integer minimum finds the nearest.
        glBindImageTexture(0, depths->name(), 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
        const gl::Scratch unused = gpu_.scratch(GL_DEPTH_COMPONENT32F, query.view.size);
        gl::Target({}, unused)
            .fill(gpu_.fullscreen("reflections/sspr/project.frag")
                      .with(query.view)
                      .with(seen)
                      .set("uSurface", *query.layers.opaque.surface));
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
        gpu_.offer("depths", *depths);
        return depths;
    }

    gl::Gpu& gpu_;
    PlanePicker planes_;
};

}  // namespace

MethodPointer makeSspr(const MethodContext& context) { return std::make_unique<Sspr>(context); }

}  // namespace rl
