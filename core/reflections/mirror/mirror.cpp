#include "core/reflections/chain.hpp"
#include "core/reflections/mirror/image_pyramid.hpp"
#include "core/reflections/mirror/plane_picker.hpp"
#include "core/reflections/mirror/underwater_image.hpp"
#include "core/reflections/screen/depth_pyramid.hpp"

namespace rl {
namespace {

struct MirrorImage {
    VisiblePlane seen;
    vec4 window{1, 1, 0, 0};  ///< As in reflections/mirror/window.glsl.
    gl::Scratch radiance;
    gl::Scratch surface;                  ///< Null if nobody asks how far the rays went.
    std::optional<DepthPyramid> pyramid;  ///< For a plane that scatters.
    gl::Scratch blurred;                  ///< For a rough one.
};

/// Shrinks a view to a window around its crop, so that a small mirror clears and keeps only small textures. There are
/// few sizes of window, so that the pool soon holds them all. Returns the window's `MirrorImage::window`.
vec4 shrinkToCrop(View& view) {
    constexpr int smallestSide = 32;
    ivec2 size = view.size;
    while (all(greaterThanEqual((size + 1) / 2, glm::max(view.crop.size(), smallestSide)))) size = (size + 1) / 2;
    const ivec2 corner = glm::min(view.crop.min, view.size - size);
    const vec4 window(vec2(view.size) / vec2(size), -vec2(corner) / vec2(size));
    view.jitter += 0.5F * vec2(view.size - size) - vec2(corner);
    view.halfExtent *= vec2(size) / vec2(view.size);
    view.crop = {view.crop.min - corner, view.crop.max - corner};
    view.size = size;
    return window;
}

/// Planar mirrors: the view is drawn again, mirrored in each plane. Rough and rippled ones trace rays in that image.
class Mirror final : public Method {
public:
    explicit Mirror(const MethodContext& context)
        : gpuScene_(context.gpuScene),
          gpu_(gpuScene_.gpu()),
          planes_(context, "mirror"),
          depth_(gpu_.settings().integer("mirror.depth")),
          steps_(gpu_.settings().integer("mirror.steps")),
          scale_(gpu_.settings().number("mirror.scale")),
          prefilters_(gpu_.settings().boolean("mirror.prefilter") && gpuScene_.materials().allFeatures().rough) {}

    [[nodiscard]] Traits traits() const override {
        // A lone plane cannot show itself, so it needs no nested views.
        const int depth = planes_.count() > 1 ? depth_ : 1;
        return {.traces = planes_.anyScatters(), .deepestView = depth - 1};
    }

    void beginFrame(unsigned /*frame*/) override { planes_.update(); }

    RayResolver prepare(const ViewQuery& query) override {
        std::vector<MirrorImage> images;
        std::vector<UnderwaterImage> underwater;
        planes_.forEachVisible(query, [&](const VisiblePlane& seen) {
            images.push_back(drawImage(query, seen));
            if (!seen.plane.water || query.job.nesting > 0) return;
            const auto pass = gpu_.pass("mirror/underwater");
            underwater.emplace_back(gpuScene_, query, seen.plane.equation, seen.tolerance);
        });
        return [this, images = std::move(images), underwater = std::move(underwater), hasFallback = query.hasFallback,
                &policy = query.chain.policy()](RayBatch& rays) {
            if (rays.setup().bounce > 0) return;
            if (rays.setup().lobe.refracts) return answerRefracted(underwater, rays);
            for (const MirrorImage& image : images) answer(image, rays, hasFallback, policy);
        };
    }

private:
    void answerRefracted(const std::vector<UnderwaterImage>& images, RayBatch& rays) const {
        for (const UnderwaterImage& image : images) {
            const auto pass = gpu_.pass("mirror/underwater");
            image.answer(rays);
        }
    }

    [[nodiscard]] View mirrorView(const ViewQuery& query, const VisiblePlane& seen) const {
        const float scale = query.job.nesting == 0 ? scale_ : 1;
        View view =
            query.view.mirrored(seen.plane.equation).resized(glm::max(ivec2(round(scale * vec2(query.view.size))), 1));
        view.clipPlane->w -= seen.tolerance;  // Raising the clip plane keeps the mirror out of its own image.
        // Scattered rays need the picture around the mirror too.
        const float halfHeight = static_cast<float>(view.size.y) / 2;
        const float pixelsPerRadian = halfHeight / view.halfExtent.y * (view.orthographic ? gpuScene_.size() : 1);
        const int margin = 2 + static_cast<int>(std::min(seen.plane.scatter * pixelsPerRadian, 1e5F));
        view.crop =
            Rect{ivec2(scale * vec2(seen.area.min)), ivec2(scale * vec2(seen.area.max))}.grown(margin) & view.whole();
        return view;
    }

    [[nodiscard]] MirrorImage drawImage(const ViewQuery& query, const VisiblePlane& seen) const {
        View view = mirrorView(query, seen);
        MirrorImage image{.seen = seen, .window = shrinkToCrop(view)};
        {
            const auto pass = gpu_.pass("mirror/view");
            const LitView lit = query.chain.light(view, {.sample = query.job.sample,
                                                         .nesting = query.job.nesting + 1,
                                                         .wantsSurfaces = query.readsHits || seen.plane.scatters()});
            image.radiance = lit.radiance(gpu_);
            gpu_.offerDump("image", *image.radiance);
            if (!lit.layers.opaque.colorOnly()) {
                image.surface = lit.layers.opaque.base().surface;
            } else if (query.job.aovs != nullptr) {
                image.surface = drawView(gpuScene_, view).opaque.base().surface;  // For the AOV hit-distance alone.
            }
        }
        if (seen.plane.scatters()) {
            const auto pass = gpu_.pass("mirror/pyramid");
            // A ray that passes close behind something is better left to a method that may see there.
            const float thickness = query.hasFallback ? 0.08F * gpuScene_.size() : 0;
            image.pyramid.emplace(
                gpu_,
                DepthPyramid::Source{
                    .view = view, .front = *image.surface, .thickness = thickness, .sceneSize = gpuScene_.size()});
            if (prefilters_) image.blurred = drawImagePyramid(gpu_, view, seen.plane, *image.radiance);
        }
        return image;
    }

    void answer(const MirrorImage& image, RayBatch& rays, bool hasFallback, const RayPolicy& policy) const {
        const bool traced = image.pyramid && rays.stored();
        const auto pass = gpu_.pass(traced ? gl::Name("mirror/trace") : gl::Name("mirror/lookup"));
        const bool samePixels =
            !traced &&
            all(lessThan(abs(vec2(image.radiance->size()) * vec2(image.window) - vec2(rays.setup().view.size)),
                         vec2(0.5F)));
        gl::Program& program =
            rays.program(traced ? gl::Name("reflections/mirror/trace.pass.glsl")
                                : gl::Name("reflections/mirror/lookup.pass.glsl"),
                         {{"HAS_FALLBACK", hasFallback},
                          {"HAS_SURFACES", image.surface != nullptr},
                          {"PREFILTERS", image.blurred != nullptr}})
                .with(image.seen)
                .set("uWindow", image.window)
                .set("uImage", *image.radiance, {samePixels ? gl::Filter::nearest : gl::Filter::bilinear});
        if (image.surface) program.set("uImageSurface", *image.surface);
        if (traced) {
            program.with(*image.pyramid)
                .set("uMaxSteps", steps_)
                .set("uSceneSize", gpuScene_.bounds().diagonal())
                .set("uFilterShare", policy.filterShare)
                .set("uLobeKept", policy.lobeKept);
            if (image.blurred) program.set("uImagePyramid", *image.blurred, {gl::Filter::trilinear});
        }
        rays.answerByTracing(program, traced ? gl::cost::depthTrace : 1, image.seen.area);
    }

    const GpuScene& gpuScene_;
    gl::Gpu& gpu_;
    PlanePicker planes_;
    int depth_;
    int steps_;
    float scale_;
    bool prefilters_;
};

std::vector<Option> mirrorOptions() {
    using namespace declare;
    return {
        integer("mirror.max_planes", "16", {1, 64},
                "Planes drawn for the camera. The smallest on screen are dropped first."),
        integer("mirror.depth", "2", {1, 6}, "Mirrors within mirrors. 1 leaves those to the rest of the chain."),
        number("mirror.scale", "1", {0.1, 2, "of the view's size"}, "The resolution of a mirror's image."),
        integer("mirror.steps", "96", {1, 4096},
                "The most steps along a ray in the image of a rough or rippled mirror."),
        boolean("mirror.prefilter", "true",
                "Rough mirrors read blurred copies of their image, for less noise and a glow around lights."),
        number("mirror.max_roughness", "0.5", {0, 1}, "Rougher faces get no plane, in mirror and sspr."),
    };
}

void reduceMirrorQuality(Settings& settings, int steps) {
    settings.limit("mirror.scale", steps == 2 ? 0.5F : 0.75F);
    if (steps == 2) settings.set("mirror.depth", "1");
}

}  // namespace

MethodInfo mirrorMethod() {
    std::vector<Knob> knobs{{"mirror.scale", {"0.35", "0.5", "0.75", "1"}, 0.2},
                            {"mirror.depth", {"1", "2", "3"}, 0.15},
                            {"mirror.steps", {"12", "32", "96"}, 0.12}};
    std::ranges::copy(PlanePicker::knobs(), std::back_inserter(knobs));
    return {.name = "mirror",
            .summary = "The scene drawn again in each flat reflector",
            .section = "mirror",
            .options = mirrorOptions(),
            .knobs = knobs,
            .reduceQuality = reduceMirrorQuality,
            .tracesRays = always,
            .create = createMethod<Mirror>};
}

}  // namespace rl
