// Writes one layer of translucent surfaces; see core/reflections/translucency/veil.hpp. Nobody knows from where they
// will be seen, so they are lit as if seen head-on.

#include "common/radiance.glsl"
#include "common/view.glsl"
#include "surface/lobes.glsl"
#include "surface/raster_material.glsl"
#if NEEDS_LIGHT
#include "surface/lighting.glsl"
#endif

uniform sampler2D uPeeled;
uniform int uDoubleSided;

layout(location = 0) out vec4 oColor;
layout(location = 2) out vec4 oSurface;

void main() {
    Material material = fragmentMaterial(1.0, vPosition);
    Layers layers = layersOf(material, material.normal);
#if NEEDS_LIGHT
    vec3 radiance = shade(material, vPosition, material.normal).radiance;
#else
    vec3 radiance = limitRadiance(material.emission) * material.alpha;
#endif
    float depth = max(depthOf(vPosition), 0.5 * uNear);
    bool bends = materialRow(MODES_ROW).w != CLEAR_SHEET;
    float traits = float(uDoubleSided) + (bends ? 2.0 : 0.0) + 0.5 * saturate(maxOf(layers.specular) + layers.coat);
    oColor = vec4(radiance, material.alpha);
    oSurface = packLobe(Surfel(material.normal, material.roughness, depth), vec2(traits, packShare(layers.transmitted)));
    if (material.alpha < 0.002) discard;
#if PEELS
    if (!liesBehind(uPeeled, gl_FragCoord.xy / uViewSize, depth)) discard;
#endif
}
