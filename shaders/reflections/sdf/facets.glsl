// See SparseField::Facet in core/reflections/sdf/sparse_field.hpp. Side s of facet or patch i has the number 2 i + s.

uniform usamplerBuffer uFacets, uPatches;

const int SIDES_PER_ROW = 2048;

ivec2 texelOfSide(int side) { return ivec2(side % SIDES_PER_ROW, side / SIDES_PER_ROW); }
int sideOfTexel(vec2 pixel) { return int(pixel.y) * SIDES_PER_ROW + int(pixel.x); }

// The flags, the patch, and each side's triangle.
uvec4 facetOf(int side) { return texelFetch(uFacets, side & ~1); }

bool sideShows(uint flags, int side) { return (flags & (0x10000u << (side & 1))) != 0u; }
bool isTriangleBack(uint flags, int side) { return (flags & (0x40000u << (side & 1))) != 0u; }
