// Contrast-adaptive sharpening, after Lottes (AMD FidelityFX, 2019): the less room a pixel's neighbourhood leaves to
// black and white, the less it is sharpened. So hard edges do not ring, and light brighter than 1 is left alone.

uniform float strength;

vec3 effect(vec2 uv) {
    vec2 right = vec2(1.0, 0.0) / pictureSize(), down = vec2(0.0, 1.0) / pictureSize();
    vec3 center = colorAt(uv);
    vec3 west = colorAt(uv - right), east = colorAt(uv + right), north = colorAt(uv - down), south = colorAt(uv + down);
    vec3 least = min(center, min(min(west, east), min(north, south)));
    vec3 most = max(center, max(max(west, east), max(north, south)));

    vec3 room = max(min(least, 1.0 - most), 0.0) / max(most, 1e-9);
    vec3 weight = 0.2 * strength * sqrt(room);
    vec3 sharpened = (center - weight * (west + east + north + south)) / (1.0 - 4.0 * weight);
    return min(sharpened, max(center, 1.0));
}
