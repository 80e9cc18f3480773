#include "core/reflections/raytraced/material_atlas.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/render/shelf_packing.hpp"

namespace rl {
namespace {

/// An image with a border of one texel, which lets bilinear filtering wrap.
using Tile = std::pair<const Image8*, std::array<Wrap, 2>>;

Tile tileOf(const TextureRef& texture) {
    static const Image8 white(1, 1, 4, 255);
    return texture.image ? Tile{texture.image.get(), texture.wrap} : Tile{&white, {}};
}

Image8 withBorder(const Tile& tile) {
    const auto& [image, wrap] = tile;
    const auto wrapped = [](int index, int size, Wrap mode) {
        return mode == Wrap::repeat ? (index + size) % size : std::clamp(index, 0, size - 1);
    };
    Image8 bordered(image->width + 2, image->height + 2, 4);
    for (int y = 0; y < bordered.height; ++y) {
        const int row = wrapped(y - 1, image->height, wrap[1]);
        std::copy_n(image->pixel(0, row), 4 * image->width, bordered.pixel(1, y));
        for (const int x : {-1, image->width}) {
            std::copy_n(image->pixel(wrapped(x, image->width, wrap[0]), row), 4, bordered.pixel(x + 1, y));
        }
    }
    return bordered;
}

}  // namespace

struct MaterialAtlas::Layout {
    explicit Layout(const Scene& scene) {
        std::vector<ivec2> sizes;
        double texels = 0;
        for (const Material& material : scene.materials) {
            for (const TextureRef& texture : material.textures) {
                if (!indices.try_emplace(tileOf(texture), sizes.size()).second) continue;
                sizes.push_back(tileOf(texture).first->size() + 2);
                texels += static_cast<double>(sizes.back().x) * sizes.back().y;
            }
        }
        // 8,200 holds four bordered textures of 2,048 across.
        packing = packShelves(sizes, std::min(static_cast<int>(2 * std::sqrt(texels)), 8200));
    }

    [[nodiscard]] glm::ivec3 corner(const Tile& tile) const { return packing.corners[indices.at(tile)]; }

    /// Each material's rows, followed by two for each slot that say where its texture lies.
    [[nodiscard]] std::vector<vec4> rows(const Stage& stage) const {
        std::vector<vec4> all;
        for (size_t i = 0; i < stage.scene().materials.size(); ++i) {
            std::ranges::copy(stage.materials()[i].rows, std::back_inserter(all));
            for (const TextureRef& texture : stage.scene().materials[i].textures) {
                const Tile tile = tileOf(texture);
                all.emplace_back(ivec2(corner(tile)) + 1, tile.first->size());
                all.emplace_back(static_cast<int>(tile.second[0]), static_cast<int>(tile.second[1]), corner(tile).z, 0);
            }
        }
        return all;
    }

    std::map<Tile, size_t> indices;
    Packing packing;
};

MaterialAtlas::MaterialAtlas(const Stage& stage) : MaterialAtlas(stage, Layout(stage.scene())) {}

MaterialAtlas::MaterialAtlas(const Stage& stage, const Layout& layout)
    : linear_({.format = GL_RGBA8,
               .size = layout.packing.extent,
               .target = GL_TEXTURE_2D_ARRAY,
               .layers = layout.packing.pages}),
      srgb_(linear_.reinterpreted(GL_SRGB8_ALPHA8)),
      rows_(layout.rows(stage)),
      rowTexels_(rows_) {
    for (const auto& [tile, index] : layout.indices) {
        const Image8 image = withBorder(tile);
        const glm::ivec3 corner = layout.corner(tile);
        glTextureSubImage3D(linear_.name(), 0, corner.x, corner.y, corner.z, image.width, image.height, 1, GL_RGBA,
                            GL_UNSIGNED_BYTE, image.values.data());
    }
}

void MaterialAtlas::bind(gl::Program& program) const {
    program.set("uMaterialRows", rowTexels_)
        .set("uLinearAtlas", linear_, {gl::Filter::bilinear})
        .set("uSrgbAtlas", srgb_, {gl::Filter::bilinear})
        .set("uMaterialAtlasSize", vec2(linear_.size()));
}

}  // namespace rl
