#pragma once

#include <memory>

#include "core/gl/buffer.hpp"
#include "core/gl/framebuffer_cache.hpp"
#include "core/gl/rect.hpp"
#include "core/image/image.hpp"

namespace rl::gl {

struct TextureShape {
    GLenum format = GL_RGBA16F;
    ivec2 size{1};
    int samples = 1;
    int levels = 1;
    GLenum target = GL_TEXTURE_2D;  ///< Or GL_TEXTURE_2D_ARRAY or GL_TEXTURE_CUBE_MAP_ARRAY.
    int layers = 1;                 ///< Six for each cube.

    bool operator==(const TextureShape&) const = default;
};

/// Row 0 is the top of a picture, as in `Image`: every projection here flips Y to make it so.
class Texture {
public:
    /// Throws DeviceError past the device's limits.
    explicit Texture(const TextureShape& shape);

    /// Shows a buffer as texels, which llvmpipe reads 10 to 20 times faster than a storage block. Each has four
    /// unsigned integers, or fewer if T is smaller than that.
    template <class T>
    explicit Texture(const Buffer<T>& buffer)
        : Texture(buffer.name(), buffer.byteSize(), std::min(sizeof(T), sizeof(glm::uvec4))) {}

    /// Layers are stacked in the image from the top down.
    template <class T>
    void write(const Image<T>& image);
    template <class T>
    [[nodiscard]] Image<T> read(int channels) const;

    /// These treat a float texture as one list of texels, row after row, and move as many of the first as the span
    /// holds. They are for a software device, where a texture is plain memory.
    void readTexels(std::span<vec4> texels) const;
    void writeTexels(std::span<const vec4> texels) const { writeFirstTexels(texels.data(), texels.size(), 4); }
    void writeTexels(std::span<const float> texels) const { writeFirstTexels(texels.data(), texels.size(), 1); }
    /// The rows that the first `count` texels lie in.
    [[nodiscard]] Rect rowsHolding(size_t count) const {
        return {.max = {shape_.size.x, (static_cast<int>(count) + shape_.size.x - 1) / shape_.size.x}};
    }

    /// Sets every channel of level 0.
    void fill(float value) const;

    /// Hides the other levels from shaders, so that drawing into one of those is no feedback loop.
    void exposeLevels(int first, int last) const {
        glTextureParameteri(name(), GL_TEXTURE_BASE_LEVEL, first);
        glTextureParameteri(name(), GL_TEXTURE_MAX_LEVEL, last);
    }

    [[nodiscard]] GLuint name() const { return handle_.name(); }
    [[nodiscard]] const TextureShape& shape() const { return shape_; }
    /// How many to `read` to see all that the format holds. Two read as three, which image files can store.
    [[nodiscard]] int channels() const;
    [[nodiscard]] int bytesPerSample() const;
    [[nodiscard]] FramebufferCache& framebuffers() const { return framebuffers_; }
    [[nodiscard]] ivec2 size(int level = 0) const { return glm::max(shape_.size >> level, 1); }

private:
    Texture(GLuint buffer, size_t bytes, size_t texelBytes);
    Texture(Handle<Kind::texture> handle, const TextureShape& shape) : handle_(std::move(handle)), shape_(shape) {}

    void writeFirstTexels(const void* texels, size_t count, int channels) const;

    Handle<Kind::texture> handle_;
    TextureShape shape_;
    mutable FramebufferCache framebuffers_;
};

/// A texture borrowed from a TexturePool. It goes back when the last copy is dropped.
using Scratch = std::shared_ptr<const Texture>;

/// The fewest samples a texel, of at least `wanted`, that the device has. It is `wanted` if there is no such number.
int supportedSamples(int wanted);

/// The levels of a full mip chain.
int mipCount(ivec2 size);

}  // namespace rl::gl
