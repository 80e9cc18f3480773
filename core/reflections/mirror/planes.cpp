#include "core/reflections/mirror/planes.hpp"

#include <algorithm>

namespace rl {
namespace {

constexpr size_t mostPlanes = 256;
constexpr float sameDirection = 0.9998F;  // The cosine of about one degree.

struct Face {
    std::array<vec3, 3> corners;
    vec3 normal;
    float area;
    bool scatters;
};

void appendFlatFaces(const Stage& stage, const Object& object, std::vector<Face>& faces) {
    const Material& material = stage.scene().materials[object.material];
    const Materials::Entry& entry = stage.materials()[object.material];
    const bool glossy = entry.minRoughness <= stage.settings().number("mirror.max_roughness");
    if (material.unlit || !object.mirror.value_or(glossy)) return;

    const bool bumpy = material.texture(Slot::normal).image && stage.settings().is("reflections.normals", "mapped");
    const bool scatters = entry.features.rough || bumpy;
    const WorldMesh mesh(object);
    for (const uvec3 triangle : mesh.triangles) {
        const float area = length(mesh.areaVector(triangle));
        if (!(area > 0)) continue;
        const vec3 normal = mesh.areaVector(triangle) / area;
        const auto isFlatAt = [&](unsigned vertex) { return dot(mesh.normals[vertex], normal) > sameDirection; };
        const bool flat = isFlatAt(triangle.x) && isFlatAt(triangle.y) && isFlatAt(triangle.z);
        if (!flat && !object.mirror) continue;
        faces.push_back({mesh.corners(triangle), normal, area, scatters || !flat});
        if (material.doubleSided) faces.push_back({mesh.corners(triangle), -normal, area, scatters || !flat});
    }
}

bool holds(const MirrorPlane& plane, const Face& face, float tolerance) {
    const auto onPlane = [&](vec3 corner) { return std::abs(dot(plane.equation, vec4(corner, 1))) < tolerance; };
    return dot(vec3(plane.equation), face.normal) > sameDirection && std::ranges::all_of(face.corners, onPlane);
}

}  // namespace

float planeTolerance(const Stage& stage) { return 1e-4F * stage.size(); }

std::vector<MirrorPlane> findPlanes(const Stage& stage, bool dynamic) {
    std::vector<Face> faces;
    for (const Object& object : stage.scene().objects) {
        if (object.dynamic == dynamic) appendFlatFaces(stage, object, faces);
    }
    // The largest faces found the planes, since their normals are the most exact.
    std::ranges::stable_sort(faces, std::greater{}, &Face::area);

    const float tolerance = planeTolerance(stage) / 2;
    std::vector<MirrorPlane> planes;
    for (const Face& face : faces) {
        auto plane =
            std::ranges::find_if(planes, [&](const MirrorPlane& known) { return holds(known, face, tolerance); });
        if (plane == planes.end()) {
            if (planes.size() == mostPlanes) continue;
            plane = planes.insert(plane, {.equation = {face.normal, -dot(face.normal, face.corners[0])}});
        }
        for (const vec3 corner : face.corners) plane->bounds.add(corner);
        plane->area += face.area;
        plane->scatters |= face.scatters;
    }
    // Facets of curved surfaces are not worth a view each.
    const float leastArea = 2e-5F * stage.size() * stage.size();
    std::erase_if(planes, [&](const MirrorPlane& plane) { return plane.area < leastArea; });
    return planes;
}

}  // namespace rl
