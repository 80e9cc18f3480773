// Depth of field. Each pixel spreads its light evenly over a thin lens's circle of confusion, and gathers from the
// circles that reach it. Nearer ones lie over it; farther ones show only through its own blur.

uniform float focus;
uniform float blur;  // Per cent of the picture's height.
uniform int taps;

const float PIXEL_RADIUS = 0.5642;  // Of a disc with one pixel's area.
const float GOLDEN_ANGLE = 2.39996323;
const float WIDEST = 2.0;  // In multiples of the blur at infinity.

// In multiples of the blur at infinity, and negative in front of the focus.
float confusionAt(vec2 uv, float sharpDepth) { return max(1.0 - sharpDepth / max(depthAt(uv), 1e-30), -WIDEST); }

vec3 effect(vec2 uv) {
    float sharpDepth = focus > 0.0 ? focus : depthAt(vec2(0.5));
    float pixels = 0.01 * blur * pictureSize().y;
    float spacing = (WIDEST * pixels - PIXEL_RADIUS) / float(taps);
    if (spacing <= 0.0) return colorAt(uv);

    float own = pixels * confusionAt(uv, sharpDepth);
    float ownRadius = max(abs(own), PIXEL_RADIUS);
    // Weighted colour, and the weight.
    vec4 front = vec4(0.0), rest = vec4(colorAt(uv), 1.0) * pow(PIXEL_RADIUS / ownRadius, 2.0);
    // Even steps in radius crowd the taps toward the centre, where small circles need them.
    vec2 direction = vec2(1.0, 0.0);
    for (int i = 0; i < taps; ++i) {
        float ring = PIXEL_RADIUS + (float(i) + 0.5) * spacing;
        direction = mat2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE), -sin(GOLDEN_ANGLE), cos(GOLDEN_ANGLE)) * direction;
        vec2 tap = uv + ring * direction / pictureSize();
        float confusion = pixels * confusionAt(tap, sharpDepth);
        float inFront = clamp(own - confusion, 0.0, 1.0);
        float radius = mix(ownRadius, max(abs(confusion), PIXEL_RADIUS), inFront);
        float reach = clamp((radius - ring) / spacing + 0.5, 0.0, 1.0);
        vec4 light = vec4(colorAt(tap), 1.0) * reach * 2.0 * ring * spacing / (radius * radius);
        front += inFront * light;
        rest += (1.0 - inFront) * light;
    }
    front /= max(front.a, 1.0);
    return front.rgb + (1.0 - front.a) * rest.rgb / rest.a;
}
