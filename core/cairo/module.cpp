#include <cairo-ft.h>
#include <cairo-pdf.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "core/base/error.hpp"
#include "core/report/figure/drawing.hpp"

namespace rl {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, decltype([](auto* surface) { cairo_surface_destroy(surface); })>;
using Context = std::unique_ptr<cairo_t, decltype([](auto* context) { cairo_destroy(context); })>;

void require(cairo_status_t status) {
    if (status != CAIRO_STATUS_SUCCESS) throw OutputError("cannot draw the figure: {}", cairo_status_to_string(status));
}

/// Cairo's pixels are native words of 0x00RRGGBB.
uint32_t* rowOf(const Surface& surface, int y) {
    return reinterpret_cast<uint32_t*>(cairo_image_surface_get_data(surface.get()) +
                                       ptrdiff_t{y} * cairo_image_surface_get_stride(surface.get()));
}

Surface imageSurface(ivec2 size) {
    Surface surface(cairo_image_surface_create(CAIRO_FORMAT_RGB24, size.x, size.y));
    require(cairo_surface_status(surface.get()));
    return surface;
}

void trace(cairo_t* context, const Polygon& corners) {
    for (const vec2 corner : corners) cairo_line_to(context, corner.x, corner.y);
    cairo_close_path(context);
}

class CairoPainter final : public Painter {
public:
    /// The fonts are kept until the program ends, since Cairo's caches hold them.
    explicit CairoPainter(const std::array<std::string_view, 2>& fonts) {
        FT_Library library = nullptr;
        if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
        std::ranges::transform(fonts, faces_.begin(), [&](std::string_view bytes) {
            FT_Face face = nullptr;
            if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()), std::ssize(bytes), 0,
                                   &face) != 0)
                throw std::bad_alloc();
            return cairo_ft_font_face_create_for_ft_face(face, FT_LOAD_NO_HINTING);
        });
    }

    [[nodiscard]] Image8 pixels(const Drawing& drawing, double scale) const override {
        const ivec2 size = glm::max(ivec2(round(scale * glm::dvec2(drawing.size))), 1);
        const Surface surface = imageSurface(size);
        paint(drawing, scale, surface);
        cairo_surface_flush(surface.get());
        Image8 image(size.x, size.y, 3);
        for (int y = 0; y < size.y; ++y) {
            const uint32_t* row = rowOf(surface, y);
            uint8_t* bytes = image.pixel(0, y);
            for (int x = 0; x < size.x; ++x) {
                for (const unsigned shift : {16U, 8U, 0U}) *bytes++ = static_cast<uint8_t>(row[x] >> shift);
            }
        }
        return image;
    }

    [[nodiscard]] std::string pdf(const Drawing& drawing, double pointsPerPixel) const override {
        std::string bytes;
        const auto append = [](void* text, const unsigned char* more, unsigned count) {
            static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(more), count);
            return CAIRO_STATUS_SUCCESS;
        };
        const glm::dvec2 page = pointsPerPixel * glm::dvec2(drawing.size);
        const Surface surface(cairo_pdf_surface_create_for_stream(append, &bytes, page.x, page.y));
        cairo_pdf_surface_restrict_to_version(surface.get(),
                                              CAIRO_PDF_VERSION_1_5);  // The newest that pdfLaTeX takes unasked.
        paint(drawing, pointsPerPixel, surface);
        cairo_surface_finish(surface.get());
        require(cairo_surface_status(surface.get()));
        return bytes;
    }

private:
    void paint(const Drawing& drawing, double scale, const Surface& surface) const {
        const Context context(cairo_create(surface.get()));
        cairo_scale(context.get(), scale, scale);
        for (const auto& item : drawing.items) std::visit([&](const auto& drawn) { draw(context.get(), drawn); }, item);
        require(cairo_status(context.get()));
    }

    static void draw(cairo_t* context, const DrawnShape& shape) {
        cairo_set_source_rgba(context, shape.color.r, shape.color.g, shape.color.b, shape.opacity);
        trace(context, shape.corners);
        cairo_fill(context);
    }

    static void draw(cairo_t* context, const DrawnPicture& picture) {
        const auto [corner, size] = picture.source;
        const Surface texels = imageSurface(size);
        for (int y = 0; y < size.y; ++y) {
            uint32_t* row = rowOf(texels, y);
            const uint8_t* bytes = picture.image->pixel(corner.x, corner.y + y);
            for (int x = 0; x < size.x; ++x, bytes += picture.image->channels)
                row[x] = uint32_t{bytes[0]} << 16U | uint32_t{bytes[1]} << 8U | bytes[2];
        }
        cairo_surface_mark_dirty(texels.get());

        cairo_save(context);
        if (!picture.clip.empty()) {
            trace(context, picture.clip);
            cairo_clip(context);
        }
        const glm::dvec2 scale = glm::dvec2(picture.target.size) / glm::dvec2(size);
        cairo_translate(context, picture.target.origin.x, picture.target.origin.y);
        cairo_scale(context, scale.x, scale.y);
        cairo_set_source_surface(context, texels.get(), 0, 0);
        cairo_pattern_set_filter(cairo_get_source(context),
                                 picture.enlarged() ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
        cairo_paint(context);
        cairo_restore(context);
    }

    void draw(cairo_t* context, const DrawnText& text) const {
        std::vector<cairo_glyph_t> glyphs;
        std::vector<cairo_text_cluster_t> clusters;
        for (const auto& [index, x, bytes] : text.glyphs) {
            glyphs.push_back({static_cast<unsigned long>(index), text.left() + x, text.anchor.y});
            clusters.push_back({bytes, 1});
        }
        cairo_set_source_rgb(context, text.style.color.r, text.style.color.g, text.style.color.b);
        cairo_set_font_face(context, faces_.at(text.style.bold ? 1 : 0));
        cairo_set_font_size(context, text.style.size);
        const auto count = static_cast<int>(glyphs.size());
        if (cairo_surface_has_show_text_glyphs(cairo_get_target(context)) != 0) {
            // NOLINTBEGIN(bugprone-invalid-enum-default-initialization): Cairo has no name for "no flags".
            cairo_show_text_glyphs(context, text.utf8.data(), static_cast<int>(text.utf8.size()), glyphs.data(), count,
                                   clusters.data(), count, {});
            // NOLINTEND(bugprone-invalid-enum-default-initialization)
        } else {
            // Cairo would put each cached glyph on a whole pixel, which spaces small type unevenly.
            cairo_glyph_path(context, glyphs.data(), count);
            cairo_fill(context);
        }
    }

    std::array<cairo_font_face_t*, 2> faces_{};
};

}  // namespace

const Painter* reflectlabPainter(std::string_view regular, std::string_view bold) {
    static const CairoPainter painter({regular, bold});
    return &painter;
}

}  // namespace rl
