// Lines one pixel wide, where depth jumps or the normal turns.

uniform float jump;  // Pixel widths.
uniform float angle;
uniform vec3 color;
uniform float opacity;

out float edges;

// How far behind `center` a depth lies: in pixel widths close by, and linear across any plane's picture.
float recession(float depth, float center) {
    if (isOrthographic()) return (depth - center) / pixelWidthAt(center);
    return (1.0 - center / depth) / pixelWidthAt(1.0);
}

// Along a plane, a crease or a curve, the slope between two pixels lies between the slopes on either side. What lies
// outside them is a jump: positive if the next pixel is the farther one.
float jumpToward(vec2 uv, vec2 offset, float center) {
    float before = -recession(depthAt(uv - offset), center);
    float across = recession(depthAt(uv + offset), center);
    float after = recession(depthAt(uv + 2.0 * offset), center) - across;
    float slack = 0.05 * min(abs(before), abs(after));  // Vertices snap to a grid, which shifts steep triangles.
    return across - clamp(across, min(before, after) - slack, max(before, after) + slack);
}

// A jump marks its nearer pixel, and a crease the one to its left or above it.
bool edgeToward(vec2 uv, vec2 offset, bool withCreases) {
    if (isSky(depthAt(uv + offset))) return true;
    float found = jumpToward(uv, offset, depthAt(uv));
    if (abs(found) > jump) return found > 0.0;
    return withCreases && dot(normalAt(uv), normalAt(uv + offset)) < cos(radians(angle));
}

vec3 effect(vec2 uv) {
    if (isSky(depthAt(uv))) return colorAt(uv);
    vec2 right = vec2(1.0, 0.0) / pictureSize(), down = vec2(0.0, 1.0) / pictureSize();
    edges = float(edgeToward(uv, right, true) || edgeToward(uv, down, true) || edgeToward(uv, -right, false) ||
                  edgeToward(uv, -down, false));
    return mix(colorAt(uv), color, edges * opacity);
}
