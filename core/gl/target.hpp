#pragma once

#include <functional>
#include <initializer_list>
#include <optional>

#include "core/gl/program.hpp"
#include "core/gl/rect.hpp"

namespace rl::gl {

/// One image of a texture. A null texture leaves that shader output unused.
struct Attachment {
    Attachment(const Texture& whole) : texture(&whole) {}
    Attachment(const Scratch& whole) : texture(whole.get()) {}
    Attachment(std::nullptr_t = nullptr) {}
    Attachment(const Texture& array, int arrayLayer, int mipLevel = 0)
        : texture(&array), layer(arrayLayer), level(mipLevel) {}

    const Texture* texture = nullptr;
    int layer = -1;
    int level = 0;
};

/// With premultiplied alpha. Only outputs 0 and 1 blend: later ones hold geometry, which must not be mixed.
enum class Blend { replace, add, over, under };
enum class Cull { none, back, front };

struct DrawState {
    std::optional<Rect> scissor;
    std::optional<Rect> viewport;
    Blend blend = Blend::replace;
    GLenum depthTest = GL_ALWAYS;
    bool depthWrite = false;
    float depth = 0;      ///< Of a full-screen draw.
    float slopeBias = 0;  ///< Added to depth, in multiples of its change across a pixel.
    bool clipPlane = false;
};

/// The textures that a pass draws into.
class Target {
public:
    explicit Target(std::initializer_list<Attachment> colors, Attachment depth = {});

    const Target& clear(int output, vec4 value = vec4(0)) const;
    const Target& clearDepth(float value) const;

    /// Sets all state but culling, for the draws that follow.
    void bind(const DrawState& state) const;

    /// Runs a fragment shader on each pixel.
    void fill(Program& program, const DrawState& state = {}) const;

private:
    Handle<Kind::framebuffer> handle_;
    Rect whole_;
};

void setCulling(Cull cull, bool clockwiseFronts = false);

/// The pixels that `draw` writes. It waits for the device.
int countPixels(const std::function<void()>& draw);

}  // namespace rl::gl
