#include "core/scene/staging/staging.hpp"

#include "core/scene/shapes.hpp"
#include "core/scene/staging/auto_lights.hpp"
#include "core/scene/staging/studio.hpp"
#include "tests/support/vector_matchers.hpp"

namespace rl {
namespace {

/// Scenes of boxes, at any scale and far from the origin.
class Staged : public testing::TestWithParam<float> {
protected:
    Staged() {
        graph_.materials.emplace_back();
        graph_.add({.parent = 0, .translation = GetParam() * offset, .scale = vec3(GetParam())});
    }

    void add(Mesh mesh, vec3 center, size_t material = 0) {
        graph_.parts.push_back({{.material = material},
                                graph_.add({.parent = frame, .translation = center}),
                                std::make_shared<RestMesh>(RestMesh{std::move(mesh)})});
    }

    /// 6 by 3 by 6, with its floor at 0 and a crate in it.
    void addRoom(bool frontWall, bool roof) {
        add(boxMesh({6.4F, 0.2F, 6.4F}), {0, -0.1F, 0});
        for (const float x : {-3.1F, 3.1F}) add(boxMesh({0.2F, 3, 6.4F}), {x, 1.5F, 0});
        add(boxMesh({6, 3, 0.2F}), {0, 1.5F, -3.1F});
        if (frontWall) add(boxMesh({6, 3, 0.2F}), {0, 1.5F, 3.1F});
        if (roof) add(boxMesh({6.4F, 0.2F, 6.4F}), {0, 3.1F, 0});
        add(boxMesh(vec3(1)), {1, 0.5F, -1});
    }

    Scene staged(const Staging& staging = {}) {
        graph_.finish();
        notes_ = stage(graph_, staging).notes;
        return graph_.at(0);
    }

    static vec3 local(vec3 world) { return world / GetParam() - offset; }
    static float brightness(const Scene& scene) {
        return typicalIrradiance(Survey(scene), scene.cameras[0], scene.lights) / pi;
    }

    static constexpr size_t frame = 1;
    static constexpr vec3 offset{40, -7, 25};
    static constexpr Box inside{{-3, 0, -3}, {3, 3, 3}};
    SceneGraph graph_;
    std::vector<std::string> notes_;
};

INSTANTIATE_TEST_SUITE_P(Scales, Staged, testing::Values(0.001F, 1000.0F));

}  // namespace

TEST_P(Staged, AClosedRoomIsSeenAndLitFromInside) {
    addRoom(true, true);
    const Scene scene = staged();
    EXPECT_TRUE(inside.contains(local(scene.cameras[0].transform[3])));
    ASSERT_FALSE(scene.lights.empty());
    for (const Light& light : scene.lights) EXPECT_TRUE(inside.contains(local(light.position)));
    EXPECT_THAT(brightness(scene), testing::AllOf(testing::Gt(0.3), testing::Lt(1.5)));
}

TEST_P(Staged, EmittersCountAsLightsIfTheyAreBrightEnough) {
    addRoom(true, true);
    graph_.materials.push_back({.emissive = vec3(10)});
    add(sphereMesh(0.4F), {-1, 2, 0}, 1);
    EXPECT_THAT(staged({.lightBounces = true}).lights, testing::IsEmpty());
    graph_.materials.back().emissive = vec3(0.1F);
    const Scene dim = staged({.lightBounces = true});
    EXPECT_THAT(dim.lights, testing::Not(testing::IsEmpty()));
    EXPECT_EQ(dim.environment.intensity, 1);
}

TEST_P(Staged, AnOpenBoxIsSeenThroughItsOpeningAndLitByItsPanel) {
    addRoom(false, true);
    graph_.materials.push_back({.emissive = vec3(10)});
    add(planeMesh(vec2(1)), {-1, 2.98F, 0}, 1);
    const Scene scene = staged();
    EXPECT_GT(local(scene.cameras[0].transform[3]).z, 3);
    EXPECT_THAT(scene.cameras[0].transform[2], isAt(0, 0, 1));
    ASSERT_EQ(scene.lights.size(), 1);
    EXPECT_THAT(local(scene.lights[0].position), isAt(-1, 2.95F, 0, 0.02F));
    EXPECT_THAT(scene.lights[0].direction, isAt(0, -1, 0));
}

TEST_P(Staged, ARooflessRoomIsSeenFromAboveInSunlight) {
    addRoom(true, false);
    const Scene scene = staged();
    EXPECT_GT(local(scene.cameras[0].transform[3]).y, 3);
    EXPECT_EQ(scene.lights.at(0).type, LightType::directional);
}

TEST_P(Staged, AShelterInASquareIsOutdoors) {
    addRoom(false, true);
    add(boxMesh({6.4F, 0.2F, 12}), {0, -0.1F, 9.2F});
    EXPECT_EQ(staged().lights.at(0).type, LightType::directional);
}

TEST_P(Staged, ADoubleSidedSolidIsNoRoom) {
    graph_.materials[0].doubleSided = true;
    add(boxMesh({6, 3, 6}), {0, 1.5F, 0});
    const Scene scene = staged();
    const Camera& camera = scene.cameras[0];
    float widest = 0;
    for (const vec3 corner : bounds(scene).corners()) {
        const vec3 seen = transformPoint(inverse(camera.transform), corner);
        ASSERT_LT(seen.z, 0);
        widest = std::max({widest, std::abs(seen.y / seen.z), std::abs(seen.x / seen.z) / composedAspect});
    }
    EXPECT_NEAR(widest / std::tan(camera.yfov / 2), 0.88, 0.02);
}

TEST_P(Staged, ARoomsOwnFloorIsPolishedAndNothingElse) {
    addRoom(true, true);
    const Scene scene = staged({.floorRoughness = 0.1F});
    size_t triangles = 0;
    size_t polished = 0;
    for (const Object& object : scene.objects) {
        triangles += object.mesh->triangles.size();
        if (scene.materials[object.material].roughness != 0.1F) continue;
        polished += object.mesh->triangles.size();
        EXPECT_THAT(local(bounds(object).min), isAt(-3.2F, 0, -3.2F, 1e-3F));
        EXPECT_THAT(local(bounds(object).max), isAt(3.2F, 0, 3.2F, 1e-3F));
    }
    EXPECT_EQ(polished, 2);
    EXPECT_EQ(triangles, 7 * 12);
}

TEST_P(Staged, AnObjectGetsAFloorAndACameraThatShowsIt) {
    add(boxMesh(vec3(1)), {0, 2.5F, 0});
    graph_.cameras.push_back(
        {{.name = "sky"}, graph_.add({.parent = frame, .translation = {0, 4, 4}, .target = vec3(0, 9, 0)})});
    const Scene scene = staged({.floorRoughness = 0.0F});
    EXPECT_THAT(local(bounds(scene.objects.at(1)).center()), isAt(0, 1.999F, 0, 5e-4F));
    EXPECT_EQ(scene.cameras.at(1).name, "auto");
    EXPECT_EQ(notes_.size(), 1);
}

TEST_P(Staged, UnderAnEnvironmentMapTheFloorFadesOutWithoutAGap) {
    add(boxMesh(vec3(1)), {0, 0.5F, 0});
    graph_.environment.map = std::make_shared<ImageF>(studioEnvironment());
    const Scene scene = staged({.floorRoughness = 0.0F});
    const Mesh& rim = *scene.objects.at(2).mesh;
    const float solidRadius = bounds(scene.objects.at(1)).size().x / 2;
    EXPECT_TRUE(scene.materials[scene.objects[2].material].blended());
    EXPECT_LT(length(rim.positions.front()), solidRadius);
    EXPECT_EQ(rim.colors.back().a, 0);
    for (size_t i = 0; i < rim.positions.size(); ++i)
        EXPECT_TRUE(length(rim.positions[i]) > solidRadius || rim.colors[i].a == 1);
    for (const uvec3 triangle : rim.triangles) EXPECT_GT(areaVector(rim, triangle, mat4(1)).y, 0);
}

TEST_P(Staged, AFallingObjectStaysAboveItsFloor) {
    add(boxMesh(vec3(1)), {0, 0, 0});
    graph_.channels.push_back({graph_.parts[0].node, Channel::Property::translation, {{0, 1}, {0, 5, 0, 0, 0.5F, 0}}});
    EXPECT_THAT(local(bounds(staged({.floorRoughness = 0.0F}).objects.at(1)).center()), isAt(0, 0, 0, 0.01F));
}

TEST_P(Staged, UnlitAndMetalSurfacesGetNoLight) {
    graph_.materials = {{.unlit = true}, {.metallic = 1}};
    add(boxMesh(vec3(1)), {0, 0, 0}, 0);
    add(boxMesh(vec3(1)), {2, 0, 0}, 1);
    EXPECT_TRUE(staged().lights.empty());
}

TEST_P(Staged, DaylightInLuxIsBroughtToExposureZero) {
    add(boxMesh(vec3(1)), {0, 0, 0});
    const Light sun{.type = LightType::directional, .intensity = vec3(1e5F), .direction = normalize(vec3(-1))};
    graph_.lights.push_back({sun, 0, LightUnits::photometric});
    EXPECT_EQ(staged({.autoLights = false}).lights[0].intensity, sun.intensity);
    EXPECT_NEAR(brightness(staged()), 0.8, 0.01);
    EXPECT_EQ(notes_.size(), 1);
}

}  // namespace rl
