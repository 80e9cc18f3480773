// Casts a reflected ray from a surface.

#include "common/ggx.glsl"
#include "common/pixel_pass.glsl"
#include "common/random.glsl"
#include "common/specular_albedo.glsl"
#include "reflections/ray.glsl"

uniform float uMaxRoughness;  // Rougher surfaces get a lookup.
uniform uint uPathIndex, uPathIndexBits, uPathSeed;
uniform float uSpreadPerRay;  // A sampled ray stands for this share of the roughness (Krivanek and Colbert 2008).

uniform float uLobeKept;  // The far tail of a lobe is left out where there are too few rays to resolve it.

struct Cast {
    Ray ray;
    float weight;  // 1 on average.
    float state;
    // With AIMS_AT_LIGHTS, the method weighs the ray itself, by the lobe's packed normal and view, alpha and F0.
    vec4 lobe;
};

// `narrowing` scales the width of the lobe that is sampled. `specular` is the share of light that it reflects.
Cast castRay(vec3 position, Surfel surfel, float specular, vec3 toViewer, bool worthTracing, float narrowing) {
    vec3 normal = facingViewer(surfel.normal, toViewer);
    // The offset clears the rasteriser's snapping to 1/256 pixel, float rounding, and the packing of the depth, which
    // moves the point along the view ray. Any more would shift the reflection.
    float error = pixelWidthAt(surfel.depth) / 256.0 + 2e-6 * maxOf(abs(position)) +
                  surfel.depth * (1e-6 + DEPTH_PRECISION * dot(normal, toViewer));
    vec3 origin = position + normal * error;
    float roughness = surfel.roughness;
    if (!worthTracing || roughness > uMaxRoughness + 1e-4) {
        return Cast(lobeRay(origin, normal, roughness, toViewer), 1.0, WANTS_LOOKUP, vec4(0.0));
    }
#if RAYS_SAMPLED
    if (roughness > SMOOTH_ROUGHNESS) {
        mat3 frame = frameAround(normal);
        vec3 view = toViewer * frame;
        vec2 random = blueSobol(uvec2(pixelCenter), uPathIndex, uPathIndexBits, uPathSeed);
        float alpha = narrowing * square(roughness);
        vec3 light = reflect(-view, sampleVisibleNormal(view, alpha, random * vec2(1.0, uLobeKept)));
        vec2 albedo = specularAlbedo(saturate(view.z), sqrt(alpha));
        // Fresnel's factor varies over a dielectric's lobe. The G-buffer holds only its mean, from which F0 follows.
        float f0 = clamp((specular - albedo.y) / albedo.x, 0.01, 1.0);
#if AIMS_AT_LIGHTS
        return Cast(Ray(origin, roughness * uSpreadPerRay, frame * light), 1.0, WANTS_TRACE,
                    vec4(packDirection(normal), packDirection(toViewer), alpha, f0));
#endif
        float fresnel = mix(f0, 1.0, schlickWeight(dot(view, unit(view + light))));
        float weight = visibleNormalWeight(view.z, light.z, alpha) * fresnel / (f0 * albedo.x + albedo.y);
        // A ray under the horizon counts for nearly nothing, but a pixel with no other still needs a colour.
        Ray ray = Ray(origin, roughness * uSpreadPerRay, frame * vec3(light.xy, abs(light.z)));
        return Cast(ray, max(weight, 1e-3), WANTS_TRACE, vec4(0.0));
    }
#endif
    return Cast(Ray(origin, roughness, reflect(-toViewer, normal)), 1.0, WANTS_TRACE, vec4(0.0));
}
