#include "core/post/post_chain.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/post/bloom.hpp"
#include "core/post/effect_program.hpp"

namespace rl {
namespace {

constexpr gl::Sampling smoothSampling{gl::Filter::bilinear};

GLenum bufferFormat(std::string_view type) {
    if (type == "float") return GL_R32F;
    return type == "vec2" ? GL_RG32F : GL_RGBA32F;
}

}  // namespace

PostChain::Step::Step(Effect loaded, gl::Program& compiled)
    : effect(std::move(loaded)), program(&compiled), pass(effect.pass), toneMaps(effect.origin == "tonemap") {
    for (const auto& [name, value] : effect.arguments) arguments.emplace_back(gl::Name(name), value);
    if (effect.origin == "bloom") bloomRadius = std::get<float>(effect.arguments.at("radius")) / 100;
}

PostChain::PostChain(const GpuScene& gpuScene)
    : gpuScene_(gpuScene), exposureBeforeEffects_(std::exp2(gpuScene.settings().number("exposure"))) {
    const auto indexOf = [&](const std::string& name) {
        const auto index = static_cast<size_t>(std::ranges::find(bufferNames_, name) - bufferNames_.begin());
        if (index == bufferNames_.size()) bufferNames_.push_back(name);
        return index;
    };
    for (const Effect& effect : loadEffects(gpuScene.settings())) {
        Step& step = steps_.emplace_back(effect, compileEffect(gpuScene.gpu().programs(), effect, gpuScene.settings()));
        for (const std::string& name : step.effect.reads) step.reads.emplace_back(gl::Name(name), indexOf(name));
        for (const auto& [name, type] : effect.writes) step.writes.emplace_back(bufferFormat(type), indexOf(name));
        if (effect.origin == "exposure") exposureBeforeEffects_ = 1;
    }
}

PostChain::Output PostChain::run(const LitView& picture, float weight, const View& view) const {
    Buffers buffers = firstBuffers(picture, weight * exposureBeforeEffects_, view);
    Output output;
    for (const Step& step : steps_) {
        if (step.toneMaps) output.linear = buffers.color;
        apply(step, view, buffers);
        if (step.effect.writesDepth || step.effect.writesNormal) output.changedSurface = buffers.surface;
    }
    (output.linear ? output.toneMapped : output.linear) = buffers.color;
    output.buffers = std::move(buffers.added);
    return output;
}

PostChain::Buffers PostChain::firstBuffers(const LitView& picture, float weight, const View& view) const {
    gl::Gpu& gpu = gpuScene_.gpu();
    const auto pass = gpu.pass("film/buffers");
    // A mean of depths is no surface, and any one jittered sample would lie off the pixel's centre.
    const GBuffer& own = picture.layers.opaque;
    const gl::Scratch packed = own.colorOnly() ? drawView(gpuScene_, view).opaque.base().surface : own.base().surface;
    Buffers buffers{gpu.scratch(GL_RGBA32F, view.size), gpu.scratch(GL_RGBA32F, view.size),
                    std::vector<gl::Scratch>(bufferNames_.size())};
    gpu.target({buffers.color, buffers.surface})
        .fill(picture.program(gpu, "film/buffers.frag").set("uSurface", *packed).set("uWeight", weight));
    return buffers;
}

void PostChain::bindCamera(gl::Program& program, const View& view) const {
    mat4 toScene = view.toWorld;
    toScene[3] -= vec4(vec3(gpuScene_.placed({}).transform[3]), 0);
    program.set("rlCameraToWorld", toScene)
        .set("rlHalfExtent", view.halfExtent)
        .set("rlOrthographic", view.orthographic ? 1 : 0);
}

void PostChain::apply(const Step& step, const View& view, Buffers& buffers) const {
    gl::Gpu& gpu = gpuScene_.gpu();
    const Effect& effect = step.effect;
    const auto pass = gpu.pass(step.pass);

    gl::Program& program = *step.program;
    const gl::Scratch spread = step.bloomRadius > 0
                                   ? spreadLight(gpu, buffers.color, step.bloomRadius * static_cast<float>(view.size.y))
                                   : nullptr;
    if (spread) program.set("rlSpreadColor", *spread, smoothSampling);
    bindCamera(program, view);
    program.set("rlColor", *buffers.color)
        .set("rlSmoothColor", *buffers.color, smoothSampling)
        .set("rlSurface", *buffers.surface);
    for (const auto& [sampler, buffer] : step.reads) program.set(sampler, *buffers.added[buffer], smoothSampling);
    for (const auto& argument : step.arguments)
        std::visit([&](auto value) { program.set(argument.first, value); }, argument.second);

    const gl::Scratch color = gpu.scratch(GL_RGBA32F, view.size);
    const gl::Scratch surface = effect.writesDepth || effect.writesNormal ? gpu.scratch(color->shape()) : nullptr;
    std::array<gl::Scratch, Effect::mostBuffers> added;
    for (size_t i = 0; i < effect.writes.size(); ++i) added.at(i) = gpu.scratch(step.writes[i].first, view.size);
    gpu.target({color, surface, added[0], added[1], added[2], added[3], added[4], added[5]})
        .fill(program, {.cost = gl::cost::depthTrace});

    buffers.color = color;
    gpu.offerDump("color", *color);
    if (surface) {
        buffers.surface = surface;
        gpu.offerDump("normal-depth", *surface);
    }
    for (size_t i = 0; i < effect.writes.size(); ++i) {
        buffers.added[step.writes[i].second] = added.at(i);
        gpu.offerDump(effect.writes[i].name, *added.at(i));
    }
}

}  // namespace rl
