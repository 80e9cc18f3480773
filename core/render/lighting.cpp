#include "core/render/lighting.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"

namespace rl {
namespace {

size_t lightGroup(const Light& light, ShadowKind shadow) {
    if (shadow == ShadowKind::cube) return 4;
    return (shadow == ShadowKind::tile ? 2U : 0U) + (light.type == LightType::directional ? 0U : 1U);
}

}  // namespace

Lighting::Lighting(gl::Gpu& gpu, const EnvironmentLight& environment, size_t lightCount, bool hasSheen)
    : gpu_(gpu),
      environment_(environment),
      specularAlbedo_({.format = GL_RGBA32F, .size = {32, 32}}),
      lights_(lightCount) {
    if (const size_t most = static_cast<size_t>(gl::limit(GL_MAX_UNIFORM_BLOCK_SIZE)) / sizeof(GpuLight);
        lightCount > most)
        throw DeviceError("the scene has {} lights, but the device allows {}", lightCount, most);
    gpu.target({specularAlbedo_}).fill(gpu.fullscreen("surface/integrate_albedo.frag", {{"SHEEN", hasSheen}}));
}

Lighting::GpuLight Lighting::describe(const Light& light) {
    vec2 cone(0, 1);
    if (light.type == LightType::spot) {
        cone.x = 1 / std::max(std::cos(light.innerCone) - std::cos(light.outerCone), 1e-3F);
        cone.y = -std::cos(light.outerCone) * cone.x;
    }
    return {.positionAndRange = {light.position, 1 / (light.range * light.range)},
            .directionAndTexel = {light.direction, 0},
            .intensity = {light.intensity, 0},
            .coneAndCube = {cone, 0, 0}};
}

void Lighting::describeShadow(GpuLight& light, const std::vector<View>& views, const Rect& firstTile, ivec2 atlasSize) {
    const View& firstView = views.front();
    const vec2 extent = firstView.halfExtent;
    light.directionAndTexel.w = 2 * std::max(extent.x, extent.y) / static_cast<float>(firstView.size.x);
    light.coneAndCube.z = firstView.near;
    light.coneAndCube.w = 1 / extent.x;
    light.tile = vec4(firstTile.min, firstTile.size()) / vec4(atlasSize, atlasSize);
    light.worldToTile = firstView.worldToClip();
    light.cascades.fill({0, 0, 2, 2});  // No point falls in it.
    for (size_t level = 1; firstView.orthographic && level < views.size(); ++level) {
        light.cascades.at(level - 1) = {extent / views[level].halfExtent,
                                        vec2(transformPoint(views[level].worldToClip(), firstView.eye()))};
    }
}

void Lighting::update(const std::vector<Light>& lights, const ShadowScope& scope, const Casters& casters) {
    if (lights.empty()) return;
    cascades_ = scope.cascades(shadowOptions_);
    const ShadowLayout layout = ShadowLayout::of(lights, cascades_, shadowOptions_);
    atlas_.reset();
    atlas_ = gpu_.scratch(GL_DEPTH_COMPONENT32F, layout.atlasSize);
    const gl::Target target = gpu_.target({}, atlas_);
    target.clearDepth(0);

    Tiles tiles;
    std::array<std::vector<GpuLight>, groupCount> groups;
    for (size_t i = 0; i < lights.size(); ++i) {
        const ShadowKind kind = shadowKind(lights[i], shadowOptions_);
        GpuLight& light = groups.at(lightGroup(lights[i], kind)).emplace_back(describe(lights[i]));
        if (kind == ShadowKind::none) continue;

        const Rect first = layout.firstTiles[i];
        std::vector<View> views = shadowViews(lights[i], kind, first.size().x, scope);
        if (views.front().orthographic)
            std::ranges::copy(shadowCascades(views.front(), cascades_, scope), std::back_inserter(views));
        describeShadow(light, views, first, layout.atlasSize);
        for (size_t face = 0; face < views.size(); ++face) {
            const ivec2 offset = ivec2(face % 3, face / 3) * first.size();
            const Rect tile{first.min + offset, first.max + offset};
            tiles.emplace_back(tile, views[face]);
            casters.drawOpaque(
                target,
                {.scissor = tile, .viewport = tile, .depthTest = GL_GREATER, .depthWrite = true, .slopeBias = -1.5F},
                views[face]);
            if (!gpu_.drivenAsGpu()) gpu_.flush();  // llvmpipe then fills this tile while it transforms the next.
        }
    }
    gpu_.offerDump("atlas", *atlas_);
    drawTints(tiles, casters);

    std::vector<GpuLight> sorted;
    for (size_t group = 0; group < groupCount; ++group) {
        sorted.insert(sorted.end(), groups[group].begin(), groups[group].end());
        groupEnds_[group] = static_cast<int>(sorted.size());
    }
    lights_.write(0, sorted);
}

void Lighting::drawTints(const Tiles& tiles, const Casters& casters) {
    tints_.reset();
    if (!casters.drawTints || tiles.empty()) return;
    tints_ = gpu_.scratch(GL_RGBA32F, glm::max(atlas_->size() / 2, 1));
    const gl::Target target = gpu_.target({tints_});
    target.clear(0);
    for (const auto& [tile, view] : tiles) {
        const Rect halved{tile.min / 2, tile.max / 2};
        casters.drawTints(target, {.scissor = halved, .viewport = halved, .blend = gl::Blend::add}, view, *atlas_);
    }
}

gl::Defines Lighting::defines(std::optional<bool> moving) const {
    return {{"END_OF_SUNS", groupEnds_[0]},
            {"END_OF_LAMPS", groupEnds_[1]},
            {"END_OF_SHADOWED_SUNS", groupEnds_[2]},
            {"END_OF_TILE_LAMPS", groupEnds_[3]},
            {"END_OF_CUBE_LAMPS", groupEnds_[4]},
            {"SHADOW_CASCADES", cascades_},
            {"SHADOW_TINTS", tints_ != nullptr},
            {"BAKED_LIGHT", bakedLight_ != nullptr},
            {"LIGHTMAP", bakedLight_ && moving != true},
            {"LIGHT_GRID", hasLightGrid() && moving != false},
            {"LIGHTMAP_FALLS_OFF", bakedLight_ && bakedLight_->fallsOff}};
}

void Lighting::bind(gl::Program& program) const {
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, lights_.name());
    if (bakedLight_) program.with(*bakedLight_);
    if (atlas_) program.set("uShadowAtlas", *atlas_, {gl::Filter::shadow}).set("uAtlasSize", vec2(atlas_->size()));
    if (tints_) program.set("uShadowTints", *tints_, {gl::Filter::bilinear});
    bindMaterialInputs(program.set("uAmbient", environment_.ambient()));
}

void Lighting::bindMaterialInputs(gl::Program& program) const {
    program.set("uTime", time_).set("uSpecularAlbedo", specularAlbedo_, {gl::Filter::bilinear});
}

}  // namespace rl
