// From inside a rough volume, one facet reflects all the light while its neighbour lets most of it out, so no mean can
// share rays between the two. A facet is therefore drawn first, and the surface is taken to be smooth there.

#include "sampling/refraction.glsl"
#include "surface/layers.glsl"

struct InnerFacet {
    bool drawn;
    Facets surface;  // What it was drawn from.
};

InnerFacet drawInnerFacet(inout Material material, vec3 toViewer, vec2 random) {
    InnerFacet inner = InnerFacet(VOLUMES != 0 && material.transmits == VOLUME && material.side < 0.0 && !isMirror(material.roughness),
                                  evenFacets(facingViewer(material.normal, toViewer), square(material.roughness)));
    if (inner.drawn) {
        material.normal = material.smoothNormal = sampleFacet(inner.surface, toViewer, random);
        material.highlightRoughness = max(material.highlightRoughness, material.roughness);
        material.roughness = material.anisotropy = 0.0;
    }
    return inner;
}

// The share of the rays from that facet that the others let by.
float innerMasking(InnerFacet inner, vec3 toViewer, vec3 direction, bool transmitted) {
    float cosine = dot(direction, inner.surface.normal);
    return inner.drawn ? unmaskedShare(inner.surface, toViewer, direction, transmitted ? -cosine : cosine) : 1.0;
}
