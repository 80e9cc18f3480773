#pragma once

#include <initializer_list>
#include <optional>

#include "core/gl/program.hpp"
#include "core/gl/rect.hpp"

namespace rl::gl {

class Gpu;

/// One mip level of a texture: one layer of it, or all. A null texture leaves that shader output unused.
struct Attachment {
    static constexpr int allLayers = -1;

    Attachment(const Texture& whole) : texture(&whole) {}
    Attachment(const Scratch& whole) : texture(whole.get()) {}
    Attachment(std::nullptr_t = nullptr) {}
    Attachment(const Texture& array, int arrayLayer, int mipLevel = 0)
        : texture(&array), layer(arrayLayer), level(mipLevel) {}

    const Texture* texture = nullptr;
    int layer = allLayers;
    int level = 0;
};

/// With premultiplied alpha. Only outputs 0 and 1 blend: later ones hold geometry, which must not be mixed.
/// common/pixel_pass.glsl relies on this order, and cannot multiply.
enum class Blend { replace, add, over, under, multiply };
enum class Cull { none, back, front };

/// Rough costs of a pixel, relative to a plain copy. They decide how often work is flushed.
namespace cost {
inline constexpr int filter = 4;
inline constexpr int depthTrace = 16;
inline constexpr int triangleTrace = 64;
}  // namespace cost

struct DrawState {
    std::optional<Rect> scissor;
    std::optional<Rect> viewport;
    Blend blend = Blend::replace;
    GLenum depthTest = GL_ALWAYS;  ///< For a pixel pass it must be this or GL_LESS.
    bool depthWrite = false;
    float depth = 0;      ///< Of a full-screen draw.
    float slopeBias = 0;  ///< Added to depth, in multiples of its change across a pixel.
    bool clipPlane = false;
    int cost = 1;
};

/// Consecutive layers of an array texture.
struct Layers {
    int first = 0;
    int count = 1;
};

/// The textures that a pass draws into. It is cheap to make, since their framebuffer is kept with them.
class Target {
public:
    Target(Gpu& gpu, std::initializer_list<Attachment> colors, Attachment depth = {});

    const Target& clear(int output, vec4 value = vec4(0)) const;
    const Target& clearDepth(float value) const;

    /// Sets all state but culling, for the draws of triangles that follow.
    void bind(const DrawState& state) const;

    /// Runs a full-screen program or a pixel pass on each pixel that passes the depth test.
    void fill(Program& program, const DrawState& state = {}) const;

    /// The same for several layers at once, of a target with all layers attached. The program must be a compute
    /// shader, or have a vertex shader that picks a layer for each instance.
    void fillLayers(Program& program, Layers layers, const DrawState& state = {}) const;

    /// What one sample that is drawn with this state writes.
    [[nodiscard]] int bytesPerSample(const DrawState& state) const;
    [[nodiscard]] int samples() const { return anyTexture_->shape().samples; }

private:
    static constexpr size_t depthSlot = 8;

    [[nodiscard]] GLuint framebuffer() const;
    [[nodiscard]] Handle<Kind::framebuffer> createFramebuffer() const;
    void bindImages(Program& program, const DrawState& state) const;
    void runOn(const Rect& area, Program& program, int layerCount) const;
    void countClear(const Attachment& image) const;
    void countFill(const Rect& area, int layerCount, const DrawState& state) const;

    Gpu& gpu_;
    std::array<Attachment, depthSlot + 1> attachments_;  ///< The outputs, then depth.
    const Texture* anyTexture_ = nullptr;
    Rect whole_;
};

void setCulling(Cull cull, bool clockwiseFronts = false);

}  // namespace rl::gl
