#include <gmock/gmock.h>

#include "core/reflections/catalog.hpp"
#include "tests/renderer/shot.hpp"
#include "tests/support/input_error.hpp"
#include "tests/support/scratch_folder.hpp"

namespace rl::studio {
namespace {

using testing::HasSubstr;

/// A shader's options are named after its file for the whole run, so each test has names of its own.
class UserMethods : public testing::Test {
protected:
    UserMethods() {
        set.addFloor(metal(0));
        set.add(boxMesh(vec3(1)), at(0, 0.5F, 0), unlit(red));
    }

    [[nodiscard]] std::string shader(const std::string& name, std::string_view code) const {
        std::string path = folder.write(name + ".glsl", code).string();
        findMethod(path);
        return path;
    }

    [[nodiscard]] vec3 floorUnder(const std::string& method, const Overrides& overrides = {}) const {
        return shoot(set, camera, {method}, overrides).at({1.5F, 0, 1});
    }

    [[nodiscard]] std::string errorOf(const std::string& name, std::string_view code) const {
        return inputError([&] { std::ignore = floorUnder(shader(name, code)); });
    }

    ScratchFolder folder;
    Set set{blue};
    Camera camera = lookingAt({0, 0.2F, 0}, {0, 2, 6});
};

}  // namespace

TEST_F(UserMethods, TakeOptionsAndLeaveTheRestToTheNextMethod) {
    const std::string tint = shader("tint", R"(
        uniform vec3 color = vec3(1.0, 0.0, 0.0);
        uniform float howSure = 1.0;
        Answer reflection(Ray ray) {
            Answer answer = answerOf(color, 1.0);
            answer.confidence = howSure;
            return answer;
        })");
    for (const std::string compute : {"off", "on"}) {
        EXPECT_THAT(floorUnder(tint, {{"compute", compute}, {"tint.color", "0 1 0"}}), isColor(green));
        EXPECT_THAT(floorUnder(tint, {{"compute", compute}, {"tint.howSure", "0.25"}}), isColor({0.25F, 0, 0.75F}));
    }
    EXPECT_TRUE(Settings().set("tint.howsure", "2").set("tint.howsure", "1.0") == Settings());
}

TEST_F(UserMethods, MayUseTheNamesOfTheRenderersOwnLibrary) {
    const std::string own = shader("own-names",
                                   "\xEF\xBB\xBF#version 450\r\n"
                                   R"(
        #define HUGE 2.0
        const float PI = 0.5;
        uniform float uNear = 0.25;
        struct Surfel { float x; };
        float saturate(float x) { return 2.0 * x; }
        float hash(float x) { return x; }
        Answer reflection(Ray ray) { return answerOf(vec3(saturate(PI), hash(uNear), HUGE * Surfel(0.0).x), 0.0); })");
    EXPECT_THAT(floorUnder(own), isColor({1, 0.25F, 0}));
}

TEST_F(UserMethods, SeeTheRayTheProjectionBothLayersAndThePyramid) {
    const std::string probe = shader("layers", R"(
        uniform vec3 point;
        Answer reflection(Ray ray) {
            Surface here = surfaceOf(ray);
            vec3 seen = toScreen(point + sceneOrigin());
            vec2 cell = depthRangeAt(seen.xy, 3);
            bool mirrored = distance(ray.direction, reflect(-towardViewer(here.position), here.normal)) < 0.01;
            bool layers = abs(depthAt(seen.xy) - seen.z) < 0.03 && frontAt(seen.xy).normal.z > 0.99 &&
                          abs(backAt(seen.xy).position.z - sceneOrigin().z + 0.5) < 0.03;
            return answerOf(vec3(mirrored, layers, cell.x < seen.z + 0.1 && cell.y > seen.z + 0.5 && cell.y < 9.0), 0.0);
        })");
    EXPECT_THAT(floorUnder(probe, {{"layers.point", "0 0.7 0.5"}}), isColor(white));
    EXPECT_THAT(inputError([&] { std::ignore = floorUnder(probe); }), HasSubstr("layers.glsl:2: the option 'point'"));
}

TEST_F(UserMethods, DrawTheirOwnPassesAndRememberTheLastFrame) {
    const std::string counter = shader("counter", R"(
        uniform sampler2D count;  // scale: 0.25
        uniform sampler2D countBefore;
        vec4 countPass(vec2 uv) { return texture(countBefore, uv) + 0.125; }
        Answer reflection(Ray ray) { return answerOf(vec3(texture(count, ray.uv).r, lastColorAt(ray.uv).r, 0.0), 0.0); })");
    Renderer renderer(sharedDevice(), set);
    renderer.configure({counter}, testSettings());
    renderer.warmUp(camera);
    const PassTimes passes = renderer.render(camera);
    EXPECT_TRUE(std::ranges::contains(passes, "counter.glsl/count", &PassTime::name));
    renderer.render(camera);
    const FrameWork work = renderer.countWork(camera);
    EXPECT_EQ(std::ranges::find(work, "counter.glsl/count", &PassWork::name)->work.invocations, 40U * 30U);
    EXPECT_THAT(shoot(renderer, camera).at({1.5F, 0, 1}), isColor({0.375F, 0.25F, 0}));
}

TEST_F(UserMethods, FailWithTheUsersFileAndLine) {
    const std::string entry = "Answer reflection(Ray ray) { return noAnswer(); }\n";
    EXPECT_THAT(errorOf("typo", entry + "\nfloat f() { return nothing; }"), HasSubstr("typo.glsl:3: error"));
    EXPECT_THAT(errorOf("type",
                        "\nvec3 reflection(Ray ray) { return vec3(0.0); }\n\n"
                        "int i;"),
                HasSubstr("type.glsl:2: "));
    EXPECT_THAT(errorOf("empty", ""), HasSubstr("must define `Answer reflection(Ray ray)`"));
    EXPECT_THAT(errorOf("slope", entry + "float f() { return dFdx(1.0); }"), HasSubstr("slope.glsl:2: "));
    EXPECT_THAT(errorOf("undrawn", entry + "uniform sampler2D a;"), HasSubstr("Define `vec4 aPass(vec2 uv)`"));
    EXPECT_THAT(errorOf("loop", entry + "uniform sampler2D a;\nvec4 f() { return texture(a, vec2(0.0)); }\n"
                                        "vec4 aPass(vec2 uv) { return f(); }"),
                HasSubstr("loop.glsl:4: aPass reads 'a'"));
}

TEST_F(UserMethods, OfferKnobsToTune) {
    const MethodInfo& info = findMethod(shader("knobs", R"(
        uniform int steps = 64;
        uniform float bias = 0.5;  // Along the normal. tune: 0, 0.50 1
        uniform int mode = 2;      // tune:
        Answer reflection(Ray ray) { return noAnswer(); })"));
    ASSERT_EQ(info.knobs.size(), 2U);
    EXPECT_THAT(info.knobs[0].values, testing::ElementsAre("32", "64", "128"));
    EXPECT_THAT(info.knobs[1].values, testing::ElementsAre("0", "0.5", "1"));
}

TEST_F(UserMethods, TheExamplesReflectABoxAsAMirrorDoes) {
    const int direct = shoot(set, camera, {"none"}).count(red);
    const int expected = shoot(set, camera, {"mirror"}).count(red) - direct;
    for (const std::string name : {"simple-ssr", "reprojected-ssr"}) {
        const Shot shot = shoot(set, camera, {REFLECTLAB_SOURCE_DIR "/configs/methods/" + name + ".glsl"});
        EXPECT_NEAR(shot.count(red) - direct, expected, 0.15 * expected) << name;
    }
}

}  // namespace rl::studio
