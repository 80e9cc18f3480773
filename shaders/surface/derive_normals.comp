// Gives a deformed mesh that has no normals of its own those of its new shape, in world space.

#include "surface/moving_objects.glsl"

uniform usamplerBuffer uTriangles;

vec4 vertexTexel(int vertex, int texel) { return uintBitsToFloat(imageLoad(oVertices, 4 * vertex + texel)); }

vec3 areaVector(int triangle) {
    ivec3 corners = ivec3(texelFetch(uTriangles, triangle).xyz);
    vec3 first = vertexTexel(corners.x, 0).xyz;
    return cross(vertexTexel(corners.y, 0).xyz - first, vertexTexel(corners.z, 0).xyz - first);
}

void processItem(int source) {
    Instance instance = instanceOf(source);
    if (instance.fans < 0) return;
    int index = source - instance.firstSource;
    ivec4 fan = ivec4(texelFetch(uRigs, instance.fans + index));
    vec3 face = direction(areaVector(instance.firstTriangle + fan.x));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < fan.z; ++i) {
        vec3 other = areaVector(instance.firstTriangle + int(texelFetch(uRigs, fan.y + i).x));
        if (dot(face, direction(other)) > instance.smoothAbove) sum += other;
    }
    vec3 normal = sum == vec3(0.0) ? face : direction(sum);

    int vertex = instance.firstVertex + index;
    vec4 tangent = vertexTexel(vertex, 2);
    tangent.xyz = direction(tangent.xyz - normal * dot(normal, tangent.xyz));
    imageStore(oVertices, 4 * vertex + 1, floatBitsToUint(vec4(normal, vertexTexel(vertex, 1).w)));
    imageStore(oVertices, 4 * vertex + 2, floatBitsToUint(tangent));
}
