// The ray that a pixel wants answered; see core/reflections/ray_batch.hpp.

#include "common/gbuffer.glsl"
#include "common/ray.glsl"
#include "common/view.glsl"

// A ray's state, kept as a depth so that the depth test can skip pixels. 0 is no ray, and 0.5 an answered one.
const float WANTS_TRACE = 1.0, WANTS_LOOKUP = 0.75;

uniform sampler2D uRaySurface;  // Where the pixel's path began.
uniform sampler2D uRayOrigin;
uniform sampler2D uRayDirection;
uniform uint uSeed;

// Normal maps and interpolation can turn a normal away from the viewer, which no reflection survives.
vec3 facingViewer(vec3 normal, vec3 toViewer) {
    return normalize(normal + toViewer * max(1e-3 - dot(normal, toViewer), 0.0));
}

#ifdef RAYS_STORED
Ray rayAt(vec2 uv) {
#if RAYS_STORED
    vec4 origin = fetch(uRayOrigin, uv), direction = fetch(uRayDirection, uv);
    return Ray(origin.xyz, origin.w, direction.xyz, direction.w);
#else
    Surfel surfel = unpackSurfel(fetch(uRaySurface, uv));
    vec3 position = positionAt(uv, surfel.depth);
    return lobeRay(position, surfel.normal, surfel.roughness, towardViewer(position));
#endif
}
#endif

// How far along a ray the plane through `point` lies. Negative or huge if the ray does not face it.
float distanceToPlane(Ray ray, vec3 point, vec3 normal) {
    return dot(point - ray.origin, normal) / min(dot(ray.direction, normal), -1e-6);
}
