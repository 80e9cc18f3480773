#include "core/render/baked_light.hpp"

namespace rl {

BakedLight::BakedLight(const std::vector<vec4>& chartOfEachVertex, ivec2 atlasSize, GLenum radianceFormat)
    : vertexCharts(chartOfEachVertex),
      vertexChartTexels(vertexCharts),
      lightmap({.format = radianceFormat, .size = atlasSize}),
      gradients({.format = GL_RGBA16F, .size = atlasSize}),
      cuts({.format = GL_RGBA16F, .size = atlasSize}) {}

void BakedLight::bind(gl::Program& program) const {
    program.set("uVertexCharts", vertexChartTexels)
        .set("uLightmapCore", core)
        .set("uLightmapSize", vec3(lightmap.size(), backOffset))
        .set("uLightmap", lightmap, {gl::Filter::bilinear})
        .set("uLightmapGradients", gradients, {gl::Filter::bilinear})
        .set("uLightmapCuts", cuts);
    if (!grid) return;
    program.set("uLightGrid", grid->texels, {gl::Filter::bilinear})
        .set("uLightGridPlace", grid->place)
        .set("uLightGridSize", grid->size);
}

}  // namespace rl
