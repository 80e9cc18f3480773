#pragma once

#include <filesystem>
#include <list>

#include "core/io/protected_inputs.hpp"
#include "core/report/figure/text.hpp"

namespace rl {

/// Filters when it shrinks or stretches the image.
Image8 resized(const Image8& image, ivec2 size);

/// Told apart with any kind of colour vision (Okabe and Ito). Past the eighth, hues turn by the golden angle.
vec3 distinctColor(size_t index);

/// Lays a figure out once, for every format. The images that it is shown must outlive it.
class Canvas {
public:
    Canvas(ivec2 size, vec3 background);
    Canvas(Canvas&&) = default;
    Canvas& operator=(Canvas&&) = default;
    ~Canvas() = default;

    void fill(const Region& region, vec3 color, float opacity = 1);
    void polygon(Polygon corners, vec3 color, float opacity = 1);
    void line(vec2 from, vec2 to, float thickness, vec3 color, float opacity = 1);
    /// The line lies inside the region.
    void outline(const Region& region, int thickness, vec3 color);
    /// Fills `target` with `source`. Enlarged pixels stay square, and a shrunk image is filtered.
    void picture(const Region& target, const Image8& image, const Region& source, Polygon clip = {});
    void picture(const Region& target, const Image8& image) { picture(target, image, {.size = image.size()}); }
    /// For an image that nothing else holds.
    const Image8& keep(Image8 image) { return kept_.emplace_back(std::move(image)); }
    /// `anchor` is on the baseline.
    void text(ivec2 anchor, std::string_view utf8, const TextStyle& style);

    [[nodiscard]] ivec2 size() const { return drawing_.size; }

    /// As RGB. A figure of over 100 million pixels, or 32,767 on a side, is scaled down to that.
    [[nodiscard]] Image8 finish() const;
    /// At 300 pixels an inch. Text stays text, and pictures keep their own pixels, in these two.
    [[nodiscard]] std::string pdf() const;
    [[nodiscard]] std::string svg() const;

private:
    Drawing drawing_;
    std::list<Image8> kept_;
};

/// STEM.png, STEM.pdf and STEM.svg.
std::vector<std::string> figureFiles(std::string_view stem);
void writeFigure(const std::filesystem::path& folder, std::string_view stem, const Canvas& figure,
                 const ProtectedInputs& inputs);

}  // namespace rl
