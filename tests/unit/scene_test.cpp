#include <glm/gtc/matrix_transform.hpp>

#include "core/scene/ray_caster.hpp"
#include "core/scene/scene_graph.hpp"
#include "core/scene/shapes.hpp"
#include "tests/support/vector_matchers.hpp"

namespace rl {
namespace {

Scene sceneOfOne(Mesh mesh, const mat4& transform = mat4(1)) {
    return {.materials = {{}}, .objects = {{.mesh = std::make_shared<Mesh>(std::move(mesh)), .transform = transform}}};
}

/// By the divergence theorem, so it is right only for a closed mesh that faces outward.
float volumeOf(const Mesh& mesh) {
    float sum = 0;
    for (const uvec3 triangle : mesh.triangles) sum += dot(mesh.positions[triangle.x], areaVector(mesh, triangle)) / 3;
    return sum;
}

}  // namespace

TEST(Shapes, EncloseTheirVolumes) {
    EXPECT_NEAR(volumeOf(boxMesh({1, 2, 3})), 6, 1e-4);
    EXPECT_NEAR(volumeOf(sphereMesh(1, 128)), 4 * pi / 3, 0.01);
    EXPECT_NEAR(volumeOf(cylinderMesh(1, 2, 128)), 2 * pi, 0.01);
    EXPECT_NEAR(volumeOf(torusMesh(2, 0.5F, 128)), pi * pi, 0.03);
}

TEST(Shapes, HaveTheTangentsThatTheirCoordinatesImply) {
    for (const Mesh& shape :
         {boxMesh(vec3(1)), planeMesh(vec2(1)), quadMesh(vec2(1)), sphereMesh(1), torusMesh(2, 1)}) {
        RestMesh derived{shape};
        generateTangents(derived, 0);
        for (size_t t = 0; t < shape.triangles.size(); ++t) {
            const vec4 given = shape.tangents[shape.triangles[t].x];
            const vec4 found = derived.mesh.tangents[derived.mesh.triangles[t].x];
            ASSERT_GT(dot(vec3(given), vec3(found)), 0.98F);
            ASSERT_EQ(given.w, found.w);
        }
    }
}

TEST(Tangents, SplitAtAMirroredSeam) {
    RestMesh roof{{.positions = {{-1, 0, 0}, {0, 0, 0}, {0, 1, 0}, {1, 0, 0}},
                   .normals = std::vector(4, vec3(0, 0, 1)),
                   .uvs = {{{{0, 1}, {1, 1}, {1, 0}, {0, 1}}}},
                   .triangles = {{0, 1, 2}, {1, 3, 2}}}};
    generateTangents(roof, 0);
    EXPECT_EQ(roof.mesh.tangents[roof.mesh.triangles[0].y], vec4(1, 0, 0, 1));
    EXPECT_EQ(roof.mesh.tangents[roof.mesh.triangles[1].x], vec4(-1, 0, 0, -1));
}

TEST(Normals, AreSmoothBelowTheCreaseAngleOnly) {
    RestMesh can{{.positions = cylinderMesh(1, 2, 32).positions, .triangles = cylinderMesh(1, 2, 32).triangles}};
    weldVertices(can);
    completeNormals(can, glm::radians(30.0F));
    for (size_t v = 0; v < can.mesh.positions.size(); ++v) {
        const vec3 position = can.mesh.positions[v];
        const bool onCap = std::abs(can.mesh.normals[v].y) > 0.5F;
        ASSERT_THAT(can.mesh.normals[v], IsWithin(0.04F, position * (onCap ? vec3(0, 1, 0) : vec3(1, 0, 1))));
    }
}

TEST(RayCaster, FindsTheFrontOfAMirroredObject) {
    const RayCaster caster(sceneOfOne(boxMesh(vec3(2)), scale(mat4(1), vec3(-1, 1, 1))));
    const auto hit = caster.cast({0.2F, 0.1F, 5}, {0, 0, -1});
    ASSERT_TRUE(hit);
    EXPECT_FLOAT_EQ(hit->distance, 4);
    EXPECT_THAT(hit->normal, isAt(0, 0, 1));
    EXPECT_FALSE(caster.cast({0, 0, 5}, {0, 0, -1}, 3.9F));
}

TEST(ContentHash, FollowsContentButNotNames) {
    const std::string original = contentHash(sceneOfOne(boxMesh(vec3(1))));
    Scene scene = sceneOfOne(boxMesh(vec3(1)));
    scene.objects[0].name = "renamed";
    EXPECT_EQ(contentHash(scene), original);
    scene.materials[0].roughness += 0.01F;
    EXPECT_NE(contentHash(scene), original);
    EXPECT_NE(contentHash(sceneOfOne(boxMesh({1, 1, 1.01F}))), original);
}

TEST(Track, InterpolatesHoldsAndLoops) {
    Track track{.times = {1, 3}, .values = {10, 20}};
    EXPECT_EQ(track.sample(0)[0], 10);
    EXPECT_EQ(track.sample(1.5)[0], 12.5);
    EXPECT_EQ(track.sample(9)[0], 20);
    track.loops = true;
    EXPECT_EQ(track.sample(5)[0], 15);
    track.interpolation = Interpolation::step;
    EXPECT_EQ(track.sample(2.9)[0], 10);
}

TEST(Track, ReproducesACubicPolynomial) {
    const Track cube{.times = {0, 2}, .values = {0, 0, 0, 12, 8, 12}, .interpolation = Interpolation::cubic};
    EXPECT_NEAR(cube.sample(0.5)[0], 0.125, 1e-6);
    EXPECT_NEAR(cube.sample(1.5)[0], 3.375, 1e-6);
}

TEST(SceneGraph, MarksOnlyWhatMovesAsDynamic) {
    SceneGraph graph{.materials = {{}}};
    const auto box = std::make_shared<RestMesh>(RestMesh{boxMesh(vec3(1))});
    const size_t moving = graph.add({.parent = 0});
    const size_t still = graph.add({.parent = 0});
    graph.parts = {{{}, graph.add({.parent = moving}), box}, {{}, still, box}};
    graph.channels = {{moving, Channel::Property::translation, {{0, 2}, {0, 0, 0, 4, 0, 0}}},
                      {still, Channel::Property::translation, {{0, 5}, {0, 1, 0, 0, 1, 0}}}};
    graph.finish();
    const Scene scene = graph.at(1);
    EXPECT_TRUE(scene.objects[0].dynamic);
    EXPECT_FALSE(scene.objects[1].dynamic);
    EXPECT_THAT(scene.objects[0].transform[3], isAt(2, 0, 0));
    EXPECT_THAT(scene.objects[1].transform[3], isAt(0, 1, 0));
    EXPECT_EQ(graph.duration(), 2);
}

}  // namespace rl
