#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "core/image/image.hpp"

/// A figure that is laid out, but in no format yet. Colours are sRGB-encoded, from 0 to 1; positions are pixels from
/// the top left.
namespace rl {

struct Region {
    ivec2 origin{0};
    ivec2 size{0};
    bool operator==(const Region&) const = default;
};

struct TextStyle {
    enum class Align { left, center, right };

    float size = 16;  ///< Of the em, in pixels.
    vec3 color{0};
    bool bold = false;
    Align align = Align::left;
};

using Polygon = std::vector<vec2>;

struct DrawnShape {
    Polygon corners;
    vec3 color;
    float opacity = 1;
};

struct DrawnPicture {
    Region target;
    const Image8* image;  ///< RGB.
    Region source;
    Polygon clip;  ///< Empty to show all of it.

    /// If so, its pixels stay square. Otherwise it is filtered.
    [[nodiscard]] bool enlarged() const { return target.size.x >= source.size.x && target.size.y >= source.size.y; }
};

struct DrawnText {
    struct Glyph {
        int index;  ///< In the font.
        float x;    ///< From the start of the line.
        int bytes;  ///< Of the text that it stands for.
    };

    std::string utf8;
    TextStyle style;
    std::vector<Glyph> glyphs;
    float width = 0;
    vec2 anchor{0};  ///< On the baseline.

    [[nodiscard]] float left() const { return anchor.x - 0.5F * static_cast<float>(style.align) * width; }
};

struct Drawing {
    ivec2 size{0};
    std::vector<std::variant<DrawnShape, DrawnPicture, DrawnText>> items;  ///< From the back to the front.
};

/// Cairo, which core/cairo builds into a module. Several threads may use it at once. It throws OutputError.
class Painter {
public:
    virtual ~Painter() = default;

    [[nodiscard]] virtual Image8 pixels(const Drawing& drawing, double scale) const = 0;
    [[nodiscard]] virtual std::string pdf(const Drawing& drawing, double pointsPerPixel) const = 0;
};

/// The module's one export. It takes the bytes of the two fonts, which must last as long as the program.
extern "C" [[gnu::visibility("default")]] const Painter* reflectlabPainter(std::string_view regular,
                                                                           std::string_view bold);

}  // namespace rl
