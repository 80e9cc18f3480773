// Answers each ray by a lookup.

#include "common/pixel_lookup.glsl"
#include "reflections/answer.glsl"

// How the ray's direction changes along an axis, taken within the 2x2 block of pixels as a derivative would be.
vec3 changeAlong(vec2 axis, Ray ray) {
    float side = mod(dot(floor(pixelCenter), axis), 2.0) == 0.0 ? 1.0 : -1.0;
    vec2 uv = pixelUv + side * axis * uUvPerPixel;
    bool hasRay = RAYS_STORED == 0 || unpackState(fetch(uThroughput, uv)) != NO_RAY;
    return hasRay ? side * (rayAt(uv).direction - ray.direction) : vec3(0.0);
}

bool shadePixel() {
    Ray ray = rayAt(pixelUv);
    answer(lookUpOverPixel(ray, changeAlong(vec2(1.0, 0.0), ray), changeAlong(vec2(0.0, 1.0), ray)), 0.0);
    return true;
}
