// Finds a ray's nearest triangle; see core/light/tracing/bvh.hpp for the layout.

#include "common/math.glsl"
#include "common/work.glsl"

struct Tree {
    vec4 gridOrigin;
    vec4 gridScale;
    ivec4 nodes;  // The first; how many in a copy; the step from copy to copy.
};

layout(std140, binding = 1) uniform Trees { Tree uTrees[2]; };
layout(std430, binding = 0) writeonly buffer Faults { uint oCutShort; };

uniform usamplerBuffer uNodes, uTriangles, uVertices;

struct Intersection {
    int triangle;  // -1 for none.
    float t;
    vec2 barycentric;
    float side;  // -1 on the back of a double-sided triangle.
};

vec4 floatsAt(usamplerBuffer texels, int index) { return uintBitsToFloat(texelFetch(texels, index)); }

// Moller and Trumbore 1997. Backs are culled as the rasteriser culls them: for a view, or for a shadow map.
void intersectTriangle(int triangle, vec3 origin, vec3 direction, float after, bool shadowCasters,
                       inout Intersection nearest) {
    const uint DOUBLE_SIDED = 1u, CASTS_SHADOW = 2u;
    const float SEAM = 2e-6;  // Closes the cracks that rounding opens between neighbours.
    uvec4 first = texelFetch(uTriangles, 4 * triangle);
    vec3 edge1 = floatsAt(uTriangles, 4 * triangle + 1).xyz, edge2 = floatsAt(uTriangles, 4 * triangle + 2).xyz;
    vec3 offset = origin - uintBitsToFloat(first.xyz);
    vec3 p = cross(direction, edge2), q = cross(offset, edge1);
    float facing = dot(edge1, p);
    vec3 solved = vec3(dot(offset, p), dot(direction, q), dot(edge2, q)) / facing;
    bool inside = minOf(solved.xy) >= -SEAM && solved.x + solved.y <= 1.0 + SEAM;
    bool shows = shadowCasters ? (first.w & CASTS_SHADOW) != 0u && facing != 0.0
                               : facing > 0.0 || ((first.w & DOUBLE_SIDED) != 0u && facing < 0.0);
    if (inside && shows && solved.z > after && solved.z < nearest.t) {
        nearest = Intersection(triangle, solved.z, solved.xy, sign(facing));
    }
}

// Returns false if the driver ended the loops early.
bool intersectTree(Tree tree, vec3 origin, vec3 direction, float after, bool shadowCasters,
                   inout Intersection nearest) {
    vec3 perUnit = reciprocal(direction) / tree.gridScale.xyz;
    vec3 offset = (tree.gridOrigin.xyz - origin) * reciprocal(direction);
    ivec3 negative = ivec3(lessThan(direction, vec3(0.0)));
    int node = tree.nodes.x + (negative.x + 2 * negative.y + 4 * negative.z) * tree.nodes.z;
    int end = node + tree.nodes.y;

    while (node < end) {
        // Boxes and triangles get a loop each, so that neighbouring rays do the same work together.
        int triangle = -1;
        while (node < end && triangle < 0) {
            countSteps(1);
            uvec4 texel = texelFetch(uNodes, node);
            vec3 low = vec3(ivec3(texel.xyz & 0xffffu)) * perUnit + offset;
            vec3 high = vec3(ivec3(texel.xyz >> 16)) * perUnit + offset;
            bool enters = max(maxOf(min(low, high)), after) <= min(minOf(max(low, high)), nearest.t);
            int link = int(texel.w);
            triangle = enters && link < 0 ? link & 0x7fffffff : -1;
            node += enters || link < 0 ? 1 : link;
            REPEAT_IF(node < end && triangle < 0);
        }
        if (triangle >= 0) intersectTriangle(triangle, origin, direction, after, shadowCasters, nearest);
        REPEAT_IF(node < end);
    }
    return node >= end;
}

// The nearest triangle between two distances. For `shadowCasters`, see Blockers in core/light/tracing/embree_scene.hpp.
Intersection intersectScene(vec3 origin, vec3 direction, float after, float before, bool shadowCasters) {
    Intersection nearest = Intersection(-1, before, vec2(0.0), 1.0);
    bool finished = intersectTree(uTrees[0], origin, direction, after, shadowCasters, nearest);
#if HAS_DYNAMIC_TREE
    finished = intersectTree(uTrees[1], origin, direction, after, shadowCasters, nearest) && finished;
#endif
    countRay();
    if (!finished) oCutShort = 1u;
    return nearest;
}

Intersection intersectScene(vec3 origin, vec3 direction, float after) {
    return intersectScene(origin, direction, after, HUGE, false);
}
