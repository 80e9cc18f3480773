// The moving objects and their rigs; see core/render/vertex_transformer.hpp and core/render/mesh_rigs.hpp.

#include "common/for_each_item.glsl"
#include "common/math.glsl"

layout(rgba32ui, binding = 0) uniform uimageBuffer oVertices;
uniform usamplerBuffer uInstances, uRigs;
uniform int uInstanceCount;

struct Instance {
    int number;
    int firstSource, firstVertex, firstTriangle, vertexCount;
    int targets, targetCount, influences, layerCount;
    int fans;
    float smoothAbove;
    int weights, joints;
};

// The last instance that begins at or before the vertex.
Instance instanceOf(int sourceVertex) {
    const int TEXELS = 3;
    int low = 0, high = uInstanceCount - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (int(texelFetch(uInstances, TEXELS * middle).x) <= sourceVertex) low = middle; else high = middle - 1;
    }
    int first = TEXELS * low;
    ivec4 a = ivec4(texelFetch(uInstances, first)), b = ivec4(texelFetch(uInstances, first + 1));
    ivec4 c = ivec4(texelFetch(uInstances, first + 2));
    return Instance(low, a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, intBitsToFloat(c.y), c.z, c.w);
}

vec4 floatsAt(usamplerBuffer texels, int index) { return uintBitsToFloat(texelFetch(texels, index)); }

// An extreme scale would make the squared length underflow, so the vector is first brought near to 1.
vec3 direction(vec3 v) { return unit(v / max(maxOf(abs(v)), 1e-36)); }
