#include "core/report/figure/svg.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/base64.hpp"
#include "core/image/color.hpp"
#include "core/io/image_file.hpp"
#include "core/report/table.hpp"

namespace rl {
namespace {

std::string svgPoints(const Polygon& corners) {
    std::string points;
    for (const vec2 corner : corners)
        points += fmt::format("{}{:g},{:g}", points.empty() ? "" : " ", corner.x, corner.y);
    return points;
}

std::string svgElement(const DrawnShape& shape, size_t /*id*/) {
    return fmt::format("<polygon points='{}' fill='{}'{}/>\n", svgPoints(shape.corners), cssColor(shape.color),
                       shape.opacity < 1 ? fmt::format(" opacity='{:g}'", shape.opacity) : "");
}

std::string svgElement(const DrawnPicture& picture, size_t id) {
    const auto [corner, size] = picture.source;
    Image8 part(size.x, size.y, picture.image->channels);
    for (int y = 0; y < size.y; ++y)
        std::copy_n(picture.image->pixel(corner.x, corner.y + y), size.x * part.channels, part.pixel(0, y));
    const bool clipped = !picture.clip.empty();
    // Editors know the first of the two values, and browsers the second.
    return fmt::format(
        "{}<image x='{}' y='{}' width='{}' height='{}' preserveAspectRatio='none'{}{} "
        "xlink:href='data:image/png;base64,{}'/>\n",
        clipped ? fmt::format("<clipPath id='clip{}'><polygon points='{}'/></clipPath>\n", id, svgPoints(picture.clip))
                : "",
        picture.target.origin.x, picture.target.origin.y, picture.target.size.x, picture.target.size.y,
        clipped ? fmt::format(" clip-path='url(#clip{})'", id) : "",
        picture.target.size.x > size.x ? " image-rendering='optimizeSpeed' style='image-rendering:pixelated'" : "",
        encodeBase64(encodeImage(part)));
}

std::string svgElement(const DrawnText& text, size_t /*id*/) {
    constexpr std::array anchors{"start", "middle", "end"};
    return fmt::format("<text x='{:g}' y='{:g}' font-size='{:.4g}' fill='{}' text-anchor='{}'{}>{}</text>\n",
                       text.anchor.x, text.anchor.y, text.style.size, cssColor(text.style.color),
                       anchors.at(static_cast<size_t>(text.style.align)), text.style.bold ? " font-weight='bold'" : "",
                       escapeXml(text.utf8));
}

}  // namespace

std::string cssColor(vec3 color) {
    return fmt::format("#{:02x}{:02x}{:02x}", toByte(color.r), toByte(color.g), toByte(color.b));
}

std::string svgOf(const Drawing& drawing) {
    std::string svg = fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' width='{0}' height='{1}' "
        "viewBox='0 0 {0} {1}' font-family='DejaVu Sans, Verdana, sans-serif' xml:space='preserve'>\n",
        drawing.size.x, drawing.size.y);
    for (size_t id = 0; id < drawing.items.size(); ++id)
        svg += std::visit([&](const auto& item) { return svgElement(item, id); }, drawing.items[id]);
    return svg + "</svg>\n";
}

}  // namespace rl
