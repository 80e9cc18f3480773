#include "core/gl/egl_context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/log.hpp"
#include "core/gl/egl_devices.hpp"

namespace rl::gl {
namespace {

/// The driver's words for the first error since the last check.
thread_local std::string pendingError;
/// A driver reports a reset or a lack of memory only once, but the context stays unusable.
thread_local bool contextLost = false;

void GLAD_API_PTR onDebugMessage(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                                 const GLchar* message, const void* /*user*/) {
    const bool fatal = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR;
    // Program reports compile errors itself, and one in a user's effect must not fail the next job too.
    if (fatal && source != GL_DEBUG_SOURCE_SHADER_COMPILER && pendingError.empty()) pendingError = message;
    log::debug("OpenGL: {}", message);
}

EGLContext createContext(EGLDisplay display, bool debug) {
    // Without reset notification, a lost context would go on returning black pictures.
    for (const EGLint onReset : {EGL_LOSE_CONTEXT_ON_RESET, EGL_NO_RESET_NOTIFICATION}) {
        const auto attributes = std::to_array<std::array<EGLint, 2>>({
            {EGL_CONTEXT_MAJOR_VERSION, 4},
            {EGL_CONTEXT_MINOR_VERSION, 5},
            {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
            {EGL_CONTEXT_OPENGL_DEBUG, debug ? EGL_TRUE : EGL_FALSE},
            {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, onReset},
            {EGL_NONE, EGL_NONE},
        });
        if (EGLContext context =
                eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.front().data())) {
            return context;
        }
    }
    return EGL_NO_CONTEXT;
}

DeviceInfo describeCurrent(int index) {
    const auto text = [](GLenum name) { return std::string(reinterpret_cast<const char*>(glGetString(name))); };
    DeviceInfo info{
        .index = index, .renderer = text(GL_RENDERER), .vendor = text(GL_VENDOR), .version = text(GL_VERSION)};
    // By name, because Mesa falls back to software on a hardware device whose driver is missing.
    constexpr std::array<std::string_view, 4> softwareRenderers{"llvmpipe", "softpipe", "SwiftShader", "Basic Render"};
    info.software =
        std::ranges::any_of(softwareRenderers, [&](std::string_view name) { return info.renderer.contains(name); });
    info.timer = info.software ? "fenced-wall-clock" : "gpu-timestamps";
    return info;
}

void setFixedState() {
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(onDebugMessage, nullptr);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_NOTIFICATION, 0, nullptr, GL_FALSE);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glDisable(GL_DITHER);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

}  // namespace

EglContext::EglContext(int index, bool debug) {
    const auto require = [&](bool succeeded, std::string_view what) {
        if (!succeeded) throw DeviceError("device {} could not {} (EGL error {:#x})", index, what, eglGetError());
    };
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, eglDevices().at(static_cast<size_t>(index)), nullptr);
    require(display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr) == EGL_TRUE,
            "start; check its driver and your access to /dev/dri");
    display_.reset(display);
    require(eglBindAPI(EGL_OPENGL_API) == EGL_TRUE, "provide desktop OpenGL");
    EGLContext context = createContext(display, debug);
    require(context != EGL_NO_CONTEXT, "provide OpenGL 4.5 core");
    require(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE, "run without a window");
    require(gladLoadGL(eglGetProcAddress) != 0, "load OpenGL's functions");
    info_ = describeCurrent(index);
    pendingError.clear();
    contextLost = false;
    setFixedState();
}

bool EglContext::lost() { return contextLost = contextLost || glGetGraphicsResetStatus() != GL_NO_ERROR; }

void EglContext::Terminate::operator()(void* display) const {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);  // Destroys the context too.
}

void checkErrors() {
    const GLenum error = glGetError();
    const std::string detail = std::exchange(pendingError, {});
    const bool wasReset = error == GL_CONTEXT_LOST || glGetGraphicsResetStatus() != GL_NO_ERROR;
    contextLost = contextLost || wasReset || error == GL_OUT_OF_MEMORY;
    if (wasReset) throw DeviceError("the device was reset, and the picture was lost");
    if (error == GL_OUT_OF_MEMORY) {
        throw DeviceError("the device ran out of memory; try a smaller --size, msaa=1 or smaller textures");
    }
    if (error != GL_NO_ERROR || !detail.empty()) throw DeviceError("OpenGL error {:#x}: {}", error, detail);
}

}  // namespace rl::gl
