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

/// Told apart with any kind of colour vision (Okabe and Ito).
vec3 insetColor(size_t index) {
    constexpr std::array<vec3, 6> colors{
        {{230, 159, 0}, {86, 180, 233}, {0, 158, 115}, {204, 121, 167}, {240, 228, 66}, {213, 94, 0}}};
    return colors.at(index % colors.size()) / 255.0F;
}

float aspectOf(ivec2 size) { return static_cast<float>(size.x) / static_cast<float>(size.y); }

int wholePixels(float length) { return std::max(static_cast<int>(std::lround(length)), 1); }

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
    for (int x = 0; x < bar.size.x; ++x) {
        canvas.fill({bar.origin + ivec2(x, 0), {1, bar.size.y}}, errorColor(aspectOf({x, bar.size.x})));
    }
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
          picture_(width, wholePixels(static_cast<float>(width) / aspectOf(panels[0].image->size()))),
          stacked_(std::ranges::any_of(panels, [&](const Panel& panel) {
              return textWidth(panel.title, em.title()) + textWidth(figuresLine(panel), em.figures()) >
                     (emsPerPanel - 1) * em.em;
          })) {
        for (const Region& inset : insets) stripAspects_.push_back(aspectOf(inset.size));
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
        canvas.picture({origin, picture_}, *panel.image);
        for (size_t i = 0; i < insets_.size(); ++i) {
            const Region marked{origin + insets_[i].origin * picture_ / panel.image->size(),
                                insets_[i].size * picture_ / panel.image->size()};
            const int halo = em(0.03F);  // Keeps the mark clear on a picture of its own colour.
            canvas.outline(marked, em(0.09F) + 2 * halo, ink);
            canvas.outline({marked.origin + halo, marked.size - 2 * halo}, em(0.09F), insetColor(i));
        }
        drawStrip(canvas, origin + ivec2(0, picture_.y + gap()), panel);
    }

    Typography em;

private:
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
            if (i < insets_.size()) {
                canvas.picture(slot, *panel.image, insets_[i]);
                canvas.outline(slot, em(0.12F), insetColor(i));
            } else {
                canvas.picture(slot, *panel.errorMap);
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
    canvas.picture(area, *panels[0].image);
    for (size_t i = 1; i < panels.size(); ++i) {
        Canvas whole(area.size, paper);
        whole.picture({.size = area.size}, *panels[i].image);
        const Image8 scaled = std::move(whole).finish();
        for (int y = 0; y < area.size.y; ++y) {
            const float edge = bandStart(i, panels.size(), area.size.x, aspectOf({y, area.size.y}));
            const Region rest{{static_cast<int>(edge), y}, {area.size.x - static_cast<int>(edge), 1}};
            canvas.picture({area.origin + rest.origin, rest.size}, scaled, rest);
            for (int x = static_cast<int>(edge - lineWidth); x <= static_cast<int>(edge + lineWidth); ++x) {
                const float coverage = 0.5F * (lineWidth + 1) - std::abs(static_cast<float>(x) + 0.5F - edge);
                canvas.blend(area.origin + ivec2(x, y), paper, std::clamp(coverage, 0.0F, 1.0F));
            }
        }
    }
}

}  // namespace

int naturalColumns(size_t panels, ivec2 imageSize) {
    const auto count = static_cast<float>(panels);
    if (panels <= 3) return static_cast<int>(panels);
    const float rows = std::max(std::floor(std::sqrt(count * aspectOf(imageSize) / 1.7F)), 1.0F);
    return static_cast<int>(std::ceil(count / rows));
}

Image8 gridFigure(std::span<const Panel> panels, const FigureStyle& style) {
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
    return std::move(canvas).finish();
}

Image8 wipeFigure(std::span<const Panel> panels, const FigureStyle& style) {
    const ivec2 imageSize = panels[0].image->size();
    const int width = style.width > 0 ? style.width : naturalWidth(imageSize.x, 1280);
    const int band = width / static_cast<int>(panels.size());
    Typography em{static_cast<float>(width) / 56};
    for (const Panel& panel : panels) em.em = fitted(panel.title, em.title(), 0.92F * static_cast<float>(band)).size;

    const Region area{{0, em(3.3F)}, {width, wholePixels(static_cast<float>(width) / aspectOf(imageSize))}};
    const int bottom = area.origin.y + area.size.y + em(0.5F);
    Canvas canvas({width, bottom + captionHeight(style, em) + em(0.3F)}, paper);
    drawBands(canvas, area, panels, std::max(static_cast<float>(width) / 640, 1.0F));
    for (size_t i = 0; i < panels.size(); ++i) {
        const int center = band * static_cast<int>(i) + band / 2;
        canvas.text({center, em(1.45F)}, panels[i].title, em.title(Align::center));
        fittedText(canvas, {center, em(2.7F)}, figuresLine(panels[i]), em.figures(Align::center), band * 9 / 10);
    }
    drawCaption(canvas, {{em(0.5F), bottom}, {width - em(1), 0}}, style, em);
    return std::move(canvas).finish();
}

}  // namespace rl
