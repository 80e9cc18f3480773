// The random numbers of one step of a batch of paths; see PathTracer::setRandomNumbers.

#include "common/random.glsl"

uniform uint uPathIndex, uPathCount, uPathSeed;
uniform vec2 uFirstPixel;

// `pixel` is where the path began in its batch. Each `purpose`, from 0 to 3, gives other numbers.
vec2 randomPair(vec2 pixel, uint purpose) {
    // The runs of neighbouring pixels leave no gaps in the sequence, even if their length is not a power of two.
    uvec2 place = uvec2(pixel + uFirstPixel);
    return blueSobol(place & ~255u, mortonCode(place & 255u) * uPathCount + uPathIndex, 0u, uPathSeed + purpose);
}
