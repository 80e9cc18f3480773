// The colour that glass gives to the light behind it. For a view it is a factor, whose brightest channel is 1.
// For a shadow map it is an optical depth.

#include "common/view.glsl"
#include "surface/layers.glsl"
#include "surface/raster_material.glsl"

uniform sampler2D uCasterDepths;  // Twice as wide as the target.

layout(location = 0) out vec4 oTint;
layout(location = 1) out vec4 oLayerTint;

// How far the light goes on from here to the nearest opaque caster. It is negative if that comes first.
float distanceToCaster() {
    vec4 casters = textureGather(uCasterDepths, 2.0 * gl_FragCoord.xy / vec2(textureSize(uCasterDepths, 0)));
    float caster = 0.25 * dot(casters, vec4(1.0)), own = gl_FragCoord.z;
    if (isOrthographic()) return (own - caster) / length(vec3(uWorldToClip[0].z, uWorldToClip[1].z, uWorldToClip[2].z));
    return distance(vPosition, uViewer.xyz) * (own / max(caster, 1e-3 * own) - 1.0);
}

void main() {
    Material material = fragmentMaterial(gl_FrontFacing ? 1.0 : -1.0, vPosition);
    vec3 share = transmittanceOf(material, towardViewer(vPosition));
#if FOR_SHADOWS
    // The way from a volume's front to the caster counts, less the way from its back.
    float span = distanceToCaster();
    const float DARKEST = 12.0;  // A greater depth would spread, as the map is filtered.
    oTint = oLayerTint = vec4(min(opticalDepthOf(share), DARKEST) + material.side * span * material.absorption, 0.0);
    if (span <= 0.0) discard;
#else
    oTint = oLayerTint = vec4(maxOf(share) > 0.0 ? share / maxOf(share) : vec3(1.0), 1.0);
#endif
}
