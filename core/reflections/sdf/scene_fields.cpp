#include "core/reflections/sdf/scene_fields.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "core/light/tracing/triangle_trees.hpp"
#include "core/scene/focus.hpp"
#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

void appendFieldTriangles(const Scene& scene, const Object& object, unsigned firstNumber,
                          std::vector<FieldTriangle>& triangles) {
    const Material& material = scene.materials[object.material];
    const WorldMesh mesh(object);
    for (const uvec3 triangle : mesh.triangles)
        triangles.push_back({mesh.corners(triangle), firstNumber++, material.doubleSided, material.blended()});
}

Box boundsOfTriangles(std::span<const FieldTriangle> triangles) {
    Box bounds;
    for (const FieldTriangle& triangle : triangles) {
        for (const vec3 corner : triangle.corners) bounds.add(corner);
    }
    return bounds;
}

/// With voxels of the width at which the triangles in `bounds` take about `voxelBudget` of them.
SparseField::Extent extentFor(std::span<const FieldTriangle> triangles, const Box& bounds, float voxelBudget) {
    if (triangles.empty()) return {};
    double area = 0;
    for (const FieldTriangle& triangle : triangles) {
        if (std::ranges::all_of(triangle.corners, [&](vec3 corner) { return bounds.contains(corner); })) {
            area += length(areaVector(triangle.corners));
            continue;
        }
        const std::vector<vec3> fan = clipToBox(triangle.corners, bounds);
        for (size_t i = 2; i < fan.size(); ++i) area += length(areaVector({fan[0], fan[i - 1], fan[i]}));
    }
    // Where there is little surface in much space, the grid of bricks is what must be kept small.
    const float finest = std::max(bounds.diagonal() / (10 * std::cbrt(voxelBudget)), 1e-12F);
    return {bounds, std::max(static_cast<float>(std::sqrt(area / voxelBudget)), finest)};
}

mat4 mirrorIf(bool mirrored) { return scale(mat4(1), vec3(mirrored ? -1 : 1, 1, 1)); }

/// In the object's own space, but mirrored as its numbered triangles are.
SparseField fieldOfMover(const Scene& scene, Object object, bool mirrored, unsigned firstNumber, float voxelBudget,
                         const FieldCounts& first) {
    object.transform = mirrorIf(mirrored);
    std::vector<FieldTriangle> triangles;
    appendFieldTriangles(scene, object, firstNumber, triangles);
    SparseField field(triangles, extentFor(triangles, boundsOfTriangles(triangles), voxelBudget), first);
    field.toVoxels *= object.transform;
    return field;
}

unsigned roundUpToRows(unsigned count) { return (count / SceneFields::perRow + 1) * SceneFields::perRow; }

}  // namespace

SceneFields::Layout::Layout(const GpuScene& gpuScene, int voxelBudget)
    : firstTriangles(TriangleTrees::firstTriangles(gpuScene.source())) {
    const Scene& scene = gpuScene.source();
    const auto budget = static_cast<float>(voxelBudget);
    std::vector<FieldTriangle> triangles;
    std::vector<size_t> movers;
    for (size_t i = 0; i < scene.objects.size(); ++i) {
        if (scene.objects[i].dynamic) {
            movers.push_back(i);
        } else {
            appendFieldTriangles(scene, scene.objects[i], firstTriangles[i], triangles);
        }
    }
    const Box whole = boundsOfTriangles(triangles);
    add({triangles, extentFor(triangles, scene.focus ? scene.focus->bounds : whole, budget), counts}, {}, false);
    if (scene.focus) {
        SparseField::Extent far = extentFor(triangles, whole, budget / 4);
        far.hole = scene.focus->bounds;
        add({triangles, far, counts}, {}, false);
    }
    counts.facets = roundUpToRows(counts.facets);
    counts.patches = roundUpToRows(counts.patches);
    staticCounts = counts;

    // Their light is found again in each frame, so they share a small part of the budget.
    voxelsPerMover = std::max(budget / 16 / static_cast<float>(std::max<size_t>(movers.size(), 4)), 256.0F);
    for (const size_t i : movers) {
        Object object = scene.objects[i];
        const bool deforms = object.mesh.deformation() != nullptr;
        const bool mirrored = isMirrored(object);
        object.mesh = object.mesh.atRest();
        add(fieldOfMover(scene, object, mirrored, firstTriangles[i], voxelsPerMover, counts),
            {.object = i, .mirrored = mirrored}, deforms);
    }
}

void SceneFields::Layout::add(SparseField field, Slot slot, bool deforms) {
    // The spare room holds a field of a few voxels, whatever its shape.
    constexpr FieldCounts spare{512, 128, 384, 384};
    slot.first = counts;
    slot.room = deforms ? field.counts() + field.counts() + spare : field.counts();
    counts = counts + slot.room;
    slots.push_back(slot);
    fields.push_back(std::move(field));
}

SceneFields::SceneFields(const GpuScene& gpuScene, int voxelBudget)
    : scene_(gpuScene.source()),
      layout_(gpuScene, voxelBudget),
      placements_(layout_.slots.size()),
      bricks_(layout_.counts.bricks),
      voxels_(layout_.counts.voxels),
      facets_(roundUpToRows(layout_.counts.facets)),
      patches_(roundUpToRows(layout_.counts.patches)) {
    for (size_t i = 0; i < layout_.slots.size(); ++i) upload(layout_.fields[i], layout_.slots[i]);
    layout_.fields = {};
    place();
}

void SceneFields::upload(const SparseField& field, Slot& slot) {
    slot.toVoxels = field.toVoxels;
    slot.size = field.size;
    bricks_.buffer.write(slot.first.bricks, field.bricks);
    voxels_.buffer.write(slot.first.voxels, field.voxels);
    facets_.buffer.write(slot.first.facets, field.facets);
    patches_.buffer.write(slot.first.patches, field.patches);
}

void SceneFields::update() {
    for (Slot& slot : layout_.slots) {
        if (!slot.object || scene_.objects[*slot.object].mesh.deformation() == nullptr) continue;
        // A pose that outgrows its room gets coarser voxels.
        for (auto budget = static_cast<int>(layout_.voxelsPerMover); budget > 0; budget /= 2) {
            const SparseField field =
                fieldOfMover(scene_, scene_.objects[*slot.object], slot.mirrored, layout_.firstTriangles[*slot.object],
                             static_cast<float>(budget), slot.first);
            if (!field.counts().fitsIn(slot.room)) continue;
            upload(field, slot);
            break;
        }
    }
    place();
}

void SceneFields::place() {
    std::vector<Placement> placements;
    placements.reserve(layout_.slots.size());
    for (const Slot& slot : layout_.slots) {
        const mat4 toWorld = slot.object ? scene_.objects[*slot.object].transform : mat4(1);
        const bool flat = !std::isnormal(determinant(toWorld));
        placements.push_back({transpose(flat ? mat4(1) : slot.toVoxels * inverse(toWorld)),
                              flat ? glm::ivec3(0) : slot.size, slot.first.bricks});
    }
    placements_.buffer.write(0, placements);
}

void SceneFields::bind(gl::Program& program) const {
    program.set("uFields", placements_.texels)
        .set("uFieldCount", static_cast<int>(layout_.slots.size()))
        .set("uBricks", bricks_.texels)
        .set("uVoxels", voxels_.texels);
    bindFacets(program);
}

void SceneFields::bindFacets(gl::Program& program) const {
    program.set("uFacets", facets_.texels).set("uPatches", patches_.texels);
}

}  // namespace rl
