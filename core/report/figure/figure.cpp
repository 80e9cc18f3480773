#include "core/report/figure/figure.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/image/color_map.hpp"

namespace rl {
namespace {

using Align = TextStyle::Align;

constexpr vec3 paper{1};
constexpr vec3 ink{0.09F, 0.10F, 0.13F};
constexpr vec3 faintInk{0.36F, 0.39F, 0.44F};

float aspectOf(ivec2 size) { return static_cast<float>(size.x) / static_cast<float>(size.y); }

int wholePixels(float length) { return std::max(static_cast<int>(std::lround(length)), 1); }

/// The shape of the box that a picture is shown in.
float boxAspectOf(ivec2 size) { return std::clamp(aspectOf(size), 0.5F, 5.0F); }

/// The largest region of a shape in the middle of the box. A shape that differs only by rounding fills it.
Region fittedInto(const Region& box, ivec2 shape) {
    const vec2 scales = vec2(box.size) / vec2(shape);
    const ivec2 size = glm::max(ivec2(round(std::min(scales.x, scales.y) * vec2(shape))), 1);
    const bool nearlyFills = all(lessThanEqual(box.size - size, glm::max(box.size / 50, 1)));
    return nearlyFills ? box : Region{box.origin + (box.size - size) / 2, size};
}

/// All lengths follow the size of the type, so a figure looks the same at any width.
struct Typography {
    float em;

    [[nodiscard]] int operator()(float ems) const { return wholePixels(ems * em); }
    [[nodiscard]] TextStyle title(Align align = Align::left) const { return {em, ink, true, align}; }
    [[nodiscard]] TextStyle figures(Align align = Align::left) const { return {0.88F * em, faintInk, false, align}; }
    [[nodiscard]] TextStyle small(Align align = Align::left) const { return {0.72F * em, faintInk, false, align}; }
};

void fittedText(Canvas& canvas, ivec2 anchor, std::string_view text, const TextStyle& style, int width) {
    canvas.text(anchor, text, fitted(text, style, static_cast<float>(width)));
}

std::string figuresLine(const Panel& panel) { return fmt::format("{}", fmt::join(panel.figures, "  ·  ")); }

/// The default width of a picture: a whole multiple of a small image, so that its pixels stay even.
int naturalWidth(int imageWidth, int least) {
    return imageWidth >= least ? std::min(imageWidth, 2 * least) : imageWidth * ((least + imageWidth - 1) / imageWidth);
}

void drawColorBar(Canvas& canvas, const Region& area, Typography em) {
    const Region bar{area.origin + ivec2(0, em(1.05F)), {area.size.x, em(0.5F)}};
    fittedText(canvas, area.origin + ivec2(0, em(0.75F)), "FLIP error against the reference", em.small(), area.size.x);
    ImageF ramp(256, 1, 1);
    for (int x = 0; x < ramp.width; ++x) *ramp.pixel(x, 0) = aspectOf({x, ramp.width - 1});
    canvas.picture(bar, canvas.keep(heatMap(ramp)));
    const int baseline = bar.origin.y + em(1.3F);
    canvas.text({bar.origin.x, baseline}, "0", em.small());
    for (int quarter = 1; quarter < 4; ++quarter) {
        canvas.text({bar.origin.x + bar.size.x * quarter / 4, baseline}, fmt::format("{}", 0.25 * quarter),
                    em.small(Align::center));
    }
    canvas.text({bar.origin.x + bar.size.x, baseline}, "1", em.small(Align::right));
}

void drawCaption(Canvas& canvas, const Region& area, const FigureStyle& style, Typography em) {
    ivec2 anchor = area.origin + ivec2(0, em(0.75F));
    for (const std::string& line : style.caption) {
        fittedText(canvas, anchor, line, em.small(), area.size.x);
        anchor.y += em(1.1F);
    }
}

int captionHeight(const FigureStyle& style, Typography em) { return static_cast<int>(style.caption.size()) * em(1.1F); }

/// The measures of one panel in a grid, which all share.
class PanelLayout {
public:
    static constexpr float emsPerPanel = 27;

    PanelLayout(std::span<const Panel> panels, const std::vector<Region>& insets, int width)
        : em{static_cast<float>(width) / emsPerPanel},
          insets_(insets),
          picture_(width, 1),
          stacked_(std::ranges::any_of(panels, [&](const Panel& panel) {
              return textWidth(panel.title, em.title()) + textWidth(figuresLine(panel), em.figures()) >
                     (emsPerPanel - 1) * em.em;
          })) {
        for (const Panel& panel : panels) {
            picture_.y =
                std::max(picture_.y, wholePixels(static_cast<float>(width) / boxAspectOf(panel.image->size())));
            for (size_t i = stripAspects_.size(); i < insetsOf(panel).size(); ++i)
                stripAspects_.push_back(boxAspectOf(insetsOf(panel)[i].size));
        }
        if (panels[0].errorMap != nullptr) stripAspects_.push_back(aspectOf(picture_));
    }

    [[nodiscard]] ivec2 size() const {
        return {picture_.x, headerHeight() + picture_.y + (stripAspects_.empty() ? 0 : gap() + stripHeight())};
    }

    void draw(Canvas& canvas, ivec2 origin, const Panel& panel) const {
        const int baseline = origin.y + em(0.95F);
        fittedText(canvas, {origin.x, baseline}, panel.title, em.title(), picture_.x);
        if (stacked_) {
            fittedText(canvas, {origin.x, baseline + em(1.25F)}, figuresLine(panel), em.figures(), picture_.x);
        } else {
            canvas.text({origin.x + picture_.x, baseline}, figuresLine(panel), em.figures(Align::right));
        }
        origin.y += headerHeight();
        const Region shown = fittedInto({origin, picture_}, panel.image->size());
        canvas.picture(shown, *panel.image);
        const std::vector<Region>& insets = insetsOf(panel);
        for (size_t i = 0; i < insets.size(); ++i) {
            const Region marked{shown.origin + insets[i].origin * shown.size / panel.image->size(),
                                insets[i].size * shown.size / panel.image->size()};
            const int halo = em(0.03F);  // Keeps the mark clear on a picture of its own colour.
            canvas.outline(marked, em(0.09F) + 2 * halo, ink);
            canvas.outline({marked.origin + halo, marked.size - 2 * halo}, em(0.09F), distinctColor(i));
        }
        drawStrip(canvas, origin + ivec2(0, picture_.y + gap()), panel);
    }

    Typography em;

private:
    [[nodiscard]] const std::vector<Region>& insetsOf(const Panel& panel) const {
        return panel.insets.empty() ? insets_ : panel.insets;
    }
    [[nodiscard]] int gap() const { return em(0.22F); }
    [[nodiscard]] int headerHeight() const { return em(stacked_ ? 2.7F : 1.45F); }

    /// The strip is as wide as the picture.
    [[nodiscard]] int stripHeight() const {
        float widths = 0;
        for (const float aspect : stripAspects_) widths += aspect;
        return wholePixels(static_cast<float>(picture_.x - gap() * static_cast<int>(stripAspects_.size() - 1)) /
                           widths);
    }

    void drawTag(Canvas& canvas, const Region& slot, std::string_view text) const {
        const TextStyle style = fitted(text, {0.62F * em.em, paper}, static_cast<float>(slot.size.x - em(0.6F)));
        canvas.fill({slot.origin, {wholePixels(textWidth(text, style)) + em(0.6F), em(0.95F)}}, vec3(0), 0.7F);
        canvas.text(slot.origin + ivec2(em(0.3F), em(0.68F)), text, style);
    }

    void drawStrip(Canvas& canvas, ivec2 origin, const Panel& panel) const {
        const int right = origin.x + picture_.x;
        for (size_t i = 0; i < stripAspects_.size(); ++i) {
            const int natural = wholePixels(stripAspects_[i] * static_cast<float>(stripHeight()));
            const Region slot{origin, {i + 1 == stripAspects_.size() ? right - origin.x : natural, stripHeight()}};
            if (i < insetsOf(panel).size()) {
                const Region& inset = insetsOf(panel)[i];
                canvas.picture(fittedInto(slot, inset.size), *panel.image, inset);
                canvas.outline(slot, em(0.12F), distinctColor(i));
            } else if (panel.errorMap != nullptr && i + 1 == stripAspects_.size()) {
                canvas.picture(fittedInto(slot, panel.errorMap->size()), *panel.errorMap);
                drawTag(canvas, slot, panel.errorLabel);
            }
            origin.x += slot.size.x + gap();
        }
    }

    std::vector<Region> insets_;
    ivec2 picture_;
    bool stacked_;  ///< Whether the figures need a line of their own.
    std::vector<float> stripAspects_;
};

/// Where band `index` of `count` starts, on a row `down` of the way from the top to the bottom.
float bandStart(size_t index, size_t count, int width, float down) {
    const float band = static_cast<float>(width) / static_cast<float>(count);
    const float lean = std::min(0.35F * band, 0.1F * static_cast<float>(width));
    return band * static_cast<float>(index) - lean * down;
}

void drawBands(Canvas& canvas, const Region& area, std::span<const Panel> panels, float lineWidth) {
    const vec2 low(area.origin);
    const vec2 high(area.origin + area.size);
    for (size_t i = 0; i < panels.size(); ++i) {
        const vec2 top(low.x + bandStart(i, panels.size(), area.size.x, 0), low.y);
        const vec2 bottom(low.x + bandStart(i, panels.size(), area.size.x, 1), high.y);
        const Image8& image = *panels[i].image;
        canvas.picture(fittedInto(area, image.size()), image, {.size = image.size()},
                       {top, {high.x, low.y}, high, bottom});
        if (i > 0) canvas.line(top, bottom, lineWidth, paper);
    }
}

}  // namespace

int naturalColumns(size_t panels, ivec2 imageSize) {
    const auto count = static_cast<float>(panels);
    if (panels <= 3) return static_cast<int>(panels);
    const float rows = std::max(std::floor(std::sqrt(count * boxAspectOf(imageSize) / 1.7F)), 1.0F);
    return static_cast<int>(std::ceil(count / rows));
}

Canvas gridFigure(std::span<const Panel> panels, const FigureStyle& style) {
    constexpr float gutterEms = 0.7F;
    const int count = static_cast<int>(panels.size());
    const int columns =
        std::min(style.columns > 0 ? style.columns : naturalColumns(panels.size(), panels[0].image->size()), count);
    const float panelWidths =
        static_cast<float>(columns) + static_cast<float>(columns + 1) * gutterEms / PanelLayout::emsPerPanel;
    const int panelWidth = style.width > 0 ? wholePixels(static_cast<float>(style.width) / panelWidths)
                                           : naturalWidth(panels[0].image->width, 640);
    const PanelLayout layout(panels, style.insets, panelWidth);
    const Typography em = layout.em;

    const int gutter = em(gutterEms);
    const ivec2 pitch = layout.size() + gutter;
    const ivec2 grid = pitch * ivec2(columns, (count + columns - 1) / columns) + gutter;
    // The caption stands beside the colour bar where there is room, else under it.
    const ivec2 bar = panels[0].errorMap == nullptr ? ivec2(0) : ivec2(panelWidth, em(2.6F));
    const int captionTop = columns > 1 ? 0 : bar.y;
    const int footer = std::max(bar.y, captionTop + captionHeight(style, em));

    Canvas canvas({style.width > 0 ? style.width : grid.x, grid.y + (footer > 0 ? footer + gutter / 2 : 0)}, paper);
    for (int i = 0; i < count; ++i) {
        layout.draw(canvas, pitch * ivec2(i % columns, i / columns) + gutter, panels[static_cast<size_t>(i)]);
    }
    if (bar.x > 0) drawColorBar(canvas, {{grid.x - pitch.x, grid.y}, bar}, em);
    const int captionWidth = grid.x - 2 * gutter - (columns > 1 && bar.x > 0 ? pitch.x : 0);
    drawCaption(canvas, {{gutter, grid.y + captionTop}, {captionWidth, 0}}, style, em);
    return canvas;
}

Canvas wipeFigure(std::span<const Panel> panels, const FigureStyle& style) {
    const ivec2 imageSize = panels[0].image->size();
    const int width = style.width > 0 ? style.width : naturalWidth(imageSize.x, 1280);
    const int band = width / static_cast<int>(panels.size());
    Typography em{static_cast<float>(width) / 56};
    for (const Panel& panel : panels) em.em = fitted(panel.title, em.title(), 0.92F * static_cast<float>(band)).size;

    const Region area{{0, em(3.3F)}, {width, wholePixels(static_cast<float>(width) / boxAspectOf(imageSize))}};
    const int bottom = area.origin.y + area.size.y + em(0.5F);
    Canvas canvas({width, bottom + captionHeight(style, em) + em(0.3F)}, paper);
    drawBands(canvas, area, panels, std::max(static_cast<float>(width) / 640, 1.0F));
    for (size_t i = 0; i < panels.size(); ++i) {
        const int center = band * static_cast<int>(i) + band / 2;
        canvas.text({center, em(1.45F)}, panels[i].title, em.title(Align::center));
        fittedText(canvas, {center, em(2.7F)}, figuresLine(panels[i]), em.figures(Align::center), band * 9 / 10);
    }
    drawCaption(canvas, {{em(0.5F), bottom}, {width - em(1), 0}}, style, em);
    return canvas;
}

}  // namespace rl
