#include "core/reflections/ssr/ssr.hpp"

#include "core/reflections/chain.hpp"
#include "core/reflections/translucency/veil.hpp"

namespace rl {
namespace {

/// As NOT_TRACED in ssr/record.glsl.
const vec4 notTraced(0, 0, 0, -1);

/// Why each pixel's ray ended. A pixel without a ray of its own takes that of its 2x2 block.
ImageF readRayEnds(ivec2 size, const gl::Scratch& ownRecords, const gl::Scratch& sharedRecords) {
    ImageF ends = ownRecords ? channelOf(ownRecords->read<float>(4), 3) : ImageF(size.x, size.y, 1, notTraced.w);
    if (!sharedRecords) return ends;
    const ImageF shared = sharedRecords->read<float>(4);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            if (*ends.pixel(x, y) < 0) *ends.pixel(x, y) = shared.pixel(x / 2, y / 2)[3];
        }
    }
    return ends;
}

}  // namespace

Ssr::Options::Options(const Settings& settings)
    : guardBand(settings.number("ssr.guard_band")),
      drawsBackfaces(!settings.is("ssr.backfaces", "off")),
      shadesBackfaces(settings.is("ssr.backfaces", "shaded")),
      seesTranslucents(settings.boolean("reflections.translucent")),
      hierarchical(settings.is("ssr.tracer", "hiz")),
      tracesFullSize(!settings.is("ssr.resolution", "half")),
      tracesHalfSize(!settings.is("ssr.resolution", "full")),
      thickness(settings.length("ssr.thickness")),
      maxDistance(settings.length("ssr.max_distance")),
      steps(settings.integer("ssr.steps")),
      stride(settings.integer("ssr.stride")),
      refinements(settings.integer("ssr.refinements")) {}

Ssr::Ssr(const MethodContext& context)
    : gpuScene_(context.gpuScene), gpu_(gpuScene_.gpu()), options_(gpu_.settings()) {}

Method::Traits Ssr::traits() const {
    // An antialiased edge would bleed into the hits beside it, and be paired with the back of whatever is behind it.
    // A guard band is drawn without MSAA anyway.
    return {.traces = true, .findsSurfaces = true, .wantsSingleSample = options_.guardBand == 0, .deepestView = 0};
}

Method::RayResolver Ssr::prepare(const ViewQuery& query) {
    std::optional<Veil> veil;
    if (options_.seesTranslucents && !gpuScene_.objects(true).empty()) {
        const auto pass = gpu_.pass("ssr/translucent");
        veil = Veil::draw(gpuScene_, query.view);
    }
    return [this, screen = drawScreen(query), veil = std::move(veil), &lookup = query.chain.lastLookup(),
            hasFallback = query.hasFallback](RayBatch& rays) {
        resolve(screen, rays);
        if (!veil) return;
        const auto pass = gpu_.pass("ssr/translucent");
        veil->cover(rays, lookup, !hasFallback);
    };
}

Ssr::Screen Ssr::drawScreen(const ViewQuery& query) const {
    View view = query.view;
    GBuffer front = query.layers.singleSample.value_or(query.layers.opaque);
    if (options_.guardBand > 0) {
        const auto pass = gpu_.pass("ssr/guard-band");
        view = view.widened(ivec2(round(options_.guardBand * vec2(view.size))));
        view.msaa = 1;
        front = drawView(gpuScene_, view).opaque;
        gpu_.offerDump("color", *front.color);
    }
    std::optional<GBuffer> back;
    if (options_.drawsBackfaces) {
        const auto pass = gpu_.pass("ssr/backfaces");
        back = drawBackLayer(gpuScene_, view, front, options_.shadesBackfaces);
    }
    const auto pass = gpu_.pass("ssr/pyramid");
    return {front, back,
            DepthPyramid(gpu_, {.view = view,
                                .front = *front.base().surface,
                                .back = back ? back->base().surface.get() : nullptr,
                                .thickness = options_.thickness,
                                .sceneSize = gpuScene_.size(),
                                .hierarchical = options_.hierarchical})};
}

void Ssr::resolve(const Screen& screen, RayBatch& rays) const {
    // Later bounces are too sparse for neighbouring pixels to share a ray.
    const bool halfSize = options_.tracesHalfSize && rays.setup().bounce == 0;
    const bool fullSize = options_.tracesFullSize || !halfSize;
    const gl::Defines defines{{"FULL_RAYS", fullSize}, {"SHARED_RAYS", halfSize}};
    const gl::Scratch own = fullSize ? trace(screen, rays, defines, false) : nullptr;
    const gl::Scratch shared = halfSize ? trace(screen, rays, defines, true) : nullptr;
    if (ChainAovs* aovs = rays.aovs()) aovs->write(ssrEndAov, readRayEnds(rays.setup().view.size, own, shared));

    const auto pass = gpu_.pass("ssr/resolve");
    gl::Program& program = programFor("reflections/ssr/resolve.pass.glsl", screen, rays, defines);
    const gl::Sampling smooth{gl::Filter::bilinear};
    program.set("uFrontColor", *screen.front.color, smooth)
        .set("uFrontSpecular", *screen.front.base().specular, smooth);
    if (screen.back)
        program.set("uBackColor", *screen.back->color, smooth)
            .set("uBackSpecular", *screen.back->base().specular, smooth);
    if (own) program.set("uOwnRecords", *own);
    if (shared) program.set("uSharedRecords", *shared);
    rays.answerByTracing(program);
}

gl::Scratch Ssr::trace(const Screen& screen, RayBatch& rays, const gl::Defines& defines, bool halfSize) const {
    const auto pass = gpu_.pass("ssr/trace");
    gl::Program& program =
        programFor("reflections/ssr/trace.pass.glsl", screen, rays, defines + gl::Defines{{"HALF_SIZE", halfSize}})
            .set("uMaxSteps", options_.steps)
            .set("uStride", static_cast<float>(options_.stride))
            .set("uRefinements", options_.refinements);
    const ivec2 size = rays.setup().view.size;
    gl::Scratch records = gpu_.scratch(GL_RGBA32F, halfSize ? (size + 1) / 2 : size);
    if (halfSize || rays.inspected()) gpu_.target({records}).clear(0, notTraced);
    if (halfSize) {
        const Rect area = rays.setup().lobe.area;
        program.set("uStates", rays.states());
        gpu_.target({records}).fill(program,
                                    {.scissor = Rect{area.min / 2, (area.max + 1) / 2}, .cost = gl::cost::depthTrace});
    } else {
        rays.forEachTraceable(program, records, gl::cost::depthTrace);
    }
    rays.offerDump(halfSize ? "shared-records" : "records", *records);
    return records;
}

gl::Program& Ssr::programFor(gl::Name shader, const Screen& screen, const RayBatch& rays,
                             const gl::Defines& defines) const {
    gl::Program& program =
        rays.program(shader, defines)
            .with(screen.pyramid)
            .set("uRaysSize", vec2(rays.setup().view.size))
            .set("uMaxDistance", options_.maxDistance > 0 ? options_.maxDistance : gpuScene_.bounds().diagonal())
            .set("uFrontSurface", *screen.front.base().surface);
    if (screen.back) program.set("uBackSurface", *screen.back->base().surface);
    return program;
}

}  // namespace rl
