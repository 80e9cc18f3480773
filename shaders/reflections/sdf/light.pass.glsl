// Shades one side of a facet, at the point of the triangle that it stands for.

#define OUTPUT_COUNT 3

#include "common/gbuffer.glsl"
#include "common/pixel_pass.glsl"
#include "reflections/sdf/facets.glsl"
#include "surface/lighting.glsl"
#include "tracing/hit.glsl"

bool shadePixel() {
    int side = sideOfTexel(pixelCenter);
    uvec4 facet = facetOf(side);
    if (!sideShows(facet.x, side)) return false;
    bool first = (side & 1) == 0;
    vec4 barycentrics = floatsAt(uFacets, side | 1);
    Intersection point = Intersection(int(first ? facet.z : facet.w), 0.0, first ? barycentrics.xy : barycentrics.zw,
                                      isTriangleBack(facet.x, side) ? -1.0 : 1.0);
    vec3 position;
    Material material = materialAt(point, position);
    // Nobody knows from where it will be seen, so it is lit as if seen head-on.
    Shading shading = shade(material, position, material.normal);
    outputs[0] = vec4(shading.radiance, 1.0 - luminance(shading.seenThrough));
    outputs[1] = vec4(shading.specular, LIT != 0 && maxOf(material.bakedLight) > 0.0 ? packBakedLight(material.bakedLight, material.diffuse) : 0.0);
    outputs[2] = vec4(material.roughness);
    return true;
}
