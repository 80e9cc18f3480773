#pragma once

#include <span>

#include "core/scene/scene.hpp"

namespace rl {

/// Offsets for each vertex. Either array may be empty.
struct MorphTarget {
    std::vector<vec3> positions;
    std::vector<vec3> normals;
};

struct Influence {
    uint32_t joint = 0;
    float weight = 0;
};

/// A mesh at rest, with the arrays that deform it.
struct RestMesh {
    Mesh mesh;
    std::vector<MorphTarget> targets;
    std::vector<std::vector<Influence>> influences;  ///< `influences[n][v]` is the nth joint that moves vertex v.
    /// Set if the normals are derived from the shape, with this crease angle in radians, after each deformation.
    /// No two corners then share a vertex.
    std::optional<float> derivedNormalsCrease;
};

/// Replaces missing and unusable normals. Faces that meet at less than `creaseAngle` radians are shaded smoothly.
void completeNormals(RestMesh& geometry, float creaseAngle);

/// Derives tangents from a set of texture coordinates, for a normal map.
void generateTangents(RestMesh& geometry, size_t uvSet);

/// Merges equal vertices, unless the geometry deforms.
void weldVertices(RestMesh& geometry);

void dropUnusedVertices(RestMesh& geometry);

/// Morphs, then skins. `joints` take the mesh's space to the result's; a vertex that has none moves by `unskinned`.
/// Triangles that the joints mirror are wound the other way, so that their fronts stay outside.
Mesh deform(const RestMesh& geometry, std::span<const float> morphWeights, std::span<const mat4> joints,
            const mat4& unskinned);

/// Returns the triangle's area times its front normal, which stays in front even if the transform mirrors it.
vec3 areaVector(const Mesh& mesh, uvec3 triangle, const mat4& transform = mat4(1));

}  // namespace rl
