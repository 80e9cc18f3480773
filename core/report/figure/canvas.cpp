#include "core/report/figure/canvas.hpp"

#include <stb_image_resize.h>

#include <algorithm>
#include <cmath>

namespace rl {
namespace {

Image8 resampled(const Image8& image, const Region& source, ivec2 size) {
    Image8 result(size.x, size.y, image.channels);
    const int done = stbir_resize_uint8_srgb(image.pixel(source.origin.x, source.origin.y), source.size.x,
                                             source.size.y, image.width * image.channels, result.values.data(), size.x,
                                             size.y, 0, image.channels, STBIR_ALPHA_CHANNEL_NONE, 0);
    if (done == 0) throw std::bad_alloc();
    return result;
}

}  // namespace

Image8 resized(const Image8& image, ivec2 size) {
    return size == image.size() ? image : resampled(image, {.size = image.size()}, size);
}

Canvas::Canvas(ivec2 size, vec3 background) : image_(size.x, size.y, 3) {
    const glm::u8vec3 bytes(round(255.0F * background));
    for (size_t i = 0; i < image_.values.size(); i += 3) std::copy_n(&bytes.r, 3, &image_.values[i]);
}

void Canvas::blend(ivec2 pixel, vec3 color, float opacity) {
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= image_.width || pixel.y >= image_.height) return;
    uint8_t* bytes = image_.pixel(pixel.x, pixel.y);
    for (int c = 0; c < 3; ++c) {
        bytes[c] = static_cast<uint8_t>(std::lround(glm::mix(static_cast<float>(bytes[c]), 255 * color[c], opacity)));
    }
}

void Canvas::fill(const Region& region, vec3 color, float opacity) {
    for (int y = 0; y < region.size.y; ++y) {
        for (int x = 0; x < region.size.x; ++x) blend(region.origin + ivec2(x, y), color, opacity);
    }
}

void Canvas::outline(const Region& region, int thickness, vec3 color) {
    const auto [origin, size] = region;
    fill({origin, {size.x, thickness}}, color);
    fill({origin, {thickness, size.y}}, color);
    fill({origin + ivec2(0, size.y - thickness), {size.x, thickness}}, color);
    fill({origin + ivec2(size.x - thickness, 0), {thickness, size.y}}, color);
}

void Canvas::picture(const Region& target, const Image8& image, const Region& source) {
    if (target.size.x <= 0 || target.size.y <= 0) return;
    const bool shrinks = target.size.x < source.size.x;
    const Image8 filtered = shrinks ? resampled(image, source, target.size) : Image8();
    const Image8& from = shrinks ? filtered : image;
    const Region part = shrinks ? Region{.size = target.size} : source;

    const ivec2 first = glm::max(target.origin, 0);
    const ivec2 end = glm::min(target.origin + target.size, image_.size());
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            const ivec2 at = part.origin + (ivec2(x, y) - target.origin) * part.size / target.size;
            std::copy_n(from.pixel(at.x, at.y), 3, image_.pixel(x, y));
        }
    }
}

}  // namespace rl
