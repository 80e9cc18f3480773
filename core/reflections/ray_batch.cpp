#include "core/reflections/ray_batch.hpp"

namespace rl {
namespace {

/// A draw at one of these depths runs for the rays in that state of reflections/ray.glsl, or in a higher one.
constexpr float selectTraceable = 0.875F;
constexpr float selectPending = 0.625F;
constexpr float selectAll = 0.25F;

/// As SOURCE in reflections/mark.frag.
constexpr int fromSpecular = 0;
constexpr int fromThroughput = 1;
constexpr int fromAnswers = 2;

}  // namespace

StoredRays StoredRays::allocate(gl::Gpu& gpu, ivec2 size, bool withLobes, bool withDetails) {
    const auto floats = [&](bool wanted) { return wanted ? gpu.scratch(GL_RGBA32F, size) : nullptr; };
    return {floats(true), gpu.scratch(GL_RGBA16F, size), floats(withLobes), floats(withDetails)};
}

void StoredRays::bind(gl::Program& program) const {
    if (rays) program.set("uRays", *rays).set("uThroughput", *throughput);
    if (details) program.set("uRayDetails", *details);
}

RayBatch::RayBatch(gl::Gpu& gpu, Setup setup)
    : gpu_(gpu),
      setup_(std::move(setup)),
      states_(gpu.scratch(GL_DEPTH_COMPONENT32F, setup_.view.size)),
      radiance_(gpu.scratch(gpu.radianceFormat(), setup_.view.size)) {
    if (stored() || inspected()) {
        hitSpecular_ = gpu.scratch(GL_RGBA16F, setup_.view.size);
        const bool detailed = setup_.materials.hasDetailedLobes() || setup_.keepsBakedLight;
        hitSurface_ = gpu.scratch(detailed ? detailedSurfaceFormat : surfaceFormat, setup_.view.size);
    }
    const gl::Target all = gpu.target({radiance_, hitSpecular_, hitSurface_}, states_);
    all.clear(0).clear(1).clearDepth(0);
    // After the first bounce, a hit is read only where it has a specular colour, or for the length of a ray in a
    // volume.
    if (setup_.bounce == 0 || setup_.materials.absorbs) all.clear(2);
}

void RayBatch::markPending() const {
    const gl::Scratch& throughput = setup_.rays.throughput;
    gpu_.target({}, states_)
        .fill(gpu_.fullscreen("reflections/mark.frag", {{"SOURCE", throughput ? fromThroughput : fromSpecular}})
                  .set("uSource", throughput ? *throughput : *setup_.lobe.specular),
              {.scissor = setup_.lobe.area, .depthWrite = true, .depth = 1});
}

void RayBatch::retireAnswered() {
    if (newlyAnswered_.empty()) return;
    gpu_.target({}, states_)
        .fill(gpu_.fullscreen("reflections/mark.frag", {{"SOURCE", fromAnswers}}).set("uSource", *radiance_),
              {.scissor = std::exchange(newlyAnswered_, {}), .depthTest = GL_LESS, .depthWrite = true, .depth = 0.5F});
}

gl::Program& RayBatch::program(gl::Name shader, gl::Defines defines, gl::Name prelude) const {
    defines = std::move(defines) + setup_.materials.rayDefines() +
              gl::Defines{{"RAYS_STORED", stored()}, {"RAYS_SAMPLED", setup_.sampled}};
    return gpu_.pixelPass(shader, defines, prelude).with(*this);
}

void RayBatch::bind(gl::Program& program) const {
    program.with(setup_.view).with(setup_.rays).set("uRaySurface", *setup_.lobe.surface).set("uSeed", setup_.seed);
}

void RayBatch::answer(gl::Program& program, bool traced, int cost, const Rect& area) {
    retireAnswered();
    // Zink gives wrong answers if this blended draw shares a submission with the depth-only draw that marks the rays.
    if (!program.isCompute()) gpu_.flush();
    gpu_.target({radiance_, traced ? hitSpecular_ : nullptr, traced ? hitSurface_ : nullptr}, states_)
        .fill(program, {.scissor = area,
                        .blend = gl::Blend::under,
                        .depthTest = GL_LESS,
                        .depth = traced ? selectTraceable : selectPending,
                        .cost = cost});
    newlyAnswered_ = area;
    offerDump("answer", *radiance_);
    if (traced && setup_.primary && hitSurface_) offerSurfaceDump(gpu_, "hit", *hitSurface_);
}

void RayBatch::answerByLookup(const Lookup& lookup) {
    gl::Program& lookingUp = program("reflections/lookup.pass.glsl", lookup.defines, lookup.shader)
                                 .with(lookup)
                                 .set("uRaySpecular", *setup_.lobe.specular)
                                 .set("uBounce", setup_.bounce);
    answer(lookingUp, false, 1, setup_.view.crop & setup_.lobe.area);
}

void RayBatch::answerByTracing(gl::Program& program, int cost, const std::optional<Rect>& area) {
    answer(program, true, cost, area.value_or(setup_.view.crop) & setup_.lobe.area);
}

void RayBatch::reviseAnswers(gl::Program& program, int cost) {
    const gl::Scratch radiance = std::exchange(radiance_, gpu_.scratch(radiance_->shape()));
    const gl::Scratch specular = std::exchange(hitSpecular_, gpu_.scratch(hitSpecular_->shape()));
    program.set("uAnswer", *radiance)
        .set("uHitSpecular", *specular)
        .set("uHitSurface", *hitSurface_)
        .set("uStates", *states_);
    gpu_.target({radiance_, hitSpecular_}).clear(0).clear(1).fill(program, {.scissor = setup_.lobe.area, .cost = cost});
}

void RayBatch::forEachTraceable(gl::Program& program, const gl::Scratch& output, int cost) {
    retireAnswered();
    gpu_.target({output}, states_)
        .fill(program, {.scissor = setup_.lobe.area, .depthTest = GL_LESS, .depth = selectTraceable, .cost = cost});
}

void RayBatch::forEachRay(gl::Program& program, std::initializer_list<gl::Attachment> outputs, gl::Blend blend) const {
    program.set("uAnswer", *radiance_).set("uHitSpecular", *hitSpecular_).set("uHitSurface", *hitSurface_);
    gpu_.target(outputs, states_)
        .fill(program, {.scissor = setup_.lobe.area, .blend = blend, .depthTest = GL_LESS, .depth = selectAll});
}

const gl::Texture& RayBatch::states() {
    retireAnswered();
    return *states_;
}

ImageF RayBatch::readConfidence() const { return channelOf(radiance_->read<float>(4), 3); }

ImageF RayBatch::readHitDistance() const {
    return channelOf(UnpackedSurfaces(gpu_, *hitSurface_).values.read<float>(4), 3);
}

void RayBatch::offerDump(std::string_view name, const gl::Texture& texture) const {
    if (setup_.primary) gpu_.offerDump(name, texture);
}

}  // namespace rl
