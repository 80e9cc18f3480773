#include "core/report/figure/canvas.hpp"

#include <fmt/format.h>
#include <stb_image_resize.h>

#include <algorithm>
#include <cmath>

#include "core/base/parallel.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"
#include "core/io/module.hpp"
#include "core/report/figure/svg.hpp"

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

const Painter& cairoPainter() {
    static const Painter* const painter = reinterpret_cast<decltype(&reflectlabPainter)>(
        moduleExport(REFLECTLAB_CAIRO_MODULE, "reflectlabPainter", "figures"))(fontBytes(false), fontBytes(true));
    return *painter;
}

}  // namespace

Image8 resized(const Image8& image, ivec2 size) {
    return size == image.size() ? image : resampled(image, {.size = image.size()}, size);
}

vec3 distinctColor(size_t index) {
    constexpr std::array<vec3, 8> colors{{{230, 159, 0},
                                          {86, 180, 233},
                                          {0, 158, 115},
                                          {204, 121, 167},
                                          {240, 228, 66},
                                          {213, 94, 0},
                                          {0, 114, 178},
                                          {153, 153, 153}}};
    if (index < colors.size()) return colors.at(index) / 255.0F;
    return 0.6F + 0.35F * cos(2.39996F * static_cast<float>(index) + vec3(0, 2, 4) * pi / 3.0F);
}

Canvas::Canvas(ivec2 size, vec3 background) : drawing_{size} { fill({.size = size}, background); }

void Canvas::fill(const Region& region, vec3 color, float opacity) {
    const vec2 low(region.origin);
    const vec2 high(region.origin + region.size);
    if (high.x > low.x && high.y > low.y) polygon({low, {high.x, low.y}, high, {low.x, high.y}}, color, opacity);
}

void Canvas::polygon(Polygon corners, vec3 color, float opacity) {
    drawing_.items.emplace_back(DrawnShape{std::move(corners), color, opacity});
}

void Canvas::line(vec2 from, vec2 to, float thickness, vec3 color, float opacity) {
    if (from == to) return;
    const vec2 aside = 0.5F * thickness * normalize(vec2(from.y - to.y, to.x - from.x));
    polygon({from + aside, to + aside, to - aside, from - aside}, color, opacity);
}

void Canvas::outline(const Region& region, int thickness, vec3 color) {
    const auto [origin, size] = region;
    fill({origin, {size.x, thickness}}, color);
    fill({origin, {thickness, size.y}}, color);
    fill({origin + ivec2(0, size.y - thickness), {size.x, thickness}}, color);
    fill({origin + ivec2(size.x - thickness, 0), {thickness, size.y}}, color);
}

void Canvas::picture(const Region& target, const Image8& image, const Region& source, Polygon clip) {
    if (target.size.x > 0 && target.size.y > 0)
        drawing_.items.emplace_back(DrawnPicture{target, &image, source, std::move(clip)});
}

void Canvas::text(ivec2 anchor, std::string_view utf8, const TextStyle& style) {
    DrawnText line = typeset(utf8, style);
    line.anchor = anchor;
    if (!line.glyphs.empty()) drawing_.items.emplace_back(std::move(line));
}

Image8 Canvas::finish() const {
    const glm::dvec2 sides(drawing_.size);
    const double scale = std::min({1.0, 32767 / std::max(sides.x, sides.y), std::sqrt(1e8 / (sides.x * sides.y))});
    // Cairo would average encoded values, which darkens fine detail, so pictures are shrunk first.
    Drawing filtered = drawing_;
    std::list<Image8> shrunk;
    for (auto& item : filtered.items) {
        auto* picture = std::get_if<DrawnPicture>(&item);
        if (picture == nullptr || picture->enlarged()) continue;
        picture->image = &shrunk.emplace_back(resampled(*picture->image, picture->source, picture->target.size));
        picture->source = {.size = picture->target.size};
    }
    return cairoPainter().pixels(filtered, scale);
}

std::string Canvas::pdf() const {
    constexpr double longestPage = 14400;  // In points. PDF allows no more.
    return cairoPainter().pdf(drawing_, std::min(72.0 / 300, longestPage / std::max(size().x, size().y)));
}

std::string Canvas::svg() const { return svgOf(drawing_); }

std::vector<std::string> figureFiles(std::string_view stem) {
    return {fmt::format("{}.png", stem), fmt::format("{}.pdf", stem), fmt::format("{}.svg", stem)};
}

void writeFigure(const std::filesystem::path& folder, std::string_view stem, const Canvas& figure,
                 const ProtectedInputs& inputs) {
    const std::vector<std::string> files = figureFiles(stem);
    parallelFor(files.size(), [&](size_t i) {
        writeFile(folder / files[i],
                  i == 0   ? encodeImage(figure.finish())
                  : i == 1 ? figure.pdf()
                           : figure.svg(),
                  inputs);
    });
}

}  // namespace rl
