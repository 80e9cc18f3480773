// The random numbers of one step of a batch of paths; see PathTracer::setRandomNumbers.

#include "common/random.glsl"

uniform uint uPathIndex, uPathIndexBits, uPathSeed;
uniform vec2 uFirstPixel;

// `pixel` is where the path began in its batch. Each `purpose`, from 0 to 3, gives other numbers.
vec2 randomPair(vec2 pixel, uint purpose) {
    return blueSobol(uvec2(pixel + uFirstPixel), uPathIndex, uPathIndexBits, uPathSeed + purpose);
}
