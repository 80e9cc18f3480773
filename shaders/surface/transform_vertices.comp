// Moves the vertices of dynamic objects into world space; see core/render/vertex_transformer.hpp.

#include "common/math.glsl"

layout(local_size_x = 256) in;

layout(rgba32ui, binding = 0) writeonly uniform uimageBuffer oVertices;
uniform usamplerBuffer uSource, uInstances;
uniform int uInstanceCount, uVertexCount, uFirstVertex;

vec4 instanceRow(int instance, int row) { return uintBitsToFloat(texelFetch(uInstances, 8 * instance + row)); }

// The last instance that begins at or before the vertex.
int instanceOf(int vertex) {
    int low = 0, high = uInstanceCount - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (int(texelFetch(uInstances, 8 * middle).x) <= vertex) low = middle; else high = middle - 1;
    }
    return low;
}

// An extreme scale would make the squared length underflow, so the vector is first brought near to 1.
vec3 direction(vec3 v) { return unit(v / max(maxOf(abs(v)), 1e-36)); }

void main() {
    int vertex = uFirstVertex + int(gl_GlobalInvocationID.x);
    if (vertex >= uVertexCount) return;
    int instance = instanceOf(vertex);
    uvec4 header = texelFetch(uInstances, 8 * instance);
    mat4 toWorld = mat4(instanceRow(instance, 1), instanceRow(instance, 2), instanceRow(instance, 3), instanceRow(instance, 4));
    mat3 normalToWorld = mat3(instanceRow(instance, 5).xyz, instanceRow(instance, 6).xyz, instanceRow(instance, 7).xyz);

    vec4 positionAndU = uintBitsToFloat(texelFetch(uSource, 4 * vertex));
    vec4 normalAndV = uintBitsToFloat(texelFetch(uSource, 4 * vertex + 1));
    vec4 tangent = uintBitsToFloat(texelFetch(uSource, 4 * vertex + 2));
    positionAndU.xyz = (toWorld * vec4(positionAndU.xyz, 1.0)).xyz;
    normalAndV.xyz = direction(normalToWorld * normalAndV.xyz);
    tangent = vec4(direction(mat3(toWorld) * tangent.xyz), uintBitsToFloat(header.z) * tangent.w);

    int first = 4 * (int(header.y) + vertex - int(header.x));
    imageStore(oVertices, first, floatBitsToUint(positionAndU));
    imageStore(oVertices, first + 1, floatBitsToUint(normalAndV));
    imageStore(oVertices, first + 2, floatBitsToUint(tangent));
    imageStore(oVertices, first + 3, texelFetch(uSource, 4 * vertex + 3));
}
