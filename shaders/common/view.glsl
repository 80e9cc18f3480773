// The view being drawn; see core/render/view.hpp. Depth is distance along its axis, in scene units.

#include "common/math.glsl"

uniform mat4 uWorldToClip;
uniform mat4 uWorldToScreen;
uniform mat3 uUvToOrigin;
uniform mat3 uUvToRay;
uniform vec4 uViewer;  // The eye (w = 1), or the direction toward it (w = 0) if orthographic.
uniform vec4 uDepthPlane;
uniform vec4 uClipPlane;
uniform float uNear;
uniform vec2 uViewSize;
uniform vec4 uCrop;  // The least and the most pixel coordinates that are drawn.
uniform vec2 uPixelWidth;

bool isOrthographic() { return uViewer.w == 0.0; }
vec3 viewRay(vec2 uv) { return uUvToRay * vec3(uv, 1.0); }
vec3 positionAt(vec2 uv, float depth) { return uUvToOrigin * vec3(uv, 1.0) + depth * viewRay(uv); }
vec3 towardViewer(vec3 position) { return unit(uViewer.xyz - position * uViewer.w); }
float depthOf(vec3 position) { return dot(uDepthPlane, vec4(position, 1.0)); }

// In scene units.
float pixelWidthAt(float depth) { return uPixelWidth.x + uPixelWidth.y * depth; }

// Grows toward the viewer and, unlike depth, is linear along a line on the screen.
float nearnessOf(float depth) { return isOrthographic() ? -depth : 1.0 / depth; }
float depthFromNearness(float nearness) { return isOrthographic() ? -nearness : 1.0 / max(nearness, 1.0 / HUGE); }

// Texture coordinates and nearness.
vec3 toScreen(vec3 position) {
    vec4 screen = uWorldToScreen * vec4(position, 1.0);
    return screen.xyz / screen.w;
}
