#include "core/report/figure/text.hpp"

#include <stb_truetype.h>
#include <utf8cpp/utf8.h>

#include <algorithm>

#include "core/base/resources.hpp"

namespace rl {
namespace {

stbtt_fontinfo openFont(bool bold) {
    stbtt_fontinfo font{};
    stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(fontBytes(bold).data()), 0);
    return font;
}

/// Controls, and the code points that Unicode sets aside, which neither PDF nor XML can hold.
bool isUnprintable(char32_t letter) {
    return letter < ' ' || letter == 0x7F || (letter >= 0xFDD0 && letter <= 0xFDEF) || (letter & 0xFFFEU) == 0xFFFEU;
}

}  // namespace

std::string_view fontBytes(bool bold) { return resources().at(bold ? "fonts/bold.ttf" : "fonts/regular.ttf"); }

DrawnText typeset(std::string_view text, const TextStyle& style) {
    static const std::array fonts{openFont(false), openFont(true)};
    const stbtt_fontinfo* font = &fonts.at(style.bold ? 1 : 0);
    const float scale = stbtt_ScaleForMappingEmToPixels(font, style.size);
    DrawnText line{.style = style};
    for (char32_t letter : utf8::utf8to32(utf8::replace_invalid(text))) {
        if (isUnprintable(letter)) letter = ' ';
        const int index = stbtt_FindGlyphIndex(font, static_cast<int>(letter));
        const int kerning = line.glyphs.empty() ? 0 : stbtt_GetGlyphKernAdvance(font, line.glyphs.back().index, index);
        int advance = 0;
        stbtt_GetGlyphHMetrics(font, index, &advance, nullptr);
        const size_t before = line.utf8.size();
        utf8::append(letter, std::back_inserter(line.utf8));
        line.glyphs.push_back(
            {index, line.width + scale * static_cast<float>(kerning), static_cast<int>(line.utf8.size() - before)});
        line.width += scale * static_cast<float>(kerning + advance);
    }
    return line;
}

float textWidth(std::string_view utf8, const TextStyle& style) { return typeset(utf8, style).width; }

TextStyle fitted(std::string_view utf8, TextStyle style, float width) {
    const float natural = textWidth(utf8, style);
    if (natural > width) style.size *= std::max(width, 1.0F) / natural;
    return style;
}

}  // namespace rl
