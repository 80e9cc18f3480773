#pragma once

#include <vector>

#include "core/scene/scene.hpp"

namespace rl {

/// Four texels when read through a texture; see tracing/hit.glsl and surface/transform_vertices.comp.
struct GpuVertex {
    vec3 position;
    float u;
    vec3 normal;
    float v;
    vec4 tangent;
    vec2 secondUv;
    glm::uvec2 color;  ///< RGBA as half floats.
};

/// The object's vertices, in world space.
std::vector<GpuVertex> gpuVerticesOf(const Object& object);

}  // namespace rl
