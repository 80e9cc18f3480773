#include "core/light/tracing/material_atlas.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/render/shelf_packing.hpp"

namespace rl {
namespace {

/// A texture as one slot of a material uses it. It gets a border of one texel, which lets bilinear filtering wrap.
struct Tile {
    const TextureRef* texture;
    size_t slot;

    [[nodiscard]] ivec2 size() const { return texture->image ? texture->image->size() : ivec2(1); }
    [[nodiscard]] auto identity() const { return std::pair(Materials::keyOf(*texture, slot), texture->wrap); }
    bool operator<(const Tile& other) const { return identity() < other.identity(); }
};

}  // namespace

struct MaterialAtlas::Layout {
    explicit Layout(const Scene& scene) {
        std::vector<ivec2> sizes;
        double texels = 0;
        for (const Object& object : scene.objects) {
            for (size_t slot = 0; slot < slotCount; ++slot) {
                const Tile tile{&scene.materials[object.material].textures[slot], slot};
                if (!indices.try_emplace(tile, sizes.size()).second) continue;
                sizes.push_back(tile.size() + 2);
                texels += static_cast<double>(sizes.back().x) * sizes.back().y;
            }
        }
        // 4,112 holds one bordered texture of 4,096 across, or four of 2,048, or sixteen of 1,024.
        packing = packShelves(sizes, std::min(static_cast<int>(2 * std::sqrt(texels)), 4112));
    }

    /// Each material's rows, followed by two for each slot that say where its texture lies.
    [[nodiscard]] std::vector<vec4> rows(const GpuScene& gpuScene) const {
        std::vector<vec4> all;
        for (size_t i = 0; i < gpuScene.source().materials.size(); ++i) {
            std::ranges::copy(gpuScene.materials().summaries()[i].rows, std::back_inserter(all));
            for (size_t slot = 0; slot < slotCount; ++slot) {
                const Tile tile{&gpuScene.source().materials[i].textures[slot], slot};
                const auto placed = indices.find(tile);  // Not if no object has this material.
                const glm::ivec3 corner = placed != indices.end() ? packing.corners[placed->second] : glm::ivec3(0);
                all.emplace_back(ivec2(corner) + 1, tile.size());
                all.emplace_back(static_cast<int>(tile.texture->wrap[0]), static_cast<int>(tile.texture->wrap[1]),
                                 corner.z, 0);
            }
        }
        return all;
    }

    std::map<Tile, size_t> indices;
    Packing packing;
};

MaterialAtlas::MaterialAtlas(const GpuScene& gpuScene) : MaterialAtlas(gpuScene, Layout(gpuScene.source())) {}

MaterialAtlas::MaterialAtlas(const GpuScene& gpuScene, const Layout& layout)
    : texels_({.format = GL_RGBA16,
               .size = layout.packing.extent,
               .target = GL_TEXTURE_2D_ARRAY,
               .layers = layout.packing.pages}),
      rows_(layout.rows(gpuScene)),
      rowTexels_(rows_) {
    for (const auto& [tile, index] : layout.indices) {
        const bool textured = tile.texture->image != nullptr;
        gl::Program& program = gpuScene.gpu().fullscreen("tracing/copy_tile.frag", {{"TEXTURED", textured}});
        if (textured)
            gpuScene.materials().bindTexture(program, "uSource", *tile.texture, tile.slot, gl::Filter::nearest);
        const glm::ivec3 corner = layout.packing.corners[index];
        gpuScene.gpu()
            .target({{texels_, corner.z}})
            .fill(program.set("uTile", vec4(ivec2(corner) + 1, tile.size())),
                  {.scissor = Rect{corner, ivec2(corner) + tile.size() + 2}});
    }
}

void MaterialAtlas::bind(gl::Program& program) const {
    program.set("uMaterialRows", rowTexels_)
        .set("uMaterialAtlas", texels_, {gl::Filter::bilinear})
        .set("uMaterialAtlasSize", vec2(texels_.size()));
}

}  // namespace rl
