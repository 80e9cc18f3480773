#include "core/reflections/user/user_method.hpp"

#include <fmt/format.h>

#include "core/reflections/lit_view.hpp"
#include "core/reflections/user/user_program.hpp"

namespace rl {

UserMethod::UserMethod(const MethodContext& context, const UserShader& shader)
    : gpuScene_(context.gpuScene),
      gpu_(gpuScene_.gpu()),
      shader_(shader),
      readsBack_(shader.calls({"backAt", "backDepthAt", "answerFromBack"})),
      shadesBack_(shader.calls({"backAt", "answerFromBack"})),
      readsPyramid_(shader.calls({"depthRangeAt"})),
      readsLastColor_(shader.calls({"lastColorAt"})),
      remembers_(shader.info.keepsHistory != nullptr) {
    const auto pass = [&](std::string_view name) { return keepName(fmt::format("{}/{}", shader.info.name, name)); };
    backPass_ = pass("backfaces");
    pyramidPass_ = pass("pyramid");
    historyPass_ = pass("history");
    for (const auto& [name, value] : shader.arguments(gpu_.settings()))
        arguments_.emplace_back(keepName(compiledName(name)), value);
    for (const UserShader::Buffer& buffer : shader.buffers) {
        steps_.push_back(
            {.pass = gl::Name(buffer.pass), .buffer = &buffer, .sampler = keepName(compiledName(buffer.name))});
        if (!buffer.history.empty()) steps_.back().historySampler = keepName(compiledName(buffer.history));
    }
    steps_.push_back({.pass = pass("reflection"), .buffer = nullptr});
    for (Step& step : steps_) step.programs[0] = &compileUserPass(gpu_, shader, step.buffer);
}

Method::Traits UserMethod::traits() const {
    return {.traces = true, .findsSurfaces = true, .wantsSingleSample = true, .deepestView = 0};
}

void UserMethod::beginFrame(unsigned frame) {
    if (frame == frame_ + 1) {
        std::swap(last_, current_);
        hasLast_ = std::exchange(recorded_, false);
    } else if (frame != frame_) {
        hasLast_ = recorded_ = false;
    }
    frame_ = frame;
}

gl::Scratch UserMethod::bufferFor(const Step& step, ivec2 viewSize) const {
    return gpu_.scratch(GL_RGBA32F, ivec2(ceil(step.buffer->scale * vec2(viewSize))));
}

void UserMethod::forget(const View& view) {
    const auto pass = gpu_.pass(historyPass_);
    for (Memory* memory : {&last_, &current_}) {
        if (readsLastColor_ && !memory->color) memory->color = gpu_.scratch(gpu_.radianceFormat(), view.size);
        memory->buffers.resize(shader_.buffers.size());
        for (size_t i = 0; i < memory->buffers.size(); ++i) {
            if (!steps_[i].historySampler) continue;
            if (!memory->buffers[i]) memory->buffers[i] = bufferFor(steps_[i], view.size);
            if (memory == &last_) gpu_.target({memory->buffers[i]}).clear(0);
        }
    }
    last_.worldToScreen = view.worldToScreen();
}

Method::RayResolver UserMethod::prepare(const ViewQuery& query) {
    const View& view = query.view;
    if (remembers_ && !hasLast_) forget(view);
    Screen screen{.front = query.layers.singleSample.value_or(query.layers.opaque), .sample = query.job.sample};
    if (readsBack_) {
        const auto pass = gpu_.pass(backPass_);
        screen.back = drawBackLayer(gpuScene_, view, screen.front, shadesBack_);
    }
    if (readsPyramid_) {
        const auto pass = gpu_.pass(pyramidPass_);
        screen.pyramid.emplace(gpu_,
                               DepthPyramid::Source{.view = view,
                                                    .front = *screen.front.base().surface,
                                                    .back = screen.back ? screen.back->base().surface.get() : nullptr,
                                                    .sceneSize = gpuScene_.size()});
    }
    return [this, screen = std::move(screen)](RayBatch& rays) mutable { resolve(screen, rays); };
}

void UserMethod::resolve(Screen& screen, RayBatch& rays) {
    const bool first = screen.buffers.empty();
    screen.buffers.resize(shader_.buffers.size());
    for (size_t i = 0; i < screen.buffers.size(); ++i) {
        Step& step = steps_[i];
        if (!first && !step.buffer->readsRays) continue;
        const auto pass = gpu_.pass(step.pass);
        const bool kept = step.historySampler && first && screen.sample == 0;
        const gl::Scratch drawn = kept ? current_.buffers[i] : bufferFor(step, rays.setup().view.size);
        screen.buffers[i] = nullptr;
        gpu_.target({drawn}).fill(programFor(step, screen, rays), {.cost = gl::cost::depthTrace});
        screen.buffers[i] = drawn;
        rays.offerDump(step.buffer->name, *drawn);
    }
    const auto pass = gpu_.pass(steps_.back().pass);
    rays.answerByTracing(programFor(steps_.back(), screen, rays), gl::cost::triangleTrace);
    if (screen.sample == 0) recorded_ = true;
}

gl::Program& UserMethod::programFor(Step& step, const Screen& screen, const RayBatch& rays) {
    gl::Program*& compiled = step.programs.at(gpu_.workCounter() != nullptr ? 1 : 0);
    if (compiled == nullptr) compiled = &compileUserPass(gpu_, shader_, step.buffer);
    gl::Program& program = *compiled;
    const gl::Sampling smooth{gl::Filter::bilinear};
    program.forgetTextures();
    program.with(rays)
        .set("rlFrontSurface", *screen.front.base().surface)
        .set("rlFrontSpecular", *screen.front.base().specular)
        .set("rlFrontColor", *screen.front.color, smooth)
        .set("rlLastColor", hasLast_ && readsLastColor_ ? *last_.color : *screen.front.color, smooth)
        .set("rlWorldToLastScreen", last_.worldToScreen)
        .set("rlCameraToWorld", rays.setup().view.toWorld)
        .set("rlSceneOrigin", vec3(gpuScene_.placed({}).transform[3]))
        .set("rlSceneSize", gpuScene_.size())
        .set("rlBounce", rays.setup().bounce)
        .set("rlFrame", remembers_ ? static_cast<int>(frame_) : 0);
    if (screen.back) program.set("rlBackSurface", *screen.back->base().surface);
    if (screen.back && shadesBack_)
        program.set("rlBackSpecular", *screen.back->base().specular).set("rlBackColor", *screen.back->color, smooth);
    if (screen.pyramid) program.with(*screen.pyramid);
    for (size_t i = 0; i < screen.buffers.size(); ++i) {
        if (screen.buffers[i]) program.set(steps_[i].sampler, *screen.buffers[i], smooth);
        if (const auto& before = steps_[i].historySampler) program.set(*before, *last_.buffers[i], smooth);
    }
    for (const auto& argument : arguments_)
        std::visit([&](auto value) { program.set(argument.first, value); }, argument.second);
    return program;
}

void UserMethod::finishView(const LitView& lit, const ViewJob& job) {
    if (!remembers_ || job.sample > 0) return;
    current_.worldToScreen = lit.view.worldToScreen();
    if (!readsLastColor_) return;
    const auto pass = gpu_.pass(historyPass_);
    lit.composite(gpu_, current_.color);
}

}  // namespace rl
