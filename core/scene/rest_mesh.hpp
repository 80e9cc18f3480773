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

/// Sets the normals from the shape, and squares the tangents to them. The mesh must have a vertex for each corner.
/// Faces are smoothed together if they meet at rest.
void deriveNormals(Mesh& mesh, const std::vector<vec3>& restPositions, float creaseAngle);

/// The triangles' corners, grouped by position. `starts` holds the index in `corners` at which each group begins.
struct Fans {
    /// Smoothing takes quadratic work. A larger fan is a disc's hub, and stays flat.
    static constexpr size_t largestSmoothed = 256;

    std::vector<unsigned> corners;
    std::vector<unsigned> starts;
};

Fans fansOf(const std::vector<vec3>& positions, const std::vector<uvec3>& triangles);

/// Returns the triangle's area times its front normal, which stays in front even if the transform mirrors it.
vec3 areaVector(const Mesh& mesh, uvec3 triangle, const mat4& transform = mat4(1));

}  // namespace rl
