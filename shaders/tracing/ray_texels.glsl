// Rays and hits as textures hold them; see core/light/tracing/ray_tracer.hpp.
//
// A ray is two texels: its origin, with the distance at which it starts, and its unit direction, with the distance at
// which it ends. That is HUGE for a ray without an end, and 0 for no ray.

#include "tracing/traverse.glsl"

// Added to a triangle's number, it makes the bits those of a plain float, which no device flushes or rewrites.
const int SMALLEST_FLOAT_BITS = 0x00800000;

// x holds the triangle and, as its sign, the side. A miss is all zeros.
vec4 packHit(Intersection hit) {
    if (hit.triangle < 0) return vec4(0.0);
    return vec4(hit.side * intBitsToFloat(hit.triangle + SMALLEST_FLOAT_BITS), hit.t, hit.barycentric);
}

Intersection unpackHit(vec4 texel) {
    int triangle = max(floatBitsToInt(abs(texel.x)) - SMALLEST_FLOAT_BITS, -1);
    return Intersection(triangle, texel.y, texel.zw, texel.x < 0.0 ? -1.0 : 1.0);
}

// The plane of a triangle, on the side that was hit.
struct Face {
    vec3 normal;
    vec3 position;
    float error;  // The most that rounding has moved the position off the plane.
    vec3 origin;  // The position, lifted clear of that error, so that rays from there miss the triangle.
};

Face faceAt(Intersection hit) {
    int first = 4 * max(hit.triangle, 0);
    vec3 corner = floatsAt(uTriangles, first).xyz;
    vec3 edge1 = floatsAt(uTriangles, first + 1).xyz, edge2 = floatsAt(uTriangles, first + 2).xyz;
    vec3 normal = hit.side * unit(cross(unit(edge1), unit(edge2)));
    vec3 position = corner + hit.barycentric.x * edge1 + hit.barycentric.y * edge2;
    float magnitude = dot(abs(normal), abs(corner) + abs(edge1) + abs(edge2)) + maxOf(abs(position));
    float error = 2e-6 * magnitude + 1e-7 * hit.t;
    return Face(normal, position, error, position + error * normal);
}
