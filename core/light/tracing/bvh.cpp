#include "core/light/tracing/bvh.hpp"

#include <memory>
#include <new>

#include "core/base/parallel.hpp"
#include "core/scene/embree.hpp"

namespace rl {
namespace {

unsigned copiesFor(size_t triangles) { return triangles <= 400'000 ? 8 : 1; }

struct BuildNode {
    Box box;
    std::array<BuildNode*, 2> children{};
    unsigned triangle = 0;
};

Box boxOf(const auto& bounds) {
    return {{bounds.lower_x, bounds.lower_y, bounds.lower_z}, {bounds.upper_x, bounds.upper_y, bounds.upper_z}};
}

BuildNode* newNode(RTCThreadLocalAllocator allocator) {
    return new (rtcThreadLocalAlloc(allocator, sizeof(BuildNode), alignof(BuildNode))) BuildNode;
}

/// The nodes live as long as `memory`.
const BuildNode& buildBySah(RTCBVH memory, const std::vector<Box>& boxes) {
    std::vector<RTCBuildPrimitive> primitives;
    primitives.reserve(boxes.size());
    for (const auto& [min, max] : boxes) {
        primitives.push_back({min.x, min.y, min.z, 0, max.x, max.y, max.z, static_cast<unsigned>(primitives.size())});
    }
    RTCBuildArguments arguments = rtcDefaultBuildArguments();
    arguments.bvh = memory;
    arguments.maxDepth = 128;
    arguments.maxLeafSize = 1;
    arguments.primitives = primitives.data();
    arguments.primitiveCount = arguments.primitiveArrayCapacity = primitives.size();
    arguments.createNode = [](RTCThreadLocalAllocator allocator, unsigned, void*) -> void* {
        return newNode(allocator);
    };
    arguments.setNodeChildren = [](void* node, void** children, unsigned, void*) {
        static_cast<BuildNode*>(node)->children = {static_cast<BuildNode*>(children[0]),
                                                   static_cast<BuildNode*>(children[1])};
    };
    arguments.setNodeBounds = [](void* node, const RTCBounds** bounds, unsigned count, void*) {
        for (unsigned i = 0; i < count; ++i) static_cast<BuildNode*>(node)->box.add(boxOf(*bounds[i]));
    };
    arguments.createLeaf = [](RTCThreadLocalAllocator allocator, const RTCBuildPrimitive* primitive, size_t,
                              void*) -> void* {
        BuildNode* leaf = newNode(allocator);
        *leaf = {.box = boxOf(*primitive), .triangle = primitive->primID};
        return leaf;
    };
    const void* root = rtcBuildBVH(&arguments);
    if (root == nullptr) throw std::bad_alloc();
    return *static_cast<const BuildNode*>(root);
}

struct Flattener {
    const Box& grid;
    unsigned firstTriangle;
    unsigned octant;  ///< A set bit means that rays run toward the negative end of that axis.
    glm::uvec4* next;

    void append(const BuildNode& node) {
        constexpr float gridSteps = Bvh::gridSteps;
        glm::uvec4* const texel = next++;
        // The spare step on each side covers rounding in the shader.
        const uvec3 low(glm::max(floor((node.box.min - grid.min) / grid.size() * gridSteps) - 1.0F, 0.0F));
        const uvec3 high(glm::min(ceil((node.box.max - grid.min) / grid.size() * gridSteps) + 1.0F, gridSteps));
        *texel = {low | (high << 16U), Bvh::leafBit | (firstTriangle + node.triangle)};
        if (node.children[0] == nullptr) return;

        const vec3 apart = node.children[1]->box.center() - node.children[0]->box.center();
        const float alongRays = dot(apart, mix(vec3(1), vec3(-1), glm::bvec3(octant & 1U, octant & 2U, octant & 4U)));
        append(*node.children[alongRays >= 0 ? 0 : 1]);
        append(*node.children[alongRays >= 0 ? 1 : 0]);
        texel->w = static_cast<unsigned>(next - texel);
    }
};

}  // namespace

size_t Bvh::nodeCount(size_t triangles) { return triangles == 0 ? 0 : copiesFor(triangles) * (2 * triangles - 1); }

Box Bvh::gridAround(const Box& bounds) {
    const float margin = 1e-3F * bounds.diagonal() + 1e-12F;  // Gives a flat scene's grid a height.
    return {bounds.min - margin, bounds.max + margin};
}

Bvh Bvh::build(const std::vector<Box>& triangleBounds, unsigned firstTriangle) {
    if (triangleBounds.empty()) return {.grid = {vec3(0), vec3(1)}};
    static const std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device(rtcNewDevice(nullptr), rtcReleaseDevice);
    const std::unique_ptr<RTCBVHTy, void (*)(RTCBVH)> memory(rtcNewBVH(device.get()), rtcReleaseBVH);
    const BuildNode& root = buildBySah(memory.get(), triangleBounds);

    Bvh bvh{.nodes = std::vector<glm::uvec4>(nodeCount(triangleBounds.size())),
            .nodesPerCopy = static_cast<unsigned>(2 * triangleBounds.size() - 1),
            .grid = gridAround(root.box)};
    parallelFor(copiesFor(triangleBounds.size()), [&](unsigned octant) {
        Flattener{bvh.grid, firstTriangle, octant, &bvh.nodes[size_t{octant} * bvh.nodesPerCopy]}.append(root);
    });
    return bvh;
}

}  // namespace rl
