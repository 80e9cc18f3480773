// Draws leaves from the trees of core/light/sampling/quadtree.hpp. Node n has the children 4n + 1 to 4n + 4.

#include "sampling/directions.glsl"
#include "tracing/traverse.glsl"

int firstNodeOfLevel(int level) { return ((1 << (2 * level)) - 1) / 3; }

float quadrantOf(vec4 weights, int child) {
    return child < 2 ? (child == 0 ? weights.x : weights.y) : (child == 2 ? weights.z : weights.w);
}

float shareOfChild(vec4 weights, int child) { return quadrantOf(weights, child) / max(dot(weights, vec4(1.0)), 1e-30); }

// Steps to a child in proportion to its weight, and returns the chance of that. Nearby random points lead to nearby
// places, so evenly spread points stay so (Clarberg et al. 2005).
float descend(vec4 weights, inout int node, inout vec2 place, inout vec2 random) {
    vec2 columns = weights.xy + weights.zw;
    bool left = drawLot(columns.x / max(columns.x + columns.y, 1e-30), random.x);
    vec2 column = left ? weights.xz : weights.yw;
    bool top = drawLot(column.x / max(column.x + column.y, 1e-30), random.y);
    int child = (left ? 0 : 1) + (top ? 0 : 2);
    node = 4 * node + 1 + child;
    place = 2.0 * place + vec2(!left, !top);
    return shareOfChild(weights, child);
}

float leafWeight(usamplerBuffer tree, int root, int levels, int leaf) {
    return quadrantOf(floatsAt(tree, root + firstNodeOfLevel(levels - 1) + (leaf >> 2)), leaf & 3);
}
