// Low-discrepancy points.

// Chris Wellons' lowbias32.
uint hash(uint x) {
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

vec2 toUnitSquare(uvec2 bits) { return vec2(bits >> 8) * (1.0 / 16777216.0); }

// Point `index` of `count` that evenly fill the unit square.
vec2 hammersley(int index, int count) {
    return vec2(toUnitSquare(uvec2(bitfieldReverse(uint(index)))).x, (float(index) + 0.5) / float(count));
}

// Flips each bit by a hash of the bits below it: Owen scrambling, in reversed bit order (Burley 2020).
uint scramble(uint x, uint seed) {
    x ^= x * 0x3d20adeau;
    x = (x + seed) * ((seed >> 16) | 1u);
    x ^= x * 0x05526c56u;
    return x ^ (x * 0x53a22864u);
}

// Sobol's second dimension, in reversed bit order. Its matrix is Pascal's triangle modulo 2.
uint sobolSecond(uint x) {
    x ^= (x >> 1) & 0x55555555u;
    x ^= (x >> 2) & 0x33333333u;
    x ^= (x >> 4) & 0x0f0f0f0fu;
    x ^= (x >> 8) & 0x00ff00ffu;
    return x ^ (x >> 16);
}

uint mortonCode(uvec2 pixel) {
    pixel = (pixel | (pixel << 4)) & 0x0f0fu;
    pixel = (pixel | (pixel << 2)) & 0x3333u;
    pixel = (pixel | (pixel << 1)) & 0x5555u;
    return pixel.x | (pixel.y << 1);
}

// Point `index` of a pixel's 2^indexBits. Neighbouring pixels take neighbouring runs of one Sobol sequence, so
// that their errors cancel, as blue noise (Ahmed and Wonka 2020).
vec2 blueSobol(uvec2 pixel, uint index, uint indexBits, uint seed) {
    uvec2 tile = pixel >> 8;
    seed = hash(seed + (tile.x << 20) + (tile.y << 26));
    index |= mortonCode(pixel & 255u) << indexBits;
    index = bitfieldReverse(scramble(bitfieldReverse(index), seed));
    seed = hash(seed);
    return toUnitSquare(bitfieldReverse(uvec2(scramble(index, seed), scramble(sobolSecond(index), hash(seed)))));
}
