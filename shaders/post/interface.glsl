// What every effect, built in or a user's, may call; see docs/post-processing.md. Users' files share this name space,
// so it includes nothing, and any further name must start with rl.

uniform sampler2D rlColor, rlSmoothColor, rlSpreadColor, rlSurface;
uniform mat4 rlCameraToWorld;
uniform vec2 rlHalfExtent;  // Tangents of the half angles; scene units if orthographic.
uniform bool rlOrthographic;

in vec2 vUv;

layout(location = 0) out vec4 rlColorOut;
layout(location = 1) out vec4 rlSurfaceOut;

vec4 rlSurfaceAt(vec2 uv) { return textureLod(rlSurface, uv, 0.0); }

vec3 effect(vec2 uv);

const float SKY_DEPTH = 1e30;

vec2 pictureSize() { return vec2(textureSize(rlColor, 0)); }
vec3 colorAt(vec2 uv) { return textureLod(rlColor, uv, 0.0).rgb; }
vec3 smoothColorAt(vec2 uv) { return textureLod(rlSmoothColor, uv, 0.0).rgb; }
float depthAt(vec2 uv) { return rlSurfaceAt(uv).w; }
vec3 normalAt(vec2 uv) { return rlSurfaceAt(uv).xyz; }
bool isSky(float depth) { return depth >= SKY_DEPTH; }

mat4 cameraToWorld() { return rlCameraToWorld; }
bool isOrthographic() { return rlOrthographic; }
float pixelWidthAt(float depth) { return 2.0 * rlHalfExtent.y / pictureSize().y * (rlOrthographic ? 1.0 : depth); }

vec3 positionAt(vec2 uv, float depth) {
    vec2 sideways = vec2(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y) * rlHalfExtent * (rlOrthographic ? 1.0 : depth);
    return (rlCameraToWorld * vec4(sideways, -depth, 1.0)).xyz;
}

// One NaN would spread through every later blur. The ceiling leaves room for a square.
vec4 rlTidy(vec3 color) { return vec4(clamp(mix(color, vec3(0.0), isnan(color)), 0.0, 1e18), 1.0); }

vec4 rlTexel(float value) { return vec4(value, 0.0, 0.0, 1.0); }
vec4 rlTexel(vec2 value) { return vec4(value, 0.0, 1.0); }
vec4 rlTexel(vec3 value) { return vec4(value, 1.0); }
vec4 rlTexel(vec4 value) { return value; }
