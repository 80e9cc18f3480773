#include "core/gl/target.hpp"

#include "core/base/error.hpp"
#include "core/gl/gpu.hpp"

namespace rl::gl {
namespace {

constexpr int workgroupSide = 8;  // As in common/pixel_pass.glsl.

void enable(GLenum capability, bool enabled) { (enabled ? glEnable : glDisable)(capability); }

void setScissor(const Rect& rect) { glScissor(rect.min.x, rect.min.y, rect.size().x, rect.size().y); }

void setBlending(Blend blend) {
    for (const GLuint output : {0U, 1U}) (blend == Blend::replace ? glDisablei : glEnablei)(GL_BLEND, output);
    if (blend == Blend::replace) return;
    if (blend == Blend::multiply) return glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    glBlendFunc(blend == Blend::under ? GL_ONE_MINUS_DST_ALPHA : GL_ONE,
                blend == Blend::over ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
}

}  // namespace

Target::Target(Gpu& gpu, std::initializer_list<Attachment> colors, Attachment depth) : gpu_(gpu) {
    std::ranges::copy(colors, attachments_.begin());
    attachments_[depthSlot] = depth;
    const auto& first = *std::ranges::find_if(attachments_, [](const Attachment& image) { return image.texture; });
    anyTexture_ = first.texture;
    whole_.max = anyTexture_->size(first.level);
}

GLuint Target::framebuffer() const {
    Framebuffer::Attachments key{};
    for (size_t slot = 0; slot < key.size(); ++slot) {
        const auto& [texture, layer, level] = attachments_[slot];
        if (texture != nullptr) key[slot] = {static_cast<int>(texture->name()), layer, level};
    }
    if (const GLuint known = anyTexture_->framebuffers().find(key)) return known;
    const auto created = std::make_shared<Framebuffer>(Framebuffer{key, createFramebuffer()});
    for (const Attachment& image : attachments_) {
        if (image.texture != nullptr) image.texture->framebuffers().add(created);
    }
    return created->handle.name();
}

Handle<Kind::framebuffer> Target::createFramebuffer() const {
    auto handle = Handle<Kind::framebuffer>::from(glCreateFramebuffers);
    std::vector<GLenum> outputs;
    for (GLenum slot = 0; slot < attachments_.size(); ++slot) {
        const auto& [texture, layer, level] = attachments_[slot];
        if (texture == nullptr) continue;
        const GLenum point = slot == depthSlot ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0 + slot;
        if (layer == Attachment::allLayers) {
            glNamedFramebufferTexture(handle.name(), point, texture->name(), level);
        } else {
            glNamedFramebufferTextureLayer(handle.name(), point, texture->name(), level, layer);
        }
        if (slot == depthSlot) continue;
        outputs.resize(slot, GL_NONE);
        outputs.push_back(point);
    }
    glNamedFramebufferDrawBuffers(handle.name(), static_cast<GLsizei>(outputs.size()), outputs.data());
    if (const GLenum status = glCheckNamedFramebufferStatus(handle.name(), GL_DRAW_FRAMEBUFFER);
        status != GL_FRAMEBUFFER_COMPLETE) {
        throw DeviceError("the device cannot draw into a {}x{} target (status {:#x})", whole_.max.x, whole_.max.y,
                          status);
    }
    return handle;
}

const Target& Target::clear(int output, vec4 value) const {
    const Attachment& image = attachments_.at(static_cast<size_t>(output));
    if (image.texture == nullptr) return *this;
    bind({});
    gpu_.beginCommands();
    glClearBufferfv(GL_COLOR, output, &value.x);
    countClear(image);
    return *this;
}

const Target& Target::clearDepth(float value) const {
    bind({.depthWrite = true});
    gpu_.beginCommands();
    glClearBufferfv(GL_DEPTH, 0, &value);
    countClear(attachments_[depthSlot]);
    return *this;
}

void Target::bind(const DrawState& state) const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer());
    const Rect viewport = state.viewport.value_or(whole_);
    glViewport(viewport.min.x, viewport.min.y, viewport.size().x, viewport.size().y);
    enable(GL_SCISSOR_TEST, state.scissor.has_value());
    if (state.scissor) setScissor(*state.scissor & whole_);
    setBlending(state.blend);
    enable(GL_DEPTH_TEST, state.depthTest != GL_ALWAYS || state.depthWrite);
    glDepthFunc(state.depthTest);
    glDepthMask(state.depthWrite ? GL_TRUE : GL_FALSE);
    enable(GL_POLYGON_OFFSET_FILL, state.slopeBias != 0);
    glPolygonOffset(state.slopeBias, 0);
    enable(GL_CLIP_DISTANCE0, state.clipPlane);
}

void Target::bindImages(Program& program, const DrawState& state) const {
    // Mesa finishes a framebuffer's draws and clears only when it is unbound. On Zink, a clear would otherwise land
    // after the dispatch, and wipe its result.
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    unsigned outputMask = 0;
    for (GLuint slot = 0; slot < depthSlot; ++slot) {
        const auto& [texture, layer, level] = attachments_[slot];
        if (texture == nullptr) continue;
        outputMask |= 1U << slot;
        glBindImageTexture(slot, texture->name(), level, layer == Attachment::allLayers ? GL_TRUE : GL_FALSE,
                           std::max(layer, 0), GL_WRITE_ONLY, texture->shape().format);
        if (state.blend != Blend::replace && slot < 2)
            program.set(slot == 0 ? Name("uBlendTarget0") : Name("uBlendTarget1"), *texture);
    }
    const bool tested = state.depthTest != GL_ALWAYS;
    if (tested) program.set("uDepthTarget", *attachments_[depthSlot].texture);
    program.set("uOutputMask", outputMask)
        .set("uBlend", static_cast<int>(state.blend))
        .set("uTestedDepth", tested ? state.depth : -1);
}

void Target::fill(Program& program, const DrawState& state) const { fillLayers(program, {}, state); }

void Target::fillLayers(Program& program, Layers layers, const DrawState& state) const {
    const Rect area = state.scissor.value_or(whole_) & whole_;
    if (area.empty()) return;
    if (gpu_.workCounter() != nullptr) countFill(area, layers.count, state);
    if (program.isCompute()) {
        bindImages(program, state);
    } else {
        bind(state);
        setCulling(Cull::none);
        program.set("uFillDepth", state.depth);
    }
    if (program.reads("uUvPerPixel")) program.set("uUvPerPixel", 1.0F / vec2(whole_.size()));
    if (program.reads("uFirstLayer") && attachments_[0].layer == Attachment::allLayers)
        program.set("uFirstLayer", layers.first);

    // Bands of rows keep any one draw within a piece of work that a watchdog accepts.
    const int64_t costPerRow = int64_t{state.cost} * area.size().x * layers.count;
    const int rows = static_cast<int>(std::clamp<int64_t>(Gpu::costPerFlush / costPerRow, 1, area.size().y));
    for (int top = area.min.y; top < area.max.y; top += rows) {
        const Rect band = area & Rect{{area.min.x, top}, {area.max.x, top + rows}};
        gpu_.beginCommands(costPerRow * band.size().y);
        runOn(band, program, layers.count);
    }
    if (program.isCompute()) {
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                        GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
    }
    if (WorkCounter* counter = gpu_.workCounter()) counter->addTracerCounts();
}

void Target::runOn(const Rect& area, Program& program, int layerCount) const {
    if (program.isCompute()) {
        const glm::uvec3 groups((area.size() + workgroupSide - 1) / workgroupSide, layerCount);
        program.set("uArea", vec4(area.min, area.max)).run([&] { glDispatchCompute(groups.x, groups.y, groups.z); });
        return;
    }
    glEnable(GL_SCISSOR_TEST);
    setScissor(area);
    glBindVertexArray(gpu_.emptyVertexArray());
    program.run([&] { glDrawArraysInstanced(GL_TRIANGLES, 0, 3, layerCount); });
}

int Target::bytesPerSample(const DrawState& state) const {
    int bytes = 0;
    for (size_t slot = 0; slot < depthSlot + (state.depthWrite ? 1 : 0); ++slot) {
        if (const Texture* texture = attachments_[slot].texture) bytes += texture->bytesPerSample();
    }
    return bytes;
}

void Target::countClear(const Attachment& image) const {
    if (WorkCounter* counter = gpu_.workCounter())
        counter->add({.bytes = uint64_t(whole_.area()) * uint64_t(samples() * image.texture->bytesPerSample())});
}

void Target::countFill(const Rect& area, int layerCount, const DrawState& state) const {
    auto sampleCount = uint64_t(area.area()) * uint64_t(samples() * layerCount);
    if (state.depthTest != GL_ALWAYS) {
        // An empty shader under the same depth test finds how many samples the real one runs for.
        const Target depthOnly(gpu_, {}, attachments_[depthSlot]);
        depthOnly.bind({.depthTest = state.depthTest});
        setCulling(Cull::none);
        Program& empty = gpu_.fullscreen("common/empty.frag").set("uFillDepth", state.depth);
        sampleCount = gpu_.countSamples([&] { depthOnly.runOn(area, empty, 1); });
    }
    gpu_.workCounter()->add(
        {.invocations = sampleCount / uint64_t(samples()), .bytes = sampleCount * uint64_t(bytesPerSample(state))});
}

void setCulling(Cull cull, bool clockwiseFronts) {
    enable(GL_CULL_FACE, cull != Cull::none);
    glCullFace(cull == Cull::front ? GL_FRONT : GL_BACK);
    glFrontFace(clockwiseFronts ? GL_CW : GL_CCW);
}

}  // namespace rl::gl
