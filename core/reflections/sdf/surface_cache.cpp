#include "core/reflections/sdf/surface_cache.hpp"

namespace rl {
namespace {

/// The texels of facets or of patches, two for each.
Rect rowsOfSides(unsigned first, unsigned end) {
    constexpr unsigned perRow = SceneFields::perRow;
    return {ivec2(0, first / perRow), ivec2(2 * perRow, (end + perRow - 1) / perRow)};
}

gl::Texture textureOfSides(GLenum format, unsigned count) {
    gl::Texture texture({.format = format, .size = rowsOfSides(0, count).max});
    texture.fill(0);
    return texture;
}

}  // namespace

SurfaceCache::SurfaceCache(GpuScene& gpuScene, std::shared_ptr<TraceableScene> materials, int voxelBudget)
    : gpuScene_(gpuScene),
      materials_(std::move(materials)),
      fields_(gpuScene, voxelBudget),
      color_(textureOfSides(gpuScene.gpu().radianceFormat(), fields_.counts().facets)),
      specular_(textureOfSides(GL_RGBA16F, fields_.counts().facets)),
      roughness_(textureOfSides(GL_R8, fields_.counts().facets)),
      patchColor_(textureOfSides(gpuScene.gpu().radianceFormat(), fields_.counts().patches)) {
    gpuScene.update(GpuScene::Objects::staticOnly);
    light({}, fields_.staticCounts());
    typicalLight_ = measureTypicalLight();
}

void SurfaceCache::update() {
    gl::Gpu& gpu = gpuScene_.gpu();
    {
        const auto pass = gpu.pass("sdf/move");
        fields_.update();
    }
    const auto pass = gpu.pass("sdf/light");
    light(fields_.staticCounts(), fields_.counts());
}

void SurfaceCache::light(const FieldCounts& first, const FieldCounts& end) const {
    gl::Gpu& gpu = gpuScene_.gpu();
    gl::Program& lighting =
        gpu.pixelPass("reflections/sdf/light.pass.glsl", materials_->defines(GpuScene::Objects::all)).with(*materials_);
    fields_.bindFacets(lighting);
    gpu.target({color_, specular_, roughness_})
        .fill(lighting, {.scissor = rowsOfSides(first.facets, end.facets), .cost = gl::cost::depthTrace});

    gl::Program& averaging = gpu.pixelPass("reflections/sdf/average.pass.glsl").set("uFacetColor", color_);
    fields_.bindFacets(averaging);
    gpu.target({patchColor_})
        .fill(averaging, {.scissor = rowsOfSides(first.patches, end.patches), .cost = gl::cost::filter});
}

vec3 SurfaceCache::measureTypicalLight() const {
    // Square roots keep a few lamps from deciding it.
    const ImageF patches = patchColor_.read<float>(4);
    glm::dvec4 sum(0);
    for (size_t i = 0; i < patches.values.size(); i += 4) {
        const vec3 light(patches.values[i], patches.values[i + 1], patches.values[i + 2]);
        if (luminance(light) > 0) sum += vec4(sqrt(light), 1);
    }
    const vec3 root(glm::dvec3(sum) / std::max(sum.w, 1.0));
    // The brightness is that of the baked light, where there is any, since bare metal is black in the cache.
    const ImageF speculars = specular_.read<float>(4);
    glm::dvec2 fourthRoots(0);
    for (size_t i = 3; i < speculars.values.size(); i += 4) {
        if (speculars.values[i] < -0.01F) fourthRoots += glm::dvec2(-speculars.values[i], 1);
    }
    if (fourthRoots.y == 0 || luminance(root) == 0) return root * root;
    return root * root / luminance(root * root) * static_cast<float>(std::pow(fourthRoots.x / fourthRoots.y, 4));
}

void SurfaceCache::bind(gl::Program& program) const {
    program.with(fields_)
        .with(gpuScene_.environment().cube())
        .set("uFacetColor", color_)
        .set("uFacetSpecular", specular_)
        .set("uFacetRoughness", roughness_)
        .set("uPatchColor", patchColor_);
}

}  // namespace rl
