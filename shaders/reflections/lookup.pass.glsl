// Answers each ray by a lookup.

#include "common/pixel_lookup.glsl"
#include "reflections/answer.glsl"

uniform sampler2D uRaySpecular;  // Where the path began.
uniform int uBounce;

// How the ray's direction changes along an axis, taken within the 2x2 block of pixels as a derivative would be.
vec3 changeAlong(vec2 axis, Ray ray) {
    float side = mod(dot(floor(pixelCenter), axis), 2.0) == 0.0 ? 1.0 : -1.0;
    vec2 uv = pixelUv + side * axis * uUvPerPixel;
    bool hasRay = RAYS_STORED == 0 || unpackState(fetch(uThroughput, uv)) != NO_RAY;
    return hasRay ? side * (rayAt(uv).direction - ray.direction) : vec3(0.0);
}

bool shadePixel() {
    Ray ray = rayAt(pixelUv);
    vec3 radiance = lookUpOverPixel(ray, changeAlong(vec2(1.0, 0.0), ray), changeAlong(vec2(0.0, 1.0), ray));
    float packedLight = uBounce == 0 ? fetch(uRaySpecular, pixelUv).a : 0.0;
    answer(radiance * lookupNormalisation(ray, surfelAt(uRaySurface, pixelUv), packedLight), 0.0);
    return true;
}
