// Follows a ray's cone to its first opaque facet, through any that let light by, or out to the environment.

#include "common/filtered_cubes.glsl"
#include "common/gbuffer.glsl"
#include "common/ggx.glsl"
#include "reflections/sdf/field.glsl"

uniform sampler2D uFacetColor, uFacetSpecular, uFacetRoughness, uPatchColor;

struct ConeEnd {
    vec3 radiance;  // Without the hit's own reflection.
    vec4 specular;  // As in a G-buffer.
    Surfel hit;     // Its depth is 0 if there is none.
};

ConeEnd traceCone(Ray ray) {
    ConeEnd end = ConeEnd(vec3(0.0), vec4(0.0), Surfel(vec3(0.0, 1.0, 0.0), 1.0, 0.0));
    float visibility = 1.0, after = 0.0, inFront = 0.0;
    ivec2 texel = ivec2(0);
    for (int layer = 0; layer < FIELD_LAYERS; ++layer) {
        Crossing crossing = nearestCrossing(ray, after);
        if (crossing.side < 0) break;
        vec4 color = texelFetch(uFacetColor, texelOfSide(crossing.side), 0);
        // A cone that is wider than a voxel sees more and more of the mean of the 4x4 around it.
        float voxelsAcross = 4.0 * square(ray.spread) * crossing.t * length(crossing.normal);
        vec3 mean = texelFetch(uPatchColor, texelOfSide(crossing.patchSide), 0).rgb * color.a;
        end.radiance += visibility * mix(color.rgb, mean, saturate((voxelsAcross - 1.0) / 3.0));
        if (visibility * color.a > inFront) {
            inFront = visibility * color.a;
            texel = texelOfSide(crossing.side);
            end.hit = Surfel(unit(crossing.normal), 1.0, crossing.t);
        }
        visibility *= 1.0 - color.a;
        // The next voxel's plane of the same surface must not count again.
        after = crossing.t + 0.3 / length(crossing.normal);
        if (FIELD_LAYERS > 1) REPEAT_IF(visibility > 1e-3);
        if (layer + 1 == FIELD_LAYERS) visibility = 0.0;
    }
    countRay();
    end.radiance += visibility * filteredRadiance(0.0, ray.direction, ray.spread);
    if (inFront == 0.0) return end;

    // The cache holds the specular weight as seen head-on.
    end.specular = texelFetch(uFacetSpecular, texel, 0);
    end.hit.roughness = texelFetch(uFacetRoughness, texel, 0).r;
    float grazing = schlickWeight(-dot(end.hit.normal, ray.direction)) * saturate(50.0 * maxOf(end.specular.rgb));
    end.specular.rgb = inFront * mix(end.specular.rgb, max(vec3(square(1.0 - end.hit.roughness)), end.specular.rgb), grazing);
    return end;
}
