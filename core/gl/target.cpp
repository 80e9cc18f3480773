#include "core/gl/target.hpp"

#include <vector>

#include "core/base/error.hpp"

namespace rl::gl {
namespace {

/// Larger draws are split, so that none runs long enough to trip a desktop's GPU watchdog.
constexpr int mostPixelsPerDraw = 1 << 21;

void enable(GLenum capability, bool enabled) { (enabled ? glEnable : glDisable)(capability); }

void setScissor(const Rect& rect) { glScissor(rect.min.x, rect.min.y, rect.size().x, rect.size().y); }

void setBlending(const DrawState& state) {
    for (const GLuint output : {0U, 1U}) (state.blend == Blend::replace ? glDisablei : glEnablei)(GL_BLEND, output);
    glBlendFunc(state.blend == Blend::under ? GL_ONE_MINUS_DST_ALPHA : GL_ONE,
                state.blend == Blend::over ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
}

}  // namespace

Target::Target(std::initializer_list<Attachment> colors, Attachment depth)
    : handle_(Handle<Kind::framebuffer>::from(glCreateFramebuffers)) {
    const auto attach = [&](GLenum point, const Attachment& image) -> GLenum {
        if (image.texture == nullptr) return GL_NONE;
        whole_.max = image.texture->size(image.level);
        if (image.layer < 0) {
            glNamedFramebufferTexture(handle_.name(), point, image.texture->name(), image.level);
        } else {
            glNamedFramebufferTextureLayer(handle_.name(), point, image.texture->name(), image.level, image.layer);
        }
        return point;
    };
    attach(GL_DEPTH_ATTACHMENT, depth);
    std::vector<GLenum> outputs;
    for (const Attachment& color : colors) {
        outputs.push_back(attach(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(outputs.size()), color));
    }
    glNamedFramebufferDrawBuffers(handle_.name(), static_cast<GLsizei>(outputs.size()), outputs.data());
    if (const GLenum status = glCheckNamedFramebufferStatus(handle_.name(), GL_DRAW_FRAMEBUFFER);
        status != GL_FRAMEBUFFER_COMPLETE) {
        throw DeviceError("the device cannot draw into a {}x{} target (status {:#x})", whole_.max.x, whole_.max.y,
                          status);
    }
}

const Target& Target::clear(int output, vec4 value) const {
    bind({});
    glClearBufferfv(GL_COLOR, output, &value.x);
    return *this;
}

const Target& Target::clearDepth(float value) const {
    bind({.depthWrite = true});
    glClearBufferfv(GL_DEPTH, 0, &value);
    return *this;
}

void Target::bind(const DrawState& state) const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, handle_.name());
    const Rect viewport = state.viewport.value_or(whole_);
    glViewport(viewport.min.x, viewport.min.y, viewport.size().x, viewport.size().y);
    enable(GL_SCISSOR_TEST, state.scissor.has_value());
    if (state.scissor) setScissor(*state.scissor & whole_);
    setBlending(state);
    enable(GL_DEPTH_TEST, state.depthTest != GL_ALWAYS || state.depthWrite);
    glDepthFunc(state.depthTest);
    glDepthMask(state.depthWrite ? GL_TRUE : GL_FALSE);
    enable(GL_POLYGON_OFFSET_FILL, state.slopeBias != 0);
    glPolygonOffset(state.slopeBias, 0);
    enable(GL_CLIP_DISTANCE0, state.clipPlane);
}

void Target::fill(Program& program, const DrawState& state) const {
    const Rect area = state.scissor.value_or(state.viewport.value_or(whole_)) & whole_;
    if (area.empty()) return;
    bind(state);
    setCulling(Cull::none);
    program.set("uFillDepth", state.depth);
    glEnable(GL_SCISSOR_TEST);
    const int rows = mostPixelsPerDraw / area.size().x;
    for (int top = area.min.y; top < area.max.y; top += rows) {
        if (top > area.min.y) glFlush();
        setScissor(area & Rect{{area.min.x, top}, {area.max.x, top + rows}});
        program.drawFullscreen();
    }
}

void setCulling(Cull cull, bool clockwiseFronts) {
    enable(GL_CULL_FACE, cull != Cull::none);
    glCullFace(cull == Cull::front ? GL_FRONT : GL_BACK);
    glFrontFace(clockwiseFronts ? GL_CW : GL_CCW);
}

int countPixels(const std::function<void()>& draw) {
    const auto query = Handle<Kind::query>::from(glCreateQueries, GL_SAMPLES_PASSED);
    glBeginQuery(GL_SAMPLES_PASSED, query.name());
    draw();
    glEndQuery(GL_SAMPLES_PASSED);
    GLint count = 0;
    glGetQueryObjectiv(query.name(), GL_QUERY_RESULT, &count);
    return count;
}

}  // namespace rl::gl
