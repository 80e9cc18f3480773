// Moves the triangles of dynamic objects, and fits their BVH to them; see core/light/tracing/moving_bvh.hpp.

#include "common/for_each_item.glsl"

layout(rgba32ui, binding = 0) uniform uimageBuffer oTriangles;
layout(rgba32ui, binding = 1) coherent uniform uimageBuffer oNodes;
layout(r32ui, binding = 2) coherent uniform uimageBuffer oVisits;
uniform usamplerBuffer uVertices, uCorners, uLeaves, uParents;
uniform int uFirstTriangle, uFirstNode;
uniform vec3 uGridOrigin, uGridScale;

vec3 positionOf(uint vertex) { return uintBitsToFloat(texelFetch(uVertices, 4 * int(vertex)).xyz); }

// The fourth component of each of these texels stays as it is.
void storeTriangleTexel(int texel, uvec3 value) { imageStore(oTriangles, texel, uvec4(value, imageLoad(oTriangles, texel).w)); }

uvec4 nodeAt(int node) { return imageLoad(oNodes, uFirstNode + node); }

void storeBox(int node, uvec3 low, uvec3 high) { imageStore(oNodes, uFirstNode + node, uvec4(low | high << 16, nodeAt(node).w)); }

void processItem(int item) {
    ivec2 leaf = ivec2(texelFetch(uLeaves, item).xy);
    uvec3 corners = texelFetch(uCorners, leaf.y).xyz;
    vec3 a = positionOf(corners.x), b = positionOf(corners.y), c = positionOf(corners.z);
    int first = 4 * (uFirstTriangle + item);
    storeTriangleTexel(first, floatBitsToUint(a));
    storeTriangleTexel(first + 1, floatBitsToUint(b - a));
    storeTriangleTexel(first + 2, floatBitsToUint(c - a));
    storeTriangleTexel(first + 3, corners);

    // The spare step on each side covers rounding in the traversal.
    vec3 low = floor((min(a, min(b, c)) - uGridOrigin) * uGridScale) - 1.0;
    vec3 high = ceil((max(a, max(b, c)) - uGridOrigin) * uGridScale) + 1.0;
    int node = leaf.x;
    storeBox(node, uvec3(clamp(low, 0.0, 65535.0)), uvec3(clamp(high, 0.0, 65535.0)));

    // Of a node's two children, the one that is finished last goes on to fit it. Each frame adds two visits.
    while (node > 0) {
        memoryBarrierImage();
        node = int(texelFetch(uParents, node).x);
        if ((imageAtomicAdd(oVisits, node, 1u) & 1u) == 0u) break;
        memoryBarrierImage();
        uvec4 left = nodeAt(node + 1);
        uvec4 right = nodeAt(node + 1 + max(int(left.w), 1));  // A leaf's link is negative.
        storeBox(node, min(left.xyz & 0xffffu, right.xyz & 0xffffu), max(left.xyz >> 16, right.xyz >> 16));
    }
}
