#pragma once

#include <string_view>

#include "core/image/image.hpp"

/// Drawing on RGB images. Colours are sRGB-encoded, from 0 to 1; positions are pixels from the top left.
namespace rl {

struct Region {
    ivec2 origin{0};
    ivec2 size{0};
    bool operator==(const Region&) const = default;
};

/// Filters when it shrinks or stretches the image.
Image8 resized(const Image8& image, ivec2 size);

struct TextStyle {
    enum class Align { left, center, right };

    float size = 16;  ///< Of the em, in pixels.
    vec3 color{0};
    bool bold = false;
    Align align = Align::left;
};

float textWidth(std::string_view utf8, const TextStyle& style);

/// The style, made smaller if the text would be wider than `width`.
TextStyle fitted(std::string_view utf8, TextStyle style, float width);

/// Everything is clipped to the image.
class Canvas {
public:
    Canvas(ivec2 size, vec3 background);

    void blend(ivec2 pixel, vec3 color, float opacity);
    void fill(const Region& region, vec3 color, float opacity = 1);
    /// The line lies inside the region.
    void outline(const Region& region, int thickness, vec3 color);
    /// Fills `target` with `source`. Enlarged pixels stay square, and a shrunk image is filtered.
    void picture(const Region& target, const Image8& image, const Region& source);
    void picture(const Region& target, const Image8& image) { picture(target, image, {.size = image.size()}); }
    /// `anchor` is on the baseline.
    void text(ivec2 anchor, std::string_view utf8, const TextStyle& style);

    [[nodiscard]] Image8 finish() && { return std::move(image_); }

private:
    Image8 image_;
};

}  // namespace rl
