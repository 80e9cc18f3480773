#include "core/scene/deformation.hpp"

#include "tests/renderer/gl_spy.hpp"

namespace rl::studio {
namespace {

/// A ball whose top follows joint 1 and whose bottom follows joint 0, with a morph target that widens it.
std::shared_ptr<const RestMesh> riggedBall(std::optional<float> derivedNormalsCrease = {}) {
    RestMesh ball{sphereMesh(0.5F, 12), {{}}, {{}, {}}};
    for (const vec3 position : ball.mesh.positions) {
        const float upper = glm::smoothstep(-0.3F, 0.3F, position.y);
        ball.targets[0].positions.emplace_back(position.x, 0, 0);
        ball.targets[0].normals.emplace_back(-position.x, 0, 0);
        ball.influences[0].push_back({0, 2 * (1 - upper)});  // Weights need not add up to 1.
        ball.influences[1].push_back({1, 2 * upper});
    }
    if (derivedNormalsCrease) {
        ball.mesh.normals.clear();
        completeNormals(ball, *derivedNormalsCrease);
    }
    return std::make_shared<RestMesh>(std::move(ball));
}

Deformation bent(const std::shared_ptr<const RestMesh>& rest, float amount, float mirror = 1) {
    const mat4 root = scale(at(amount, 0.7F, 0), vec3(mirror, 1, 1));
    return {rest, {0.6F * amount}, {root, root * at(0, 0.5F * amount, 0) * turned(40 * amount, {0, 0, 1})}};
}

Set onMirrorFloor(const Deformation& pose) {
    Set set;
    set.environment = {};
    set.addFloor(metal(0));
    set.materials.push_back(metal(0));
    set.objects.push_back({.mesh = SharedMesh(pose), .material = 1, .dynamic = true});
    return set;
}

const Camera bentBallCamera = lookingAt({0.7F, 0.2F, 0}, {0.5F, 1.2F, 4});

}  // namespace

TEST(Deformation, TheDeviceAndItsRefittedBvhGiveThePictureOfTheMeshThatTheProcessorDeformed) {
    for (const std::optional<float> crease : {std::optional<float>(), {0}, {1}}) {
        const auto ball = riggedBall(crease);
        const Overrides options{{"reflections.rays", "1"}};
        Renderer renderer(sharedDevice(), onMirrorFloor(bent(ball, 0)));
        renderer.configure({"raytraced"}, testSettings(options));
        const ImageF atRest = shoot(renderer, bentBallCamera).image;
        for (const float mirror : {1.0F, -1.0F}) {
            Set set = onMirrorFloor(bent(ball, 1, mirror));
            renderer.pose(set);
            const ImageF moved = shoot(renderer, bentBallCamera).image;
            set.objects.back().dynamic = false;
            const ImageF expected = shoot(set, bentBallCamera, {"raytraced"}, options).image;
            EXPECT_LT(meanDifference(moved, expected), 1e-4) << crease.value_or(-1) << ", " << mirror;
            EXPECT_GT(meanDifference(atRest, expected), 1e-2);
        }
    }
}

TEST(Deformation, TheDistanceFieldFollowsThePose) {
    const auto ball = riggedBall();
    const auto redBall = [&](float amount) {
        Set set = onMirrorFloor(bent(ball, amount));
        set.materials[1] = unlit(red);
        return set;
    };
    Renderer renderer(sharedDevice(), redBall(0));
    renderer.configure({"sdf"}, testSettings());
    renderer.pose(redBall(1));
    const ImageF expected = shoot(redBall(1), bentBallCamera, {"raytraced"}, {{"reflections.rays", "1"}}).image;
    EXPECT_LT(meanDifference(shoot(renderer, bentBallCamera).image, expected),
              0.15 * meanDifference(shoot(redBall(1), bentBallCamera, {"none"}).image, expected));
}

TEST(Deformation, AFrameSendsOnlyThePoseAndDeformsNothingOnTheProcessor) {
    const DrivenAsGpu driven;
    const auto ball = riggedBall();
    for (const Methods& chain : {Methods{"mirror", "ssr", "realtime-probe"}, {"raytraced"}}) {
        Renderer renderer(sharedDevice(), onMirrorFloor(bent(ball, 0)));
        renderer.configure(chain, testSettings({{"reflections.rays", "1"}}));
        renderer.render(bentBallCamera);

        const Set posed = onMirrorFloor(bent(ball, 1));
        GLsizeiptr sent = 0;
        const GlSpy<glad_glNamedBufferSubData> writes(
            [&](GLuint, GLintptr, GLsizeiptr size, const void*) { sent += size; });
        renderer.pose(posed);
        renderer.render(bentBallCamera);
        EXPECT_FALSE(posed.objects.back().mesh.wasEvaluated()) << chain[0];
        EXPECT_LT(sent, 1000) << chain[0];
    }
}

TEST(Deformation, BoundsHoldEveryPose) {
    const auto ball = riggedBall();
    const DeformedBounds quick(bent(ball, 0));
    for (const float amount : {-2.0F, 0.0F, 1.0F, 3.0F}) {
        const Box exact = bounds(Object{.mesh = SharedMesh(bent(ball, amount))});
        const Box found = quick.in(bent(ball, amount));
        EXPECT_TRUE(found.contains(exact.min + 1e-5F) && found.contains(exact.max - 1e-5F)) << amount;
    }
    EXPECT_NEAR(quick.in(bent(ball, 0)).diagonal(), std::sqrt(3.0F), 1e-3F);
}

}  // namespace rl::studio
