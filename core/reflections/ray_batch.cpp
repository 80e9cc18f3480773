#include "core/reflections/ray_batch.hpp"

namespace rl {
namespace {

/// Depths just under the states in reflections/ray.glsl. Each selects its state and the ones above.
constexpr float selectTraceable = 0.875F;
constexpr float selectPending = 0.625F;
constexpr float selectAll = 0.25F;

enum MarkSource { fromSpecular, fromThroughput, fromAnswers };

}  // namespace

RayBatch::RayBatch(gl::Gpu& gpu, Setup setup)
    : gpu_(gpu),
      setup_(std::move(setup)),
      states_(gpu.scratch(GL_DEPTH_COMPONENT32F, setup_.view.size)),
      radiance_(gpu.scratch(gpu.radianceFormat(), setup_.view.size)) {
    if (stored() || setup_.inspected) {
        hitSpecular_ = gpu.scratch(GL_RGBA16F, setup_.view.size);
        hitSurface_ = gpu.scratch(GL_RGBA32F, setup_.view.size);
    }
    const gl::Target all({radiance_, hitSpecular_, hitSurface_}, states_);
    all.clear(0).clear(1).clearDepth(0);
    if (setup_.bounce == 0) all.clear(2);  // Later, a hit is read only where it has a specular colour.
}

void RayBatch::markPending() const {
    const gl::Scratch& throughput = setup_.rays.throughput;
    gl::Target({}, states_)
        .fill(gpu_.fullscreen("reflections/mark.frag", {{"SOURCE", throughput ? fromThroughput : fromSpecular}})
                  .set("uSource", throughput ? *throughput : *setup_.layer.specular),
              {.scissor = setup_.layer.reflecting, .depthWrite = true, .depth = 1});
}

void RayBatch::retireAnswered() {
    if (unretired_.empty()) return;
    gl::Target({}, states_)
        .fill(gpu_.fullscreen("reflections/mark.frag", {{"SOURCE", fromAnswers}}).set("uSource", *radiance_),
              {.scissor = std::exchange(unretired_, {}), .depthTest = GL_LESS, .depthWrite = true, .depth = 0.5F});
}

gl::Program& RayBatch::program(std::string_view fragment, gl::Defines defines, std::string_view prelude) const {
    const StoredRays& rays = setup_.rays;
    defines.insert(defines.end(), {{"RAYS_STORED", stored()}, {"RAYS_SAMPLED", setup_.sampled}});
    gl::Program& program = gpu_.fullscreen(fragment, defines, prelude).with(setup_.view);
    program.set("uRaySurface", *setup_.layer.surface).set("uSeed", setup_.seed);
    if (stored()) program.set("uRayOrigin", *rays.origin).set("uRayDirection", *rays.direction);
    return program;
}

void RayBatch::answer(gl::Program& program, bool traced, const Rect& area) {
    retireAnswered();
    gl::Target({radiance_, traced ? hitSpecular_ : nullptr, traced ? hitSurface_ : nullptr}, states_)
        .fill(program, {.scissor = area,
                        .blend = gl::Blend::under,
                        .depthTest = GL_LESS,
                        .depth = traced ? selectTraceable : selectPending});
    unretired_ = area;
    offer("answer", *radiance_);
    if (traced && hitSurface_) offer("hit", *hitSurface_);
}

void RayBatch::answerByLookup(const Lookup& lookup) {
    answer(program("reflections/lookup.frag", lookup.defines, lookup.shader).with(lookup), false,
           setup_.view.crop & setup_.layer.reflecting);
}

void RayBatch::answerByTracing(gl::Program& program, const std::optional<Rect>& area) {
    answer(program, true, area.value_or(setup_.view.crop) & setup_.layer.reflecting);
}

void RayBatch::forEachTraceable(gl::Program& program, const gl::Scratch& output) {
    retireAnswered();
    gl::Target({output}, states_)
        .fill(program, {.scissor = setup_.layer.reflecting, .depthTest = GL_LESS, .depth = selectTraceable});
}

void RayBatch::forEachRay(gl::Program& program, std::initializer_list<gl::Attachment> outputs, gl::Blend blend) const {
    program.set("uThroughput", *setup_.rays.throughput)
        .set("uAnswer", *radiance_)
        .set("uHitSpecular", *hitSpecular_)
        .set("uHitSurface", *hitSurface_);
    gl::Target(outputs, states_)
        .fill(program, {.scissor = setup_.layer.reflecting, .blend = blend, .depthTest = GL_LESS, .depth = selectAll});
}

const gl::Texture& RayBatch::states() {
    retireAnswered();
    return *states_;
}

void RayBatch::offer(std::string_view name, const gl::Texture& texture) const {
    if (setup_.inspected) gpu_.offer(name, texture);
}

}  // namespace rl
