// Preloaded into the program, it shows Mesa's software device as three NVIDIA cards, followed by itself. EGL lists the
// cards in another order than the PCI bus does, and gives them no DRM node, as in a container. It also stands in for
// NVIDIA's management library.
//   MOCK_RESET_AT=N  The device is reset when the Nth picture is read back, and the context stays lost.
//   MOCK_STAYS_DOWN  After that, the cards give no context.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string_view>
#include <utility>

namespace {

struct MockCard {
    const char* renderer;
    const char* pci;
    const char* uuid;
    uint8_t uuidByte;
};

std::array<MockCard, 3> cards{{
    {"NVIDIA Mock C/PCIe/SSE2", "00000000:C1:00.0", "GPU-cccccccc-cccc-cccc-cccc-cccccccccccc", 0xCC},
    {"NVIDIA Mock A/PCIe/SSE2", "00000000:0A:00.0", "GPU-aaaaaaaa-aaaa-aaaa-aaaa-aaaaaaaaaaaa", 0xAA},
    {"NVIDIA Mock B/PCIe/SSE2", "00000000:3B:00.0", "GPU-abababab-abab-abab-abab-abababababab", 0xAB},
}};

const MockCard* openCard = nullptr;
int picturesRead = 0;
bool everReset = false;
bool contextIsLost = false;
bool resetIsUnreported = false;

template <class Function>
Function inLibEgl(const char* name) {
    return reinterpret_cast<Function>(dlsym(RTLD_NEXT, name));
}

template <class Function>
Function inDriver(const char* name) {
    return reinterpret_cast<Function>(inLibEgl<PFNEGLGETPROCADDRESSPROC>("eglGetProcAddress")(name));
}

const MockCard* cardOf(const void* device) {
    const auto found = std::ranges::find(cards, device, [](const MockCard& card) -> const void* { return &card; });
    return found != cards.end() ? &*found : nullptr;
}

const char* queryDeviceString(EGLDeviceEXT device, EGLint name) {
    if (cardOf(device) == nullptr)
        return inDriver<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT")(device, name);
    return name == EGL_EXTENSIONS ? "EGL_NV_device_cuda EGL_EXT_device_drm EGL_EXT_device_persistent_id" : nullptr;
}

EGLDeviceEXT softwareDevice() {
    std::array<EGLDeviceEXT, 64> devices{};
    EGLint count = 0;
    inDriver<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(devices.size(), devices.data(), &count);
    return *std::find_if(devices.begin(), devices.begin() + count, [](EGLDeviceEXT device) {
        return std::string_view(queryDeviceString(device, EGL_EXTENSIONS)).contains("EGL_MESA_device_software");
    });
}

EGLBoolean queryDevices(EGLint /*most*/, EGLDeviceEXT* devices, EGLint* count) {
    *count = cards.size() + 1;
    if (devices == nullptr) return EGL_TRUE;
    for (MockCard& card : cards) *devices++ = &card;
    *devices = softwareDevice();
    return EGL_TRUE;
}

EGLBoolean queryDeviceBinary(EGLDeviceEXT device, EGLint /*name*/, EGLint /*most*/, void* value, EGLint* size) {
    if (cardOf(device) == nullptr) return EGL_FALSE;
    *size = 16;
    std::memset(value, cardOf(device)->uuidByte, 16);
    return EGL_TRUE;
}

const GLubyte* getString(GLenum name) {
    if (name == GL_RENDERER && openCard != nullptr) return reinterpret_cast<const GLubyte*>(openCard->renderer);
    return inDriver<PFNGLGETSTRINGPROC>("glGetString")(name);
}

void getTextureImage(GLuint texture, GLint level, GLenum format, GLenum type, GLsizei size, void* pixels) {
    const char* resetAt = std::getenv("MOCK_RESET_AT");
    if (resetAt != nullptr && type == GL_UNSIGNED_BYTE && ++picturesRead == std::strtol(resetAt, nullptr, 10)) {
        everReset = contextIsLost = resetIsUnreported = true;
    }
    if (!contextIsLost)
        inDriver<PFNGLGETTEXTUREIMAGEPROC>("glGetTextureImage")(texture, level, format, type, size, pixels);
}

GLenum getError() { return contextIsLost ? GL_CONTEXT_LOST : inDriver<PFNGLGETERRORPROC>("glGetError")(); }

GLenum getResetStatus() { return std::exchange(resetIsUnreported, false) ? GL_UNKNOWN_CONTEXT_RESET : GL_NO_ERROR; }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name): the libraries'
// names.
extern "C" {

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char* name) {
    using Function = __eglMustCastToProperFunctionPointerType;
    static const std::map<std::string_view, Function> mocked{
        {"eglQueryDevicesEXT", reinterpret_cast<Function>(queryDevices)},
        {"eglQueryDeviceStringEXT", reinterpret_cast<Function>(queryDeviceString)},
        {"eglQueryDeviceBinaryEXT", reinterpret_cast<Function>(queryDeviceBinary)},
        {"glGetString", reinterpret_cast<Function>(getString)},
        {"glGetTextureImage", reinterpret_cast<Function>(getTextureImage)},
        {"glGetError", reinterpret_cast<Function>(getError)},
        {"glGetGraphicsResetStatus", reinterpret_cast<Function>(getResetStatus)}};
    return mocked.contains(name) ? mocked.at(name) : inDriver<Function>(name);
}

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void* device, const EGLAttrib* attributes) {
    openCard = cardOf(device);
    contextIsLost = resetIsUnreported = false;
    if (openCard != nullptr && everReset && std::getenv("MOCK_STAYS_DOWN") != nullptr) return EGL_NO_DISPLAY;
    return inLibEgl<PFNEGLGETPLATFORMDISPLAYPROC>("eglGetPlatformDisplay")(platform, softwareDevice(), attributes);
}

int nvmlInit_v2() { return 0; }
int nvmlShutdown() { return 0; }

int nvmlDeviceGetCount_v2(unsigned* count) {
    *count = cards.size();
    return 0;
}

int nvmlDeviceGetHandleByIndex_v2(unsigned index, void** card) {
    *card = &cards.at((index + 1) % cards.size());
    return 0;
}

int nvmlDeviceGetUUID(void* card, char* uuid, unsigned most) {
    std::strncpy(uuid, cardOf(card)->uuid, most);
    return 0;
}

int nvmlDeviceGetPciInfo_v3(void* card, void* info) {
    constexpr size_t busIdOffset = 36;
    std::strncpy(static_cast<char*>(info) + busIdOffset, cardOf(card)->pci, 32);
    return 0;
}
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
