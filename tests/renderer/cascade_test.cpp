#include "core/scene/ray_caster.hpp"
#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

const vec3 sunlight = normalize(vec3(0.5F, -0.7F, 0.3F));

/// Small posts near the origin of a wide field.
Set fieldOfPosts() {
    Set set;
    set.addFloor(matte(white), 60);
    for (const float x : {-1.5F, -0.5F, 0.5F}) set.add(boxMesh({0.2F, 1, 0.2F}), at(x, 0.5F, 0), matte(black));
    set.lights = {{.type = LightType::directional, .intensity = vec3(pi / -sunlight.y), .direction = sunlight}};
    return set;
}

Overrides withCascades(const std::string& count) { return {{"shadows.cascades", count}, {"shadows.tile_size", "256"}}; }

/// The share of the floor in front of the posts that is lit where a ray says shadow, or the reverse.
double disagreementWithRays(const Set& set, const Shot& shot) {
    const RayCaster caster(set);
    int wrong = 0;
    int shadowed = 0;
    for (int i = 0; i < 160; ++i) {
        for (int j = 0; j < 40; ++j) {
            const vec3 point(-1.8F + 0.02F * static_cast<float>(i), 1e-3F, 0.13F + 0.02F * static_cast<float>(j));
            const bool blocked = caster.cast(point, -sunlight).has_value();
            shadowed += blocked ? 1 : 0;
            wrong += blocked != (shot.at(point).r < 0.5F) ? 1 : 0;
        }
    }
    return static_cast<double>(wrong) / shadowed;
}

}  // namespace

TEST(Cascades, MatchShadowRaysWhereOneTileCannot) {
    const Set set = fieldOfPosts();
    const Camera camera = lookingAt({0, 0, 0.3F}, {0, 3, 1.5F}, 1);
    const auto shotWith = [&](const std::string& count) {
        Overrides overrides = withCascades(count);
        overrides.emplace_back("size", "400x300");
        return shoot(set, camera, {"none"}, overrides);
    };
    const Shot fine = shotWith("4");
    EXPECT_LT(disagreementWithRays(set, fine), 0.1);
    EXPECT_GT(disagreementWithRays(set, shotWith("1")), 2 * disagreementWithRays(set, fine));
    EXPECT_THAT(fine.at({-0.42F, 0, 0.14F}), isColor(black, 0.1)) << "the shadow starts at the post's foot";
    EXPECT_THAT(fine.around({0, 0, 1.2F}, 25), isColor(white, 0.002)) << "no acne";
}

TEST(Cascades, KeepStillAsTheCameraMoves) {
    // An orthographic camera that slides along its own axis sees the same picture, while the cascades follow it.
    const auto shotFrom = [](float away) {
        Camera camera = lookingAt({0, 0, 0}, away * vec3(0, 0.8F, 0.6F));
        camera.orthoHeight = 2;
        return shoot(fieldOfPosts(), camera, {"none"}, withCascades("3")).image;
    };
    for (const float away : {3.013F, 3.3F}) EXPECT_LT(meanDifference(shotFrom(3), shotFrom(away)), 1e-4) << away;
}

TEST(Cascades, CoverWhatOnlyAReflectionShows) {
    Set set = fieldOfPosts();
    set.add(boxMesh(vec3(6)), at(-4, 3, 20), matte(black));  // Far behind the camera.
    set.add(quadMesh(vec2(3)), at(3, 1.6F, 0), metal(0));
    const Camera camera = lookingAt({3, 1, 0}, {3, 2, 4});
    for (const std::string method : {"mirror", "raytraced"}) {
        const Shot shot = shoot(set, camera, {method}, withCascades("4"));
        EXPECT_THAT(shot.at({1, 0, -22}), isColor(black)) << method;
        EXPECT_THAT(shot.at({7, 0, -22}), isColor(white)) << method;
    }
}

}  // namespace rl::studio
