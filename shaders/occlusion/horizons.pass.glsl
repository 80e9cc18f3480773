// Ground-truth ambient occlusion (Jimenez et al. 2016): the horizons in two slices around the view ray, from 16
// depth samples. Each pixel of a 4x4 block takes other slices and steps, and the blur averages the block.

#include "common/pixel_pass.glsl"
#include "common/gbuffer.glsl"
#include "common/view.glsl"

const int SLICES = 2, STEPS = 4;

uniform sampler2D uSurface;
uniform float uRadius;

// The cosine of the angle from the viewer to the highest thing in reach. `reach` is in texture coordinates.
float horizon(vec3 position, vec3 toViewer, vec2 reach, float offset, float lowest) {
    for (int i = 0; i < STEPS; ++i) {
        vec2 uv = (floor((pixelUv + reach * (float(i) + offset) / float(STEPS)) * uViewSize) + 0.5) / uViewSize;
        vec3 apart = positionAt(uv, min(surfaceDepthAt(uSurface, uv), 1e15)) - position;
        float span = length(apart);
        bool counts = span < uRadius && span > 1e-3 * uRadius && uv == clamp(uv, 0.0, 1.0);
        if (counts) lowest = max(lowest, dot(apart, toViewer) / span);
    }
    return lowest;
}

// The cosine-weighted arc from the view ray to the angle `edge`, in a slice whose normal leans by `lean`.
float arc(float edge, float lean) { return 0.25 * (cos(lean) + 2.0 * edge * sin(lean) - cos(2.0 * edge - lean)); }

bool shadePixel() {
    Surfel surfel = surfelAt(uSurface, pixelUv);
    outputs[0] = vec4(1.0);
    if (surfel.depth == NO_DEPTH) return true;
    float pixel = pixelWidthAt(surfel.depth);
    vec3 position = positionAt(pixelUv, surfel.depth);
    vec3 toViewer = towardViewer(position);
    mat3 frame = frameAround(toViewer);
    ivec2 cell = ivec2(pixelCenter) & 3;
    int rank = 4 * cell.y + cell.x;

    float open = 0.0, unblocked = 0.0;
    for (int slice = 0; slice < SLICES; ++slice) {
        float turn = PI * (float(slice) + (float(rank) + 0.5) / 16.0) / float(SLICES);
        vec3 along = frame * vec3(cos(turn), sin(turn), 0.0);
        vec2 reach = (toScreen(position + along * 16.0 * pixel).xy - pixelUv) * uRadius / (16.0 * pixel);
        vec2 normal = vec2(dot(surfel.normal, along), max(dot(surfel.normal, toViewer), 1e-3));
        float lean = atan(normal.x, normal.y);
        // Lifted by half a pixel, so that the rounding of a sample to a pixel does not raise a flat floor's horizon.
        vec3 lifted = position + 0.5 * pixel * surfel.normal;
        float offset = (float((5 * rank + 8 * slice) & 15) + 0.5) / 16.0;
        float ahead = acos(clamp(horizon(lifted, toViewer, reach, offset, -sin(lean)), -1.0, 1.0));
        float behind = -acos(clamp(horizon(lifted, toViewer, -reach, 1.0 - offset, sin(lean)), -1.0, 1.0));
        open += length(normal) * (arc(ahead, lean) + arc(behind, lean));
        unblocked += length(normal) * (arc(lean + 0.5 * PI, lean) + arc(lean - 0.5 * PI, lean));
    }
    outputs[0] = vec4(saturate(open / unblocked));
    return true;
}
