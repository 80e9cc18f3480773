// What a step of the path tracer writes for each path; see core/light/paths/wave.hpp.

#define OUTPUT_COUNT (PUNCTUAL_SHADOWS != 0 ? 8 : 6)

#include "common/pixel_pass.glsl"
#include "paths/random.glsl"
#include "sampling/lights.glsl"
#include "surface/lighting.glsl"

const int ORIGIN = 0, DIRECTION = 1, THROUGHPUT = 2, FOUND = 3, LIGHT_DIRECTION = 4, LIGHT = 5, PUNCTUAL_DIRECTION = 6,
          PUNCTUAL = 7;

// The number of surfaces that have scattered a path, and the guide's row at the last, in one whole float.
float packHistory(int bounces, int guideRow) { return float(guideRow * 512 + bounces); }
int bouncesOf(float history) { return int(history) & 511; }
int guideRowOf(float history) { return int(history) >> 9; }
