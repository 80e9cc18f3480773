#include "core/reflections/mirror/plane_picker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/gl/condition.hpp"

namespace rl {
namespace {

/// Up to this many planes are drawn without asking which of them matter. It is also the most within a mirror.
constexpr size_t fewPlanes = 4;

/// A further view shows little of a rough plane that the rest of the chain would not, unless the plane is large.
bool matters(const VisiblePlane& seen, const ViewQuery& query) {
    const float least = seen.plane.scatters()    ? 0.02F * static_cast<float>(query.view.whole().area())
                        : query.job.nesting == 0 ? 8
                                                 : 64;
    return seen.pixels >= least;
}

}  // namespace

PlanePicker::PlanePicker(const MethodContext& context, const std::string& method)
    : gpuScene_(context.gpuScene),
      notes_(context.notes),
      search_(gpuScene_.source(), gpuScene_.materials().summaries(), gpuScene_.settings(), gpuScene_.size()),
      maxPlanes_(static_cast<size_t>(gpuScene_.settings().integer("mirror.max_planes"))),
      passText_(method + "/planes"),
      passName_(passText_),
      droppedNote_(fmt::format("{}: more than {} planes are in view (mirror.max_planes); the smallest were dropped",
                               method, maxPlanes_)) {
    gpuScene_.gpu().setUp(method + "/find-planes", [&] {
        planes_ = findPlanes(search_, false);
        staticCount_ = planes_.size();
        update();
        if (planes_.size() <= std::min(maxPlanes_, fewPlanes) && !gpuScene_.moves()) return;
        coverage_ = context.bakes.get<PlaneCoverage>(
            "plane coverage", [&] { return std::make_shared<PlaneCoverage>(gpuScene_.source()); });
    });
    if (planes_.empty()) notes_.insert(fmt::format("{}: the scene has no flat, glossy face", method));
}

std::vector<Knob> PlanePicker::knobs() {
    return {{"mirror.max_planes", {"1", "2", "4", "16"}, 0.15},
            {"mirror.max_roughness", {"0.15", "0.3", "0.5", "0.7"}, 0.08}};
}

void PlanePicker::update() {
    if (!gpuScene_.moves()) return;
    const auto pass = gpuScene_.gpu().pass(passName_);
    planes_.resize(staticCount_);
    std::ranges::copy(findPlanes(search_, true), std::back_inserter(planes_));
}

void PlanePicker::forEachVisible(const ViewQuery& query, const std::function<void(const VisiblePlane&)>& draw) const {
    gl::Gpu& gpu = gpuScene_.gpu();
    std::vector<VisiblePlane> planes = planesInView(query);
    // An occlusion test pays only for some views. Planes that were ranked by rays are known to show, and a lone plane
    // is seldom hidden.
    const bool ranks = planes.size() > std::min(maxPlanes_, fewPlanes);
    const bool mayBeHidden = planes.size() > 1 && !ranks;
    if (ranks) {
        const auto pass = gpu.pass(passName_);
        keepLargest(query, planes);
    }
    for (const VisiblePlane& seen : planes) {
        std::optional<gl::Condition> anyPixels;
        if (mayBeHidden) {
            const auto pass = gpu.pass(passName_);
            if (anyPixels.emplace(gpu, [&] { testPixels(query, seen); }).knownFalse()) continue;
        }
        draw(seen);
    }
}

std::vector<VisiblePlane> PlanePicker::planesInView(const ViewQuery& query) const {
    const View& view = query.view;
    const Frustum frustum(view);
    const float tolerance = planeTolerance(gpuScene_.size());
    std::vector<VisiblePlane> seen;
    for (const MirrorPlane& plane : planes_) {
        if (dot(plane.equation, view.viewer()) <= 0 || !frustum.touches(plane.bounds)) continue;
        // Within another reflection, the rest of the chain blurs about as well as a further view would.
        if (plane.scatters() && query.job.nesting > 0) continue;
        if (const Rect area = view.cover(plane.bounds); !area.empty()) seen.push_back({plane, area, tolerance});
    }
    return seen;
}

void PlanePicker::keepLargest(const ViewQuery& query, std::vector<VisiblePlane>& planes) const {
    const ivec2 grid = query.job.nesting == 0 ? ivec2(48, 27) : ivec2(24, 14);
    coverage_->estimate(query.view, query.view.crop, grid, planes);

    // While there is room, a smooth plane that is too small for that grid gets a finer one of its own.
    const size_t most = query.job.nesting == 0 ? maxPlanes_ : std::min(maxPlanes_, fewPlanes);
    const auto isKept = [&](const VisiblePlane& seen) { return matters(seen, query); };
    auto found = static_cast<size_t>(std::ranges::count_if(planes, isKept));
    std::ranges::stable_sort(planes, std::greater{}, [](const VisiblePlane& seen) { return seen.area.area(); });
    for (VisiblePlane& seen : planes) {
        if (found > most) break;
        if (seen.pixels > 0 || seen.plane.scatters()) continue;
        coverage_->estimate(query.view, seen.area, ivec2(6), {&seen, 1});
        found += isKept(seen) ? 1 : 0;
    }
    std::erase_if(planes, std::not_fn(isKept));
    std::ranges::stable_sort(planes, std::greater{}, &VisiblePlane::pixels);
    planes.resize(std::min(found, most));
    if (found > maxPlanes_ && query.job.nesting == 0 && !std::exchange(notedDrop_, true)) notes_.insert(droppedNote_);
}

void PlanePicker::testPixels(const ViewQuery& query, const VisiblePlane& seen) const {
    gl::Gpu& gpu = gpuScene_.gpu();
    const gl::Scratch unused = gpu.scratch(GL_DEPTH_COMPONENT32F, query.view.size);
    const auto testLayer = [&](const GBuffer& layer) {
        if (layer.colorOnly()) return;
        gpu.target({}, unused)
            .fill(gpu.fullscreen("reflections/mirror/test_plane.frag")
                      .with(query.view)
                      .with(seen)
                      .set("uSurface", *layer.base().surface),
                  {.scissor = seen.area & layer.base().area});
    };
    testLayer(query.layers.opaque);
    if (query.layers.refractive) testLayer(*query.layers.refractive);
    if (query.layers.blended) testLayer(*query.layers.blended);
}

}  // namespace rl
