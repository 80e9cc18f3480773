// Casts a ray from each reflecting pixel of a G-buffer.

#include "reflections/cast.glsl"

uniform sampler2D uColor, uSpecular, uSurface;
uniform int uRay, uRayCount;
uniform float uSampleWidth;  // In pixels.

in vec2 vUv;

layout(location = 0) out vec4 oOrigin;
layout(location = 1) out vec4 oDirection;
layout(location = 2) out vec4 oThroughput;

// The change of the normal toward the next pixel, or none if that shows another surface.
vec3 normalStep(Surfel here, vec2 pixels) {
    Surfel next = unpackSurfel(fetch(uSurface, vUv + pixels / uViewSize));
    bool same = dot(next.normal, here.normal) > 0.95 && abs(next.depth - here.depth) < 0.02 * here.depth;
    return same ? next.normal - here.normal : vec3(0.0);
}

// Several rays from one pixel fan out over it, so that the reflection is antialiased. Returns the way to the viewer.
vec3 fanOut(inout Surfel surfel) {
    vec2 offset = (hammersley(uRay, uRayCount) + vec2(0.5 / float(uRayCount), 0.0) - 0.5) * uSampleWidth;
    vec2 side = signOf(offset);
    surfel.normal = normalize(surfel.normal + abs(offset.x) * normalStep(surfel, vec2(side.x, 0.0)) +
                              abs(offset.y) * normalStep(surfel, vec2(0.0, side.y)));
    return towardViewer(positionAt(vUv + offset / uViewSize, surfel.depth));
}

void main() {
    Surfel surfel = unpackSurfel(fetch(uSurface, vUv));
    bool reflects = maxOf(fetch(uSpecular, vUv).rgb) > 0.0;
    if (!reflects) surfel.depth = 1.0;  // The sky's would overflow.
    vec3 position = positionAt(vUv, surfel.depth);
    vec3 toViewer = FANS_OUT != 0 ? fanOut(surfel) : towardViewer(position);

    Cast first = castRay(position, surfel, toViewer, true);
    oOrigin = vec4(first.ray.origin, first.ray.spread);
    oDirection = vec4(first.ray.direction, first.ray.roughness);
    oThroughput = reflects ? vec4(vec3(first.weight), first.state) : vec4(0.0);
}
