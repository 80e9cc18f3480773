#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>
#include <random>

#include "core/base/error.hpp"
#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

Mesh triangleSoup(unsigned count, float reach, unsigned seed) {
    std::mt19937 engine(seed);
    const auto random = [&] { return static_cast<float>(engine()) / 2147483648.0F - 1; };
    const auto inCube = [&] { return vec3{random(), random(), random()}; };
    Mesh mesh;
    for (unsigned i = 0; i < count; ++i) {
        const vec3 center = inCube();
        for (int corner = 0; corner < 3; ++corner) mesh.positions.push_back(center + reach * inCube());
        mesh.triangles.emplace_back(3 * i, 3 * i + 1, 3 * i + 2);
    }
    mesh.normals.assign(mesh.positions.size(), vec3(0, 1, 0));
    return mesh;
}

/// The distance to the nearest triangle of any object but the first, or 0.
float bruteForce(const Scene& scene, vec3 origin, vec3 direction) {
    double nearest = infinity;
    for (const Object& object : std::span(scene.objects).subspan(1)) {
        for (const uvec3 triangle : object.mesh->triangles) {
            const auto corner = [&](int i) {
                return glm::dvec3(transformPoint(object.transform, object.mesh->positions[triangle[i]]));
            };
            const bool front = dot(cross(corner(1) - corner(0), corner(2) - corner(0)), glm::dvec3(direction)) < 0;
            glm::dvec2 barycentric;
            double t = 0;
            if ((front || scene.materials[object.material].doubleSided) &&
                glm::intersectRayTriangle(glm::dvec3(origin), glm::dvec3(direction), corner(0), corner(1), corner(2),
                                          barycentric, t) &&
                t > 0) {
                nearest = std::min(nearest, t);
            }
        }
    }
    return nearest < infinity ? static_cast<float>(nearest) : 0;
}

/// Compares every `stride`th ray that a mirror at z = 0 casts back past the camera.
void expectBruteForceHits(const Scene& scene, int stride) {
    const vec3 eye(0, 0, 1);
    const Camera camera = lookingAt(vec3(0), eye, 0.6F);
    const ImageF found = inspectShot(scene, camera, {"raytraced"}, {.aovs = {"hit-distance"}},
                                     {{"size", "48x48"}, {"reflections.rays", "1"}})
                             .aovs.at("hit-distance")
                             .values;
    int hits = 0;
    int wrong = 0;
    for (int i = 0; i < 48 * 48; i += stride) {
        const ivec2 pixel(i % 48, i / 48);
        const vec3 onMirror(((vec2(pixel) + 0.5F) / 24.0F - 1.0F) * vec2(1, -1) * std::tan(0.3F), 0);
        const float expected = bruteForce(scene, onMirror, normalize(onMirror - eye) * vec3(1, 1, -1));
        hits += expected > 0 ? 1 : 0;
        wrong += std::abs(*found.pixel(pixel.x, pixel.y) - expected) > 0.003F ? 1 : 0;
    }
    EXPECT_GT(hits, 48 * 48 / stride / 4);
    EXPECT_LE(wrong, hits / 500);  // A ray may graze an edge.
}

Set mirrorWall() {
    Set set;
    set.add(quadMesh(vec2(2)), mat4(1), metal(0));
    return set;
}

}  // namespace

TEST(Raytraced, TheBvhFindsTheHitsOfBruteForce) {
    Set set = mirrorWall();
    set.add(triangleSoup(500, 0.15F, 1), at(0, 0, 3), unlit(red));
    set.add(triangleSoup(300, 0.15F, 2), at(0.3F, 0, 3) * glm::scale(mat4(1), {-1, 1, 1}),
            {.doubleSided = true, .unlit = true});
    set.add(triangleSoup(200, 0.15F, 3), at(0, 0.2F, 3), unlit(red)).dynamic = true;
    expectBruteForceHits(set, 1);
}

TEST(Raytraced, AHeavySceneIsNotCutShort) {
    Set set = mirrorWall();
    set.add(triangleSoup(420'000, 0.006F, 4), at(0, 0, 3), unlit(red));
    expectBruteForceHits(set, 101);
}

TEST(Raytraced, ARayThatTheDriverCutsShortIsAnErrorOrRight) {
    // Every ray enters all 60,000 boxes, and misses all that they hold, before it reaches the red wall.
    Mesh slivers;
    for (unsigned i = 0; i < 60'000; ++i) {
        const float z = 2 + 1e-5F * static_cast<float>(i);
        slivers.positions.insert(slivers.positions.end(), {{-9, -4, z}, {4, 9, z}, {4.01F, 9, z}});
        slivers.triangles.emplace_back(3 * i, 3 * i + 1, 3 * i + 2);
    }
    slivers.normals.assign(slivers.positions.size(), vec3(0, 0, 1));
    Set set = mirrorWall();
    set.add(slivers, mat4(1), unlit(blue));
    set.add(quadMesh(vec2(9)), at(0, 0, 4) * turned(180, {0, 1, 0}), unlit(red));
    try {
        EXPECT_EQ(shoot(set, lookingAt(vec3(0), {0, 0, 1}), {"raytraced"}, {{"size", "4x4"}, {"reflections.rays", "1"}})
                      .count(red),
                  16);
    } catch (const DeviceError& error) {
        EXPECT_THAT(error.what(), testing::HasSubstr("stopped a ray"));
    }
}

TEST(Raytraced, ADoubleSidedBallDoesNotHitItself) {
    Material grey = metal(0);
    grey.baseColor = vec4(0.5F, 0.5F, 0.5F, 1);
    grey.doubleSided = true;
    Set set(white);
    set.add(sphereMesh(1, 16), mat4(1), grey);
    const Shot shot = shoot(set, lookingAt(vec3(0), {0, 0, 2.5F}, 0.4F), {"raytraced"});
    EXPECT_THAT(shot.image.values, testing::Each(testing::FloatNear(0.5F, 0.01F)));
}

TEST(Raytraced, FollowsWhatMoves) {
    Set set = mirrorWall();
    set.add(sphereMesh(0.5F), at(3, 0, 3), unlit(red)).dynamic = true;
    Renderer renderer(sharedDevice(), set);
    renderer.configure({"raytraced"}, testSettings({{"reflections.rays", "1"}}));
    const Camera camera = lookingAt(vec3(0), {0, 0, 1});
    EXPECT_THAT(shoot(renderer, camera).at(vec3(0)), isColor(black));
    set.objects.back().transform = at(0, 0, 3);
    renderer.pose(set);
    EXPECT_THAT(shoot(renderer, camera).at(vec3(0)), isColor(red));
}

}  // namespace rl::studio
