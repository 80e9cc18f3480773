// Shades a surface and writes the G-buffer. Without SHADED it serves shadows and back-face depth.
// With LOOKS_UP, a `lookUp` comes before this file, and the colour includes the reflection.

#include "common/gbuffer.glsl"
#include "common/view.glsl"
#include "surface/lighting.glsl"
#include "surface/raster_material.glsl"
#if LOOKS_UP
#include "common/pixel_lookup.glsl"
#endif

uniform sampler2D uFrontLayer, uScreenOcclusion;

layout(location = 0) out vec4 oColor;
layout(location = 1) out vec4 oSpecular;
layout(location = 2) out vec4 oSurface;

#if LOOKS_UP
vec3 lookedUp(Lobe lobe, float packedLight) {
    Ray ray = lookupRay(vPosition, lobe.surfel, lobe.detail, towardViewer(vPosition));
    return lobe.weight * lookUpOverPixel(ray, dFdx(ray.direction), dFdy(ray.direction)) *
           lookupNormalisation(ray, lobe.surfel, packedLight);
}
#endif

// Under MSAA, a floor that runs under a wall is shaded at pixel centres that lie behind the wall, in the next room's
// light. The samples that are seen lie toward the viewer, so the baked light is read there.
vec3 bakedLightPosition() {
    const float SAMPLE_REACH = 0.45;  // In pixels.
    return vPosition + (gl_NumSamples > 1 ? SAMPLE_REACH : 0.0) * sign(towardViewer(vPosition)) * fwidth(vPosition);
}

void main() {
    // The back layer holds the side that faces away from the viewer.
    float side = gl_FrontFacing || BACK_LAYER != 0 ? 1.0 : -1.0;
    Material material = fragmentMaterial(side, bakedLightPosition());
    if (OCCLUDED != 0) material.occlusion *= fetch(uScreenOcclusion, gl_FragCoord.xy / uViewSize).r;
    // From the position, since under MSAA the depth buffer is not sampled at the pixel's centre.
    // A whole cube is drawn with the view of its first face, and each face has its own axis.
    float depth = max(CUBE_FACES != 0 ? maxOf(abs(vPosition - uViewer.xyz)) : depthOf(vPosition), 0.5 * uNear);

    // Nobody knows from where a back face will be seen, so it is lit as if seen head-on.
    Shading shading = shade(material, vPosition, BACK_LAYER != 0 ? material.normal : towardViewer(vPosition));
    Lobe base = baseLobe(material, shading.layers, depth);
#if LIT && BAKED_LIGHT && !BLENDED
    float packedLight = packBakedLight(material.bakedLight, material.diffuse);
#else
    float packedLight = 0.0;
#endif
#if LOOKS_UP
    shading.radiance += lookedUp(base, packedLight);
    if (COATED != 0) shading.radiance += lookedUp(coatLobe(material, shading.layers, depth), packedLight);
    shading.radiance = limitRadiance(shading.radiance);
#endif
    // One alpha cannot colour what lies behind glass, so surface/tint.frag has done that.
    float coverage = 1.0 - maxOf(shading.seenThrough);
    oColor = vec4(shading.radiance, coverage);
#if !COLOR_ONLY
    oSpecular = vec4(base.weight, BLENDED != 0 ? coverage : packedLight);
    oSurface = packLobe(base.surfel, base.detail);
#endif

    // The discards come last, because Mesa keeps and runs every loop that follows a discard, even one over no lights.
#if MASKED || BLENDED
    if (material.alpha < (SHADED != 0 ? 0.002 : 0.5)) discard;
#endif
#if BACK_LAYER
    if (depth < 0.9999 * surfaceDepthAt(uFrontLayer, gl_FragCoord.xy / uViewSize)) discard;
#endif
}
