// An inked drawing in a few flat tones. Run it after tonemap, and after edges, whose buffer it reads.

uniform int tones = 4;
uniform vec3 ink = vec3(0.02, 0.02, 0.06);
uniform vec3 paper = vec3(0.95, 0.9, 0.78);

uniform sampler2D edges;

vec3 effect(vec2 uv) {
    float lightness = sqrt(dot(colorAt(uv), vec3(0.2126, 0.7152, 0.0722)));
    float tone = max(ceil(lightness * float(tones)), 1.0) / float(tones);
    return mix(ink, paper, tone * tone * (1.0 - texture(edges, uv).r));
}
