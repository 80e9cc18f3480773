#include "core/post/post_chain.hpp"

#include <array>
#include <cmath>

#include "core/post/effect_program.hpp"

namespace rl {
namespace {

constexpr gl::Sampling smoothSampling{gl::Filter::bilinear};

GLenum bufferFormat(std::string_view type) {
    if (type == "float") return GL_R32F;
    return type == "vec2" ? GL_RG32F : GL_RGBA32F;
}

}  // namespace

PostChain::PostChain(const Stage& stage) : stage_(stage) {
    for (const Effect& effect : loadEffects(stage.settings())) {
        steps_.push_back({effect, &compileEffect(stage.gpu().programs(), effect, stage.settings())});
        if (effect.origin == "exposure") placesExposure_ = true;
    }
}

PostChain::Output PostChain::run(const LitView& picture, float weight, const View& view) const {
    if (!placesExposure_) weight *= std::exp2(stage_.settings().number("exposure"));
    Buffers buffers = firstBuffers(picture, weight, view);
    gl::Scratch beforeToneMapping;
    for (const Step& step : steps_) {
        if (step.effect.origin == "tonemap") beforeToneMapping = buffers.color;
        apply(step, view, buffers);
    }
    return beforeToneMapping ? Output{beforeToneMapping, buffers.color} : Output{buffers.color};
}

PostChain::Buffers PostChain::firstBuffers(const LitView& picture, float weight, const View& view) const {
    gl::Gpu& gpu = stage_.gpu();
    const auto pass = gpu.pass("film/buffers");
    // A mean of depths is no surface, and any one jittered sample would lie off the pixel's centre.
    const gl::Scratch& own = picture.layers.opaque.surface;
    const gl::Scratch packed = own ? own : drawView(stage_, view).opaque.surface;
    Buffers buffers{gpu.scratch(GL_RGBA32F, view.size), gpu.scratch(GL_RGBA32F, view.size)};
    gl::Target({buffers.color, buffers.surface})
        .fill(picture.program(gpu, "film/buffers.frag").set("uSurface", *packed).set("uWeight", weight));
    return buffers;
}

void PostChain::bindCamera(gl::Program& program, const View& view) const {
    mat4 toScene = view.toWorld;
    toScene[3] -= vec4(vec3(stage_.placed({}).transform[3]), 0);
    program.set("rlCameraToWorld", toScene)
        .set("rlHalfExtent", view.halfExtent)
        .set("rlOrthographic", view.orthographic ? 1 : 0);
}

void PostChain::apply(const Step& step, const View& view, Buffers& buffers) const {
    gl::Gpu& gpu = stage_.gpu();
    const Effect& effect = step.effect;
    const auto pass = gpu.pass(effect.pass);

    gl::Program& program = *step.program;
    bindCamera(program, view);
    program.set("rlColor", *buffers.color)
        .set("rlSmoothColor", *buffers.color, smoothSampling)
        .set("rlSurface", *buffers.surface);
    for (const std::string& name : effect.reads) program.set(name, *buffers.named.at(name), smoothSampling);
    for (const auto& argument : effect.arguments)
        std::visit([&](auto value) { program.set(argument.first, value); }, argument.second);

    const gl::Scratch color = gpu.scratch(GL_RGBA32F, view.size);
    const gl::Scratch surface = effect.writesDepth || effect.writesNormal ? gpu.scratch(color->shape()) : nullptr;
    std::array<gl::Scratch, Effect::mostBuffers> added;
    for (size_t i = 0; i < effect.writes.size(); ++i)
        added.at(i) = gpu.scratch(bufferFormat(effect.writes[i].type), view.size);
    gl::Target({color, surface, added[0], added[1], added[2], added[3], added[4], added[5]}).fill(program);

    buffers.color = color;
    gpu.offer("color", *color);
    if (surface) {
        buffers.surface = surface;
        gpu.offer(effectSurfaceName, *surface);
    }
    for (size_t i = 0; i < effect.writes.size(); ++i) {
        buffers.named[effect.writes[i].name] = added.at(i);
        gpu.offer(effect.writes[i].name, *added.at(i));
    }
}

}  // namespace rl
