#include <stb_truetype.h>
#include <utf8cpp/utf8.h>

#include <cmath>

#include "core/base/resources.hpp"
#include "core/report/figure/canvas.hpp"

namespace rl {
namespace {

stbtt_fontinfo openFont(std::string_view name) {
    stbtt_fontinfo font{};
    stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(resources().at(name).data()), 0);
    return font;
}

struct Glyph {
    int code;
    float x;  ///< From the start of the line, in pixels.
};

struct TextLine {
    const stbtt_fontinfo* font;
    float scale;
    std::vector<Glyph> glyphs;
    float width = 0;
};

TextLine typeset(std::string_view text, const TextStyle& style) {
    static const stbtt_fontinfo regular = openFont("fonts/regular.ttf");
    static const stbtt_fontinfo bold = openFont("fonts/bold.ttf");
    const stbtt_fontinfo* font = style.bold ? &bold : &regular;
    TextLine line{font, stbtt_ScaleForMappingEmToPixels(font, style.size)};

    for (const char32_t letter : utf8::utf8to32(utf8::replace_invalid(text))) {
        const auto code = static_cast<int>(letter);
        const int kerning =
            line.glyphs.empty() ? 0 : stbtt_GetCodepointKernAdvance(font, line.glyphs.back().code, code);
        int advance = 0;
        stbtt_GetCodepointHMetrics(font, code, &advance, nullptr);
        line.glyphs.push_back({code, line.width + line.scale * static_cast<float>(kerning)});
        line.width += line.scale * static_cast<float>(kerning + advance);
    }
    return line;
}

}  // namespace

float textWidth(std::string_view utf8, const TextStyle& style) { return typeset(utf8, style).width; }

TextStyle fitted(std::string_view utf8, TextStyle style, float width) {
    const float natural = textWidth(utf8, style);
    if (natural > width) style.size *= std::max(width, 1.0F) / natural;
    return style;
}

void Canvas::text(ivec2 anchor, std::string_view utf8, const TextStyle& style) {
    const TextLine line = typeset(utf8, style);
    const float start = static_cast<float>(anchor.x) - 0.5F * static_cast<float>(style.align) * line.width;
    for (const Glyph& glyph : line.glyphs) {
        const float left = std::floor(start + glyph.x);
        const float shift = start + glyph.x - left;
        ivec2 low;
        ivec2 high;
        stbtt_GetCodepointBitmapBoxSubpixel(line.font, glyph.code, line.scale, line.scale, shift, 0, &low.x, &low.y,
                                            &high.x, &high.y);
        Image8 coverage(high.x - low.x, high.y - low.y, 1);
        stbtt_MakeCodepointBitmapSubpixel(line.font, coverage.values.data(), coverage.width, coverage.height,
                                          coverage.width, line.scale, line.scale, shift, 0, glyph.code);
        const ivec2 corner = ivec2(left, anchor.y) + low;
        for (int y = 0; y < coverage.height; ++y) {
            for (int x = 0; x < coverage.width; ++x)
                blend(corner + ivec2(x, y), style.color, toUnit(*coverage.pixel(x, y)));
        }
    }
}

}  // namespace rl
