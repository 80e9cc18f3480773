// Blends a denoised reflection with the frames before.

#include "common/gbuffer.glsl"
#include "common/view.glsl"

const float HISTORY_WEIGHT = 0.85;

uniform sampler2D uSurface, uReach, uSignal, uHistory;
uniform mat4 uWorldToHistory;

in vec2 vUv;

layout(location = 0) out vec4 oSignal;

void main() {
    vec4 surface = fetch(uSurface, vUv);
    vec4 now = fetch(uSignal, vUv);
    oSignal = now;
    if (surface.z <= SMOOTH_ROUGHNESS || surface.w == NO_DEPTH) return;

    // A sharp reflection moves as its image behind the surface does, and a rough one more as the surface does.
    float reach = fetch(uReach, vUv).r;
    float rayLength = reach * pixelWidthAt(surface.w) / max(1.0 - reach * uPixelWidth.y, 0.05);
    vec4 before = uWorldToHistory * vec4(positionAt(vUv, surface.w + rayLength * (1.0 - surface.z)), 1.0);
    vec2 uv = before.xy / before.w;
    vec4 history = textureLod(uHistory, uv, 0.0);
    if (before.w <= 0.0 || uv != clamp(uv, 0.0, 1.0) || history.a < 0.99) return;

    // History that the neighbourhood no longer supports belongs to something that has moved.
    vec3 least = now.rgb, most = now.rgb;
    for (int i = 0; i < 8; ++i) {
        float turn = float(i) * PI / 4.0;
        vec2 pixels = vec2(cos(turn), sin(turn)) * (1.0 + float(1 + i % 2) * 12.0 * surface.z);
        vec4 near = fetch(uSignal, vUv + pixels / uViewSize);
        least = near.a > 0.0 ? min(least, near.rgb) : least;
        most = near.a > 0.0 ? max(most, near.rgb) : most;
    }
    oSignal.rgb = mix(now.rgb, clamp(history.rgb, least, most), HISTORY_WEIGHT);
}
