// Writes one further lobe of surfaces that forward.frag has drawn, or with BOUNDARIES one layer of the volumes' faces.

#include "common/view.glsl"
#include "surface/lobes.glsl"
#include "surface/raster_material.glsl"

uniform sampler2D uPeeled;  // With PEELS, only what lies behind these surfaces is drawn.

layout(location = 1) out vec4 oSpecular;
layout(location = 2) out vec4 oSurface;

void main() {
    Material material = fragmentMaterial(gl_FrontFacing ? 1.0 : -1.0, vPosition);
    float depth = max(depthOf(vPosition), 0.5 * uNear);
#if BOUNDARIES
    Surfel outward = Surfel(material.side * reflectingNormal(material), material.roughness, depth);
    oSpecular = vec4(0.0);
    oSurface = packLobe(outward, vec2(material.index, packShare(material.transmitted)));
#else
    Layers layers = layersOf(material, towardViewer(vPosition));
    Lobe lobe = OF_COAT != 0 ? coatLobe(material, layers, depth) : refractedLobe(material, layers, depth);
    oSpecular = vec4(lobe.weight, material.alpha * (1.0 - maxOf(layers.transmitted)));
    oSurface = packLobe(lobe.surfel, lobe.detail);
#endif
#if MASKED || BLENDED
    if (material.alpha < 0.002) discard;
#endif
#if PEELS
    if (!liesBehind(uPeeled, gl_FragCoord.xy / uViewSize, depth)) discard;
#endif
}
