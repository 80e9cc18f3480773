// With MATERIAL_TABLE, one draw covers several materials. With CUBE_FACES, it covers the six faces of a cube map.

#if CUBE_FACES
#extension GL_ARB_shader_viewport_layer_array : require
#endif

#include "common/view.glsl"
#include "surface/baked_light.glsl"

layout(location = 0) in vec4 aPositionAndU;
layout(location = 1) in vec4 aNormalAndV;
layout(location = 2) in vec4 aTangent;
layout(location = 3) in vec2 aSecondUv;
layout(location = 4) in vec4 aColor;

#if MATERIAL_TABLE
layout(location = 5) in uint aMaterial;
flat out int vMaterial;
#endif
#if CUBE_FACES
layout(location = 6) in uint aFace;
uniform mat4 uWorldToFaceClip[6];
uniform int uFirstLayer;
#endif

out vec3 vPosition;
out vec3 vNormal;
out vec4 vTangent;
out vec4 vUvs;
out vec4 vColor;
flat out vec4 vChartMapping, vChartBounds;
out float gl_ClipDistance[1];
invariant gl_Position;  // Further lobes are drawn over the same depths by other programs.

void main() {
    vPosition = aPositionAndU.xyz;
    vNormal = aNormalAndV.xyz;
    vTangent = aTangent;
    vUvs = vec4(aPositionAndU.w, aNormalAndV.w, aSecondUv);
    vColor = aColor;
    Chart chart = chartOf(gl_VertexID);
    vChartMapping = chart.mapping;
    vChartBounds = chart.bounds;
    gl_ClipDistance[0] = dot(uClipPlane, vec4(vPosition, 1.0));
#if MATERIAL_TABLE
    vMaterial = int(aMaterial);
#endif
#if CUBE_FACES
    gl_Layer = uFirstLayer + int(aFace);
    gl_Position = uWorldToFaceClip[aFace] * vec4(vPosition, 1.0);
#else
    gl_Position = uWorldToClip * vec4(vPosition, 1.0);
#endif
}
