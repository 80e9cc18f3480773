// Finds the nearest facet along a ray; see core/reflections/sdf/sparse_field.hpp.

#include "common/ray.glsl"
#include "common/work.glsl"
#include "reflections/sdf/facets.glsl"

uniform usamplerBuffer uFields, uBricks, uVoxels;
uniform int uFieldCount;

struct Crossing {
    float t;
    int side;  // Negative for none.
    int patchSide;
    vec3 normal;  // World space. Its length is the number of voxels in a scene unit.
};

// A ray in a field's voxel units. Its parameter is still the distance in the world.
struct FieldWalk {
    mat3x4 toVoxels;
    ivec4 grid;  // The size in bricks, and the first brick.
    vec3 origin;
    vec3 direction;
    float t;
    float end;
    float exit;  // From the voxel that the ray is in at `t`.
    ivec3 voxel;
};

FieldWalk enterField(int field, Ray ray, float after, float before) {
    FieldWalk walk;
    for (int row = 0; row < 3; ++row) walk.toVoxels[row] = uintBitsToFloat(texelFetch(uFields, 4 * field + row));
    walk.grid = ivec4(texelFetch(uFields, 4 * field + 3));
    walk.origin = vec4(ray.origin, 1.0) * walk.toVoxels;
    walk.direction = vec4(ray.direction, 0.0) * walk.toVoxels;
    vec3 low = -walk.origin * reciprocal(walk.direction);
    vec3 high = (vec3(4 * walk.grid.xyz) - walk.origin) * reciprocal(walk.direction);
    walk.t = walk.exit = max(maxOf(min(low, high)), after);
    walk.end = min(minOf(max(low, high)), before);
    // llvmpipe also runs the pixels that have no ray. One whose texel holds NaN would use up its neighbours' steps.
    if (!all(lessThan(abs(walk.origin), vec3(HUGE)))) walk.end = 0.0;
    walk.voxel = ivec3(-1);
    return walk;
}

// Skips empty space, as far at a time as the bricks' distances allow. Returns the index of the voxel that it stops in,
// or -1 at the end.
int walkToSurface(inout FieldWalk walk) {
    vec3 perUnit = reciprocal(walk.direction), forward = step(0.0, perUnit);
    vec3 nudged = walk.origin + (forward - 0.5) * 2e-3;  // A point on a voxel's side counts for the next voxel.
    float shortest = 1e-3 * minOf(abs(perUnit));
    uvec4 brick = uvec4(0u);
    int bit = 0;
    bool occupied = false;
    while (walk.exit < walk.end && !occupied) {
        countSteps(1);
        walk.t = walk.exit;
        walk.voxel = clamp(ivec3(nudged + walk.t * walk.direction), ivec3(0), 4 * walk.grid.xyz - 1);
        ivec3 cell = walk.voxel >> 2, within = walk.voxel & 3;
        brick = texelFetch(uBricks, walk.grid.w + (cell.z * walk.grid.y + cell.y) * walk.grid.x + cell.x);
        bit = within.x + 4 * within.y + 16 * within.z;
        uint word = bit < 32 ? brick.x : brick.y;
        occupied = (word & (1u << (bit & 31))) != 0u;
        int size = brick.w > 0u ? 4 : (word & (0x330033u << (bit & 10))) == 0u ? 2 : 1;
        float reach = 4.0 * max(float(brick.w) - 1.0, 0.0);
        vec3 farCorner = vec3(walk.voxel & -size) - reach + forward * (float(size) + 2.0 * reach);
        walk.exit = max(minOf((farCorner - walk.origin) * perUnit), walk.t * 1.000001 + shortest);
        REPEAT_IF(walk.exit < walk.end && !occupied);
    }
    uint below = (1u << (bit & 31)) - 1u;
    int rank = bit < 32 ? bitCount(brick.x & below) : bitCount(brick.x) + bitCount(brick.y & below);
    return occupied ? int(brick.z) + rank : -1;
}

// Tests a voxel's three facets at once. `heights` is how far the ray was over each plane as it left the voxel before,
// or 0 if that was no neighbour in the same layer.
void crossFacets(FieldWalk walk, uvec4 voxel, float after, inout vec3 heights, inout Crossing nearest) {
    vec3 slopeU = vec3(voxel.xyz & 1023u) / 511.0 - 1.0, slopeV = vec3((voxel.xyz >> 10) & 1023u) / 511.0 - 1.0;
    ivec3 present = ivec3(voxel.xyz >> 31);
    vec3 start = walk.origin - (vec3(walk.voxel) + 0.5);
    vec3 height = start - slopeU * start.yzx - slopeV * start.zxy - (vec3((voxel.xyz >> 20) & 2047u) / 512.0 - 2.0);
    vec3 rate = walk.direction - slopeU * walk.direction.yzx - slopeV * walk.direction.zxy;
    vec3 planeAt = -height * reciprocal(rate);
    float overlap = 0.2 / length(walk.direction);
    int facet = int(voxel.w);
    for (int axis = 0; axis < 3; ++axis) {
        // Neighbouring planes do not quite meet, so a ray may also change sides as it steps from one to the next.
        bool steps = heights[axis] * (height[axis] + walk.t * rate[axis]) < 0.0;
        bool crosses = steps || (planeAt[axis] > max(walk.t - overlap, after) && planeAt[axis] < walk.exit + overlap);
        float t = steps ? walk.t : planeAt[axis];
        int side = 2 * facet + ((steps ? heights[axis] > 0.0 : rate[axis] < 0.0) ? 0 : 1);
        facet += present[axis];
        if (present[axis] == 0 || !crosses || t >= nearest.t) continue;

        uvec2 record = facetOf(side).xy;
        ivec3 cell = clamp(ivec3(4.0 * (start + t * walk.direction) + 2.0), 0, 3);
        bool inOutline = (record.x & (1u << (cell[(axis + 1) % 3] + 4 * cell[(axis + 2) % 3]))) != 0u;
        // A ray that starts on a curved surface may start a little under its facets.
        bool leaves = abs(height[axis]) < (isTriangleBack(record.x, side) ? 0.5 : 0.02);
        if (!inOutline || !sideShows(record.x, side) || leaves) continue;
        vec3 normal = walk.toVoxels[axis].xyz - slopeU[axis] * walk.toVoxels[(axis + 1) % 3].xyz -
                      slopeV[axis] * walk.toVoxels[(axis + 2) % 3].xyz;
        nearest = Crossing(t, side, 2 * int(record.y) + (side & 1), (side & 1) == 0 ? normal : -normal);
    }
    heights = vec3(present) * (height + walk.exit * rate);
}

Crossing nearestCrossing(Ray ray, float after) {
    Crossing nearest = Crossing(HUGE, -1, 0, vec3(0.0, 1.0, 0.0));
    for (int field = 0; field < uFieldCount; ++field) {
        FieldWalk walk = enterField(field, ray, after, nearest.t);
        vec3 heights = vec3(0.0);
        while (walk.exit < min(walk.end, nearest.t)) {
            ivec3 former = walk.voxel;
            float formerExit = walk.exit;
            int voxel = walkToSurface(walk);
            heights *= walk.t == formerExit ? vec3(equal(walk.voxel, former)) : vec3(0.0);
            crossFacets(walk, voxel < 0 ? uvec4(0u) : texelFetch(uVoxels, max(voxel, 0)), after, heights, nearest);
            REPEAT_IF(walk.exit < min(walk.end, nearest.t));
        }
        REPEAT_IF(field + 1 < uFieldCount);
    }
    return nearest;
}
