#include "core/light/tracing/material_atlas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/light/tracing/atlas_plan.hpp"

namespace rl {
namespace {

/// A texture as one slot of a material uses it.
struct Tile {
    const TextureRef* texture;
    size_t slot;

    [[nodiscard]] ivec2 size() const { return texture->image ? texture->image->size() : ivec2(1); }
    [[nodiscard]] auto identity() const { return std::pair(Materials::keyOf(*texture, slot), texture->wrap); }
    bool operator<(const Tile& other) const { return identity() < other.identity(); }
};

}  // namespace

struct MaterialAtlas::Layout {
    explicit Layout(const Scene& scene) : plan(listTiles(scene)) {}

    /// Fills `indices`, and returns the tiles' full sizes.
    std::vector<ivec2> listTiles(const Scene& scene) {
        std::vector<ivec2> sizes;
        for (const Object& object : scene.objects) {
            for (size_t slot = 0; slot < slotCount; ++slot) {
                const Tile tile{&scene.materials[object.material].textures[slot], slot};
                if (indices.try_emplace(tile, sizes.size()).second) sizes.push_back(tile.size());
            }
        }
        return sizes;
    }

    /// Each material's rows, followed by two for each slot that say where its texture lies.
    [[nodiscard]] std::vector<vec4> rows(const GpuScene& gpuScene) const {
        std::vector<vec4> all;
        for (size_t i = 0; i < gpuScene.source().materials.size(); ++i) {
            std::ranges::copy(gpuScene.materials().summaries()[i].rows, std::back_inserter(all));
            for (size_t slot = 0; slot < slotCount; ++slot) {
                const Tile tile{&gpuScene.source().materials[i].textures[slot], slot};
                const auto placed = indices.find(tile);  // Not if no object has this material.
                const bool found = placed != indices.end();
                const glm::ivec3 corner = found ? plan.packing.corners[placed->second] : glm::ivec3(0);
                all.emplace_back(ivec2(corner) + 1, found ? plan.sizes[placed->second] : ivec2(1));
                all.emplace_back(static_cast<int>(tile.texture->wrap[0]), static_cast<int>(tile.texture->wrap[1]),
                                 corner.z, 0);
            }
        }
        return all;
    }

    std::map<Tile, size_t> indices;
    AtlasPlan plan;
};

MaterialAtlas::MaterialAtlas(const GpuScene& gpuScene) : MaterialAtlas(gpuScene, Layout(gpuScene.source())) {}

MaterialAtlas::MaterialAtlas(const GpuScene& gpuScene, const Layout& layout)
    : texels_({.format = GL_RGBA16,
               .size = layout.plan.packing.extent,
               .target = GL_TEXTURE_2D_ARRAY,
               .layers = layout.plan.packing.pages}),
      rows_(layout.rows(gpuScene)),
      rowTexels_(rows_) {
    for (const auto& [tile, index] : layout.indices) {
        const bool textured = tile.texture->image != nullptr;
        gl::Program& program = gpuScene.gpu().fullscreen("tracing/copy_tile.frag", {{"TEXTURED", textured}});
        if (textured)
            gpuScene.materials().bindTexture(program, "uSource", *tile.texture, tile.slot, gl::Filter::nearest);
        const glm::ivec3 corner = layout.plan.packing.corners[index];
        const ivec2 size = layout.plan.sizes[index];
        const ivec2 taps = (tile.size() + size - 1) / size;
        program.set("uTaps", std::max(taps.x, taps.y));
        gpuScene.gpu()
            .target({{texels_, corner.z}})
            .fill(program.set("uTile", vec4(ivec2(corner) + 1, size)),
                  {.scissor = Rect{corner, ivec2(corner) + size + 2}});
    }
}

void MaterialAtlas::noteReductions(const Scene& scene, std::set<std::string>& notes) {
    const Layout layout(scene);
    size_t reduced = 0;
    int longest = 0;
    for (const auto& [tile, index] : layout.indices) {
        const ivec2 size = layout.plan.sizes[index];
        if (size == tile.size()) continue;
        ++reduced;
        longest = std::max({longest, size.x, size.y});
    }
    if (reduced == 0) return;
    notes.insert(
        fmt::format("rays see {} large texture(s) reduced to at most {} texels across, so that all fit in 1.3 GB",
                    reduced, longest));
}

void MaterialAtlas::bind(gl::Program& program) const {
    program.set("uMaterialRows", rowTexels_)
        .set("uMaterialAtlas", texels_, {gl::Filter::bilinear})
        .set("uMaterialAtlasSize", vec2(texels_.size()));
}

}  // namespace rl
