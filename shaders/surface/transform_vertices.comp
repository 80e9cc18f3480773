// Morphs and skins the vertices of moving objects, and moves them into world space.

#include "surface/moving_objects.glsl"

uniform usamplerBuffer uSource, uPoses;

struct Vertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
};

Vertex transformed(Vertex vertex, mat4x3 matrix, mat3 normalMatrix, float handedness) {
    return Vertex(matrix * vec4(vertex.position, 1.0), direction(normalMatrix * vertex.normal),
                  vec4(direction(mat3(matrix) * vertex.tangent.xyz), handedness * vertex.tangent.w));
}

#if DEFORMS
Vertex morphed(Vertex vertex, Instance instance, int index) {
    for (int target = 0; target < instance.targetCount; ++target) {
        float weight = floatsAt(uPoses, instance.weights + target).x;
        if (weight == 0.0) continue;
        int offsets = instance.targets + 2 * (target * instance.vertexCount + index);
        vertex.position += weight * floatsAt(uRigs, offsets).xyz;
        vertex.normal += weight * floatsAt(uRigs, offsets + 1).xyz;
    }
    return vertex;
}

// Its columns are the rows of the joint's matrix, and then its handedness.
mat4 jointAt(int texel) {
    return mat4(floatsAt(uPoses, texel), floatsAt(uPoses, texel + 1), floatsAt(uPoses, texel + 2), floatsAt(uPoses, texel + 3));
}

Vertex skinned(Vertex vertex, Instance instance, int index) {
    mat4 sum = mat4(0.0);
    float total = 0.0;
    for (int layer = 0; layer < instance.layerCount; ++layer) {
        uvec4 influence = texelFetch(uRigs, instance.influences + layer * instance.vertexCount + index);
        float weight = uintBitsToFloat(influence.y);
        if (weight == 0.0) continue;
        sum += weight * jointAt(instance.joints + 4 * (1 + int(influence.x)));
        total += weight;
    }
    mat4 blend = total > 0.0 ? sum / total : jointAt(instance.joints);
    mat4x3 m = transpose(mat3x4(blend));
    float handedness = blend[3].x < 0.0 ? -1.0 : 1.0;
    return transformed(vertex, m, handedness * mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])), handedness);
}
#endif

void processItem(int source) {
    Instance instance = instanceOf(source);
    int index = source - instance.firstSource;
    vec4 positionAndU = floatsAt(uSource, 4 * source), normalAndV = floatsAt(uSource, 4 * source + 1);
    Vertex vertex = Vertex(positionAndU.xyz, normalAndV.xyz, floatsAt(uSource, 4 * source + 2));
#if DEFORMS
    vertex = morphed(vertex, instance, index);
    if (instance.joints >= 0) vertex = skinned(vertex, instance, index);
#endif
    vec4 columns[7];
    for (int i = 0; i < 7; ++i) columns[i] = floatsAt(uPoses, 7 * instance.number + i);
    vertex = transformed(vertex, mat4x3(columns[0].xyz, columns[1].xyz, columns[2].xyz, columns[3].xyz),
                         mat3(columns[4].xyz, columns[5].xyz, columns[6].xyz), columns[4].w);

    int first = 4 * (instance.firstVertex + index);
    imageStore(oVertices, first, floatBitsToUint(vec4(vertex.position, positionAndU.w)));
    imageStore(oVertices, first + 1, floatBitsToUint(vec4(vertex.normal, normalAndV.w)));
    imageStore(oVertices, first + 2, floatBitsToUint(vertex.tangent));
    imageStore(oVertices, first + 3, texelFetch(uSource, 4 * source + 3));
}
