// Fog that thickens with distance. It also writes how thick it is, for later effects and for --aov fog.

uniform float visibility;                  // The distance that hides half of a surface. No default: it must be given.
uniform vec3 color = vec3(0.6, 0.65, 0.7);  // Linear.

out float fog;

vec3 effect(vec2 uv) {
    float depth = depthAt(uv);
    fog = isSky(depth) ? 1.0 : 1.0 - exp2(-distance(positionAt(uv, depth), positionAt(uv, 0.0)) / visibility);
    return mix(colorAt(uv), color, fog);
}
