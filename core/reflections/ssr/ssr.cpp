#include "core/reflections/ssr/ssr.hpp"

#include "core/reflections/screen/depth_pyramid.hpp"

namespace rl {
namespace {

/// As NOT_TRACED in ssr/record.glsl.
const vec4 notTraced(0, 0, 0, -1);

/// What the rays of one view are traced through.
struct Screen {
    GBuffer front;
    std::optional<GBuffer> back;
    DepthPyramid pyramid;
};

class Ssr final : public Method {
public:
    explicit Ssr(const Stage& stage) : stage_(stage), gpu_(stage.gpu()), settings_(stage.settings()) {}

    [[nodiscard]] Traits traits() const override {
        // A fringe of MSAA would bleed into hits beside it, and pair with the back of whatever is behind it.
        return {.traces = true,
                .findsSurfaces = true,
                .wantsUnmixed = settings_.number("ssr.guard_band") == 0,
                .deepestView = 0};
    }

    Answerer prepare(const ViewQuery& query) override {
        return [this, screen = drawScreen(query)](RayBatch& rays) { answer(screen, rays); };
    }

private:
    [[nodiscard]] Screen drawScreen(const ViewQuery& query) const {
        View view = query.view;
        GBuffer front = query.layers.unmixed.value_or(query.layers.opaque);
        if (const float guardBand = settings_.number("ssr.guard_band"); guardBand > 0) {
            const auto pass = gpu_.pass("ssr/guard-band");
            view = view.widened(ivec2(round(guardBand * vec2(view.size))));
            view.msaa = 1;
            front = drawView(stage_, view).opaque;
            gpu_.offer("color", *front.color);
        }
        std::optional<GBuffer> back;
        if (!settings_.is("ssr.backfaces", "off")) {
            const auto pass = gpu_.pass("ssr/backfaces");
            back = drawBackLayer(stage_, view, front, settings_.is("ssr.backfaces", "shaded"));
        }
        const auto pass = gpu_.pass("ssr/pyramid");
        return {front, back,
                DepthPyramid(gpu_, {.view = view,
                                    .front = *front.surface,
                                    .back = back ? back->surface.get() : nullptr,
                                    .thickness = settings_.length("ssr.thickness"),
                                    .sceneSize = stage_.size(),
                                    .hierarchical = settings_.is("ssr.tracer", "hiz")})};
    }

    void answer(const Screen& screen, RayBatch& rays) const {
        // Later bounces are too sparse to share rays.
        const bool shares = rays.setup().bounce == 0 && !settings_.is("ssr.resolution", "full");
        const bool all = shares && settings_.is("ssr.resolution", "half");
        const gl::Defines defines{{"FULL_RAYS", !all}, {"SHARED_RAYS", shares}};
        const gl::Scratch own = all ? nullptr : trace(screen, rays, defines, false);
        const gl::Scratch shared = shares ? trace(screen, rays, defines, true) : nullptr;

        const auto pass = gpu_.pass("ssr/resolve");
        gl::Program& program = programFor("reflections/ssr/resolve.frag", screen, rays, defines);
        const gl::Sampling smooth{gl::Filter::bilinear};
        program.set("uFrontColor", *screen.front.color, smooth).set("uFrontSpecular", *screen.front.specular, smooth);
        if (screen.back)
            program.set("uBackColor", *screen.back->color, smooth).set("uBackSpecular", *screen.back->specular, smooth);
        if (own) program.set("uOwnRecords", *own);
        if (shared) program.set("uSharedRecords", *shared);
        rays.answerByTracing(program);
    }

    gl::Scratch trace(const Screen& screen, RayBatch& rays, gl::Defines defines, bool halfSize) const {
        const auto pass = gpu_.pass("ssr/trace");
        defines.emplace_back("HALF_SIZE", halfSize);
        gl::Program& program = programFor("reflections/ssr/trace.frag", screen, rays, defines)
                                   .set("uMaxSteps", settings_.integer("ssr.steps"))
                                   .set("uStride", static_cast<float>(settings_.integer("ssr.stride")))
                                   .set("uRefinements", settings_.integer("ssr.refinements"));
        const ivec2 size = rays.setup().view.size;
        gl::Scratch records = gpu_.scratch(GL_RGBA32F, halfSize ? (size + 1) / 2 : size);
        if (halfSize || rays.setup().inspected) gl::Target({records}).clear(0, notTraced);
        if (halfSize) {
            const Rect area = rays.setup().layer.reflecting;
            program.set("uStates", rays.states());
            gl::Target({records}).fill(program, {.scissor = Rect{area.min / 2, (area.max + 1) / 2}});
        } else {
            rays.forEachTraceable(program, records);
        }
        rays.offer(halfSize ? "shared-records" : "records", *records);
        return records;
    }

    gl::Program& programFor(std::string_view fragment, const Screen& screen, const RayBatch& rays,
                            const gl::Defines& defines) const {
        const float maxDistance = settings_.length("ssr.max_distance");
        gl::Program& program = rays.program(fragment, defines)
                                   .with(screen.pyramid)
                                   .set("uRaysSize", vec2(rays.setup().view.size))
                                   .set("uMaxDistance", maxDistance > 0 ? maxDistance : stage_.bounds().diagonal())
                                   .set("uFrontSurface", *screen.front.surface);
        if (screen.back) program.set("uBackSurface", *screen.back->surface);
        return program;
    }

    const Stage& stage_;
    gl::Gpu& gpu_;
    const Settings& settings_;
};

}  // namespace

MethodPointer makeSsr(const MethodContext& context) { return std::make_unique<Ssr>(context.stage); }

}  // namespace rl
