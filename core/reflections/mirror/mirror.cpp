#include "core/reflections/mirror/mirror.hpp"

#include "core/reflections/chain.hpp"
#include "core/reflections/mirror/plane_picker.hpp"
#include "core/reflections/screen/depth_pyramid.hpp"

namespace rl {
namespace {

struct MirrorImage {
    SeenPlane seen;
    gl::Scratch radiance;
    gl::Scratch surface;                  ///< Null if nobody asks how far the rays went.
    std::optional<DepthPyramid> pyramid;  ///< For a plane that scatters.
};

class Mirror final : public Method {
public:
    explicit Mirror(const MethodContext& context)
        : stage_(context.stage), gpu_(stage_.gpu()), planes_(context, "mirror") {}

    [[nodiscard]] Traits traits() const override {
        // No plane shows in itself.
        const int depth = planes_.count() > 1 ? stage_.settings().integer("mirror.depth") : 1;
        return {.traces = planes_.anyScatters(), .deepestView = depth - 1};
    }

    void beginFrame() override { planes_.update(); }

    Answerer prepare(const ViewQuery& query) override {
        std::vector<MirrorImage> images;
        for (const SeenPlane& seen : planes_.pick(query)) images.push_back(drawImage(query, seen));
        return [this, images = std::move(images), hasFallback = query.hasFallback](RayBatch& rays) {
            if (rays.setup().bounce > 0) return;
            for (const MirrorImage& image : images) answer(image, rays, hasFallback);
        };
    }

private:
    [[nodiscard]] View mirrorView(const ViewQuery& query, const SeenPlane& seen) const {
        const float scale = query.job.nesting == 0 ? stage_.settings().number("mirror.scale") : 1;
        View view =
            query.view.mirrored(seen.plane.equation).resized(glm::max(ivec2(round(scale * vec2(query.view.size))), 1));
        view.clipPlane->w -= seen.tolerance;  // Cuts away the mirror itself.
        // Scattered rays need the picture around the mirror too.
        const float halfHeight = static_cast<float>(view.size.y) / 2;
        const float pixelsPerRadian = halfHeight / view.halfExtent.y * (view.orthographic ? stage_.size() : 1);
        const int margin = 2 + static_cast<int>(std::min(seen.plane.scatter * pixelsPerRadian, 1e5F));
        view.crop =
            Rect{ivec2(scale * vec2(seen.area.min)), ivec2(scale * vec2(seen.area.max))}.grown(margin) & view.whole();
        return view;
    }

    [[nodiscard]] MirrorImage drawImage(const ViewQuery& query, const SeenPlane& seen) const {
        const View view = mirrorView(query, seen);
        MirrorImage image{.seen = seen};
        {
            const auto pass = gpu_.pass("mirror/view");
            const LitView lit = query.chain.light(view, {.sample = query.job.sample,
                                                         .nesting = query.job.nesting + 1,
                                                         .wantsSurfaces = query.keepsHits || seen.plane.scatters()});
            image.radiance = lit.radiance(gpu_);
            image.surface = lit.layers.opaque.surface;
            gpu_.offer("image", *image.radiance);
        }
        if (seen.plane.scatters()) {
            const auto pass = gpu_.pass("mirror/pyramid");
            image.pyramid.emplace(
                gpu_, DepthPyramid::Source{.view = view, .front = *image.surface, .sceneSize = stage_.size()});
        }
        return image;
    }

    void answer(const MirrorImage& image, RayBatch& rays, bool hasFallback) const {
        const bool traced = image.pyramid && rays.stored();
        const auto pass = gpu_.pass(traced ? "mirror/trace" : "mirror/lookup");
        const bool samePixels = image.radiance->size() == rays.setup().view.size && !traced;
        gl::Program& program =
            rays.program(traced ? "reflections/mirror/trace.frag" : "reflections/mirror/lookup.frag",
                         {{"HAS_FALLBACK", hasFallback}, {"HAS_SURFACES", image.surface != nullptr}})
                .with(image.seen)
                .set("uImage", *image.radiance, {samePixels ? gl::Filter::nearest : gl::Filter::bilinear});
        if (image.surface) program.set("uImageSurface", *image.surface);
        if (traced) {
            program.with(*image.pyramid)
                .set("uMaxSteps", stage_.settings().integer("mirror.steps"))
                .set("uSceneSize", stage_.bounds().diagonal());
        }
        rays.answerByTracing(program, image.seen.area);
    }

    const Stage& stage_;
    gl::Gpu& gpu_;
    PlanePicker planes_;
};

}  // namespace

MethodPointer makeMirror(const MethodContext& context) { return std::make_unique<Mirror>(context); }

}  // namespace rl
