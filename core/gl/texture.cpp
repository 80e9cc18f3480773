#include "core/gl/texture.hpp"

#include <array>
#include <bit>
#include <string_view>

#include "core/base/error.hpp"

namespace rl::gl {
namespace {

void requireWithin(size_t wanted, GLenum limitName, std::string_view what) {
    if (const auto most = static_cast<size_t>(limit(limitName)); wanted > most) {
        throw DeviceError("this job needs {} {}, but the device allows {}", wanted, what, most);
    }
}

GLenum pixelFormat(const TextureShape& shape, int channels) {
    constexpr std::array<GLenum, 4> formats{GL_RED, GL_RG, GL_RGB, GL_RGBA};
    return shape.format == GL_DEPTH_COMPONENT32F ? GL_DEPTH_COMPONENT : formats.at(static_cast<size_t>(channels - 1));
}

template <class T>
constexpr GLenum pixelType = std::is_same_v<T, float> ? GL_FLOAT
                             : sizeof(T) == 2         ? GL_UNSIGNED_SHORT
                                                      : GL_UNSIGNED_BYTE;

}  // namespace

Texture::Texture(const TextureShape& shape)
    : Texture(
          Handle<Kind::texture>::from(glCreateTextures, shape.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : shape.target),
          shape) {
    const ivec2 size = shape.size;
    requireWithin(static_cast<size_t>(std::max(size.x, size.y)), GL_MAX_TEXTURE_SIZE, "texels across a texture");
    requireWithin(static_cast<size_t>(shape.layers), GL_MAX_ARRAY_TEXTURE_LAYERS, "texture layers");
    if (shape.samples > 1) {
        requireWithin(static_cast<size_t>(shape.samples), GL_MAX_COLOR_TEXTURE_SAMPLES, "msaa samples");
        glTextureStorage2DMultisample(name(), shape.samples, shape.format, size.x, size.y, GL_TRUE);
    } else if (shape.target == GL_TEXTURE_2D) {
        glTextureStorage2D(name(), shape.levels, shape.format, size.x, size.y);
    } else {
        glTextureStorage3D(name(), shape.levels, shape.format, size.x, size.y, shape.layers);
    }
    checkErrors();
}

Texture::Texture(GLuint buffer, size_t bytes, size_t texelBytes)
    : Texture(Handle<Kind::texture>::from(glCreateTextures, GL_TEXTURE_BUFFER),
              {.format = std::array<GLenum, 4>{GL_R32UI, GL_RG32UI, GL_RGB32UI, GL_RGBA32UI}.at(texelBytes / 4 - 1)}) {
    requireWithin(bytes / texelBytes, GL_MAX_TEXTURE_BUFFER_SIZE, "texels of geometry in one buffer");
    glTextureBuffer(name(), shape_.format, buffer);
}

int Texture::channels() const {
    if (shape_.format == GL_DEPTH_COMPONENT32F || shape_.format == GL_R32F) return 1;
    return shape_.format == GL_RG32F ? 3 : 4;
}

int Texture::bytesPerSample() const {
    switch (shape_.format) {
        case GL_R8:
            return 1;
        case GL_RG32F:
        case GL_RGBA16:
        case GL_RGBA16F:
            return 8;
        case GL_RGBA32F:
        case GL_RGBA32UI:
            return 16;
        default:
            return 4;
    }
}

void Texture::fill(float value) const {
    const vec4 texel(value);
    glClearTexImage(name(), 0, pixelFormat(shape_, 4), GL_FLOAT, &texel.x);
}

void Texture::readTexels(std::span<vec4> texels) const {
    const auto [rows, rest] = std::div(static_cast<int>(texels.size()), shape_.size.x);
    const auto readInto = [&](std::span<vec4> part, int top, ivec2 size) {
        if (part.empty()) return;
        glGetTextureSubImage(name(), 0, 0, top, 0, size.x, size.y, 1, GL_RGBA, GL_FLOAT,
                             static_cast<GLsizei>(part.size_bytes()), part.data());
    };
    readInto(texels.first(texels.size() - static_cast<size_t>(rest)), 0, {shape_.size.x, rows});
    readInto(texels.last(static_cast<size_t>(rest)), rows, {rest, 1});
}

void Texture::writeFirstTexels(const void* texels, size_t count, int channels) const {
    const auto [rows, rest] = std::div(static_cast<int>(count), shape_.size.x);
    const GLenum format = pixelFormat(shape_, channels);
    const float* lastRow = static_cast<const float*>(texels) + ptrdiff_t{rows} * shape_.size.x * channels;
    if (rows > 0) glTextureSubImage2D(name(), 0, 0, 0, shape_.size.x, rows, format, GL_FLOAT, texels);
    if (rest > 0) glTextureSubImage2D(name(), 0, 0, rows, rest, 1, format, GL_FLOAT, lastRow);
}

template <class T>
void Texture::write(const Image<T>& image) {
    const GLenum format = pixelFormat(shape_, image.channels);
    const ivec2 size = shape_.size;
    if (shape_.target == GL_TEXTURE_2D) {
        glTextureSubImage2D(name(), 0, 0, 0, size.x, size.y, format, pixelType<T>, image.values.data());
    } else {
        glTextureSubImage3D(name(), 0, 0, 0, 0, size.x, size.y, shape_.layers, format, pixelType<T>,
                            image.values.data());
    }
}

template <class T>
Image<T> Texture::read(int channels) const {
    Image<T> image(shape_.size.x, shape_.size.y * shape_.layers, channels);
    const size_t bytes = image.values.size() * sizeof(T);
    if (!std::in_range<GLsizei>(bytes)) throw DeviceError("an image of {} bytes is too large to read back", bytes);
    glGetTextureImage(name(), 0, pixelFormat(shape_, channels), pixelType<T>, static_cast<GLsizei>(bytes),
                      image.values.data());
    checkErrors();
    return image;
}

template void Texture::write(const Image8&);
template void Texture::write(const Image16&);
template void Texture::write(const ImageF&);
template Image8 Texture::read(int) const;
template ImageF Texture::read(int) const;

int supportedSamples(int wanted) {
    if (wanted == 1) return 1;
    std::array<GLint, 16> counts{};  // From the most to the fewest.
    glGetInternalformativ(GL_TEXTURE_2D_MULTISAMPLE, GL_RGBA16F, GL_SAMPLES, counts.size(), counts.data());
    const auto fewest = std::find_if(counts.rbegin(), counts.rend(), [&](GLint count) { return count >= wanted; });
    return fewest == counts.rend() ? wanted : *fewest;
}

int mipCount(ivec2 size) { return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.x, size.y)))); }

}  // namespace rl::gl
