#include "core/reflections/mirror/planes.hpp"

#include <algorithm>

#include "core/scene/focus.hpp"
#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

constexpr size_t mostPlanes = 256;
constexpr float sameDirection = 0.9998F;  // The cosine of about one degree.

struct Face {
    std::array<vec3, 3> corners;
    vec3 normal;
    float area;
    float scatter;
    bool solid;
    bool water = false;
};

void appendFlatFaces(const PlaneSearch& search, const Object& object, std::vector<Face>& faces) {
    const Material& material = search.scene.materials[object.material];
    const MaterialSummary& summary = search.materials[object.material];
    const bool glossy = summary.minRoughness <= search.maxRoughness;
    if (material.unlit || !object.mirror.value_or(glossy)) return;

    const bool bumpy = summary.bumpy && search.followsNormalMaps;
    // Nine tenths of a GGX lobe lie within six alphas.
    const float lobe = summary.features.rough ? 6 * summary.maxRoughness * summary.maxRoughness : 0;
    const bool solid = isSolid(search.scene, object);
    const std::vector<vec3> normals = worldNormals(object);
    const WorldMesh mesh(object);
    for (const uvec3 triangle : mesh.triangles) {
        const float area = length(areaVector(mesh.corners(triangle)));
        if (!(area > 0)) continue;
        const vec3 normal = areaVector(mesh.corners(triangle)) / area;
        const auto isFlatAt = [&](unsigned vertex) { return dot(normals[vertex], normal) > sameDirection; };
        const bool flat = isFlatAt(triangle.x) && isFlatAt(triangle.y) && isFlatAt(triangle.z);
        if (!flat && !object.mirror) continue;
        faces.push_back({mesh.corners(triangle), normal, area, bumpy || !flat ? pi : lobe, solid,
                         material.boundsVolume() && normal.y > sameDirection});
        if (material.doubleSided)
            faces.push_back({mesh.corners(triangle), -normal, area, bumpy || !flat ? pi : lobe, solid});
    }
}

bool holds(const MirrorPlane& plane, const Face& face, float tolerance) {
    const auto onPlane = [&](vec3 corner) {
        const float rounding = 5e-7F * dot(abs(plane.equation), abs(vec4(corner, 1)));
        return std::abs(dot(plane.equation, vec4(corner, 1))) < tolerance + rounding;
    };
    return dot(vec3(plane.equation), face.normal) > sameDirection && std::ranges::all_of(face.corners, onPlane);
}

std::vector<MirrorPlane> groupIntoPlanes(std::vector<Face> faces, float sceneSize) {
    // Each plane takes its equation from its largest face, whose normal is the most exact.
    std::ranges::stable_sort(faces, std::greater{}, &Face::area);

    const float tolerance = planeTolerance(sceneSize) / 2;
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
        plane->scatter = std::max(plane->scatter, face.scatter);
        plane->solid = plane->solid && face.solid;
        plane->water = plane->water || face.water;
    }
    // Facets of curved surfaces are not worth a view each.
    const float leastArea = 2e-5F * sceneSize * sceneSize;
    std::erase_if(planes, [&](const MirrorPlane& plane) { return plane.area < leastArea; });
    return planes;
}

/// It judges the mesh at rest, so that the answer is the same at any time.
bool mayHavePlanes(const PlaneSearch& search, Object object) {
    const bool deforms = object.mesh.deformation() != nullptr;
    object.mesh = object.mesh.atRest();
    object.transform = mat4(1);
    std::vector<Face> faces;
    appendFlatFaces(search, object, faces);
    // Small triangles of a smooth character are flat by chance. A plane has to show in a scene ten times its size to
    // be worth skinning it on the processor in each frame.
    if (deforms && !object.mirror) return !groupIntoPlanes(std::move(faces), 10 * bounds(object).diagonal()).empty();
    return !faces.empty();
}

}  // namespace

bool isSolid(const Scene& scene, const Object& object) {
    const Material& material = scene.materials[object.material];
    return !object.dynamic && material.alphaMode == AlphaMode::opaque && !material.blended();
}

float planeTolerance(float sceneSize) { return 1e-4F * sceneSize; }

PlaneSearch::PlaneSearch(const Scene& searched, const std::vector<MaterialSummary>& summaries, const Settings& settings,
                         float size)
    : scene(searched),
      materials(summaries),
      maxRoughness(settings.number("mirror.max_roughness")),
      followsNormalMaps(settings.is("reflections.normals", "mapped")),
      sceneSize(size) {
    for (size_t i = 0; i < scene.objects.size(); ++i) {
        if (scene.objects[i].dynamic && mayHavePlanes(*this, scene.objects[i])) movingReflectors.push_back(i);
    }
}

std::vector<MirrorPlane> findPlanes(const PlaneSearch& search, bool dynamic) {
    std::vector<Face> faces;
    if (dynamic) {
        for (const size_t i : search.movingReflectors) appendFlatFaces(search, search.scene.objects[i], faces);
    } else {
        for (const Object& object : search.scene.objects) {
            if (!object.dynamic) appendFlatFaces(search, object, faces);
        }
    }
    return groupIntoPlanes(std::move(faces), search.sceneSize);
}

std::vector<MirrorPlane> findPlanes(const Scene& scene, const Settings& settings) {
    const std::vector<MaterialSummary> materials = summarizeMaterials(scene);
    const PlaneSearch search{scene, materials, settings, focusBounds(scene).diagonal()};
    std::vector<MirrorPlane> planes = findPlanes(search, false);
    std::ranges::copy(findPlanes(search, true), std::back_inserter(planes));
    return planes;
}

}  // namespace rl
