#include "core/reflections/mirror/plane_picker.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace rl {
namespace {

PlaneSearch searchOn(const Stage& stage) {
    return {stage.scene(), stage.materials().summaries(), stage.settings(), stage.size()};
}

}  // namespace

void SeenPlane::bind(gl::Program& program) const {
    program.set("uPlane", plane.equation).set("uPlaneTolerance", tolerance);
}

PlanePicker::PlanePicker(const MethodContext& context, std::string method)
    : stage_(context.stage), notes_(context.notes), method_(std::move(method)) {
    stage_.gpu().setUp(method_ + "/find-planes", [&] {
        planes_ = findPlanes(searchOn(stage_), false);
        staticCount_ = planes_.size();
        update();
    });
    if (planes_.empty()) notes_.insert(fmt::format("{}: the scene has no flat, glossy face", method_));
}

void PlanePicker::update() {
    if (!stage_.moves()) return;
    const auto pass = stage_.gpu().pass(method_ + "/planes");
    planes_.resize(staticCount_);
    std::ranges::copy(findPlanes(searchOn(stage_), true), std::back_inserter(planes_));
}

bool PlanePicker::anyScatters() const { return std::ranges::any_of(planes_, &MirrorPlane::scatters); }

std::vector<SeenPlane> PlanePicker::pick(const ViewQuery& query) const {
    const View& view = query.view;
    const float tolerance = planeTolerance(stage_.size());
    std::vector<SeenPlane> seen;
    for (const MirrorPlane& plane : planes_) {
        const bool faces = dot(plane.equation, view.viewer()) > 0;
        // Within another reflection, the rest of the chain blurs about as well as a further view would.
        if (!faces || (plane.scatters() && query.job.nesting > 0)) continue;
        if (const Rect area = view.cover(plane.bounds); !area.empty()) seen.push_back({plane, area, tolerance});
    }
    if (seen.size() <= 1) return seen;

    const auto pass = stage_.gpu().pass(method_ + "/planes");
    for (SeenPlane& plane : seen) plane.pixels = visiblePixels(query, plane);
    std::erase_if(seen, [](const SeenPlane& plane) { return plane.pixels == 0; });
    std::ranges::stable_sort(seen, std::greater{}, &SeenPlane::pixels);
    if (const auto most = static_cast<size_t>(stage_.settings().integer("mirror.max_planes")); seen.size() > most) {
        notes_.insert(fmt::format("{}: more than {} planes are in view (mirror.max_planes); the smallest were dropped",
                                  method_, most));
        seen.resize(most);
    }
    return seen;
}

int PlanePicker::visiblePixels(const ViewQuery& query, const SeenPlane& seen) const {
    gl::Gpu& gpu = stage_.gpu();
    const gl::Scratch unused = gpu.scratch(GL_DEPTH_COMPONENT32F, query.view.size);
    const auto countIn = [&](const GBuffer& layer) {
        gl::Target({}, unused)
            .fill(gpu.fullscreen("reflections/mirror/count.frag")
                      .with(query.view)
                      .with(seen)
                      .set("uSurface", *layer.surface),
                  {.scissor = seen.area & layer.reflecting});
    };
    return gl::countPixels([&] {
        countIn(query.layers.opaque);
        if (query.layers.blended) countIn(*query.layers.blended);
    });
}

}  // namespace rl
