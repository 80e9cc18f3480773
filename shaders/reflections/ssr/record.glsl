// What the trace tells the resolve: where the ray stopped (xy), the share of its steps that it used (z) and why (w).

#include "reflections/ray.glsl"

const float NOT_TRACED = -1.0, HIT_FRONT = 0.0, HIT_BACK = 1.0, LEFT_SCREEN = 2.0, HIDDEN = 3.0, OUT_OF_STEPS = 4.0,
            TOO_FAR = 5.0;

uniform sampler2D uFrontSurface, uBackSurface;
uniform vec2 uRaysSize;  // The view that is traced is larger, if it has a guard band.
uniform float uMaxDistance;

// Whether one ray serves 2x2 pixels here. A lobe this rough is already several pixels wide.
bool sharesRay(vec2 uv) { return SHARED_RAYS != 0 && (FULL_RAYS == 0 || surfelAt(uRaySurface, uv).roughness > 0.151); }

// The pixel whose ray a shared record holds.
vec2 sharedRayUv(vec2 record) { return (2.0 * record + 0.5) / uRaysSize; }
