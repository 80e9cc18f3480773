// What reflections/user/interface.glsl needs of the renderer's library, in plain types. Only names that start with rl
// are seen past the end of this file; see core/reflections/user/user_program.cpp.

#include "common/radiance.glsl"
#include "common/random.glsl"
#include "common/work.glsl"
#include "reflections/answer.glsl"
#include "reflections/screen/slabs.glsl"

bool rlShadePixel();
bool shadePixel() { return rlShadePixel(); }

vec2 rlPixelUv() { return pixelUv; }
vec3 rlPositionAt(vec2 uv, float depth) { return positionAt(uv, depth); }
vec3 rlTowardViewer(vec3 position) { return towardViewer(position); }
float rlPixelWidthAt(float depth) { return pixelWidthAt(depth); }
bool rlIsOrthographic() { return isOrthographic(); }

float rlDepthAt(sampler2D surfaces, vec2 uv) { return surfaceDepthAt(surfaces, uv); }

vec4 rlNormalAndRoughnessAt(sampler2D surfaces, vec2 uv) {
    Surfel surfel = surfelAt(surfaces, uv);
    return vec4(surfel.normal, surfel.roughness);
}

vec2 rlDepthRangeAt(vec2 uv, int level) {
    float cellsPerPixel = 1.0 / min(float(1 << clamp(level, 0, 16)), LARGEST_CELL);
    vec2 slab = slabAt(floor(clamp(uv * uViewSize, vec2(0.0), uViewSize - 0.5) * cellsPerPixel), cellsPerPixel);
    return slab.x < slab.y ? vec2(NO_DEPTH) : vec2(depthFromNearness(slab.x), depthFromNearness(slab.y));
}

bool rlHasRay(vec2 uv) { return unpackState(fetch(uThroughput, uv)) == WANTS_TRACE; }

void rlRayAt(vec2 uv, out vec3 origin, out vec3 direction) {
    Ray ray = rayAt(uv);
    origin = ray.origin;
    direction = ray.direction;
}

vec2 rlNoise(int frame, int index) { return blueSobol(uvec2(pixelCenter), 0u, 0u, hash(uSeed + hash(uint(frame))) + uint(index)); }

void rlCountStep() { countSteps(1); }
void rlCountRay() { countRay(); }

// One NaN would spread through every later filter.
vec4 rlWithoutNans(vec4 value) { return mix(value, vec4(0.0), isnan(value)); }

void rlWriteTexel(vec4 value) { outputs[0] = rlWithoutNans(value); }

bool rlWriteAnswer(vec4 radianceAndConfidence, vec4 specularAndDistance, vec4 normalAndRoughness) {
    vec4 light = rlWithoutNans(radianceAndConfidence), hit = clamp(rlWithoutNans(specularAndDistance), 0.0, 1e18);
    vec4 surface = rlWithoutNans(normalAndRoughness);
    answerWithHit(limitRadiance(light.rgb), min(hit.rgb, 1.0), Surfel(surface.xyz, surface.w, hit.w), saturate(light.a));
    return light.a > 0.0;
}
