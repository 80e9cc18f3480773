#include <algorithm>
#include <cmath>

#include "core/image/color.hpp"
#include "core/options/declare.hpp"
#include "core/options/toml.hpp"
#include "tests/renderer/shot.hpp"
#include "tests/support/input_error.hpp"
#include "tests/support/scratch_folder.hpp"

namespace rl::studio {
namespace {

using testing::HasSubstr;

/// The default camera stands at the origin, and looks along -Z.
void addCard(Set& set, vec2 size, vec3 center, vec3 color) {
    set.add(quadMesh(size), at(center.x, center.y, center.z), unlit(color));
}

/// A card that fills the left half of the default camera's picture.
void addLeftHalf(Set& set, float depth, vec3 color) { addCard(set, vec2(2 * depth), {-depth, 0, -depth}, color); }

Shot withEffects(const Scene& scene, const Camera& camera, const std::string& chain, Overrides overrides = {}) {
    overrides.emplace_back("post.chain", chain);
    return shoot(scene, camera, {"none"}, overrides);
}

/// The path of a new effect file.
std::string effectFile(const std::string& name, std::string_view glsl) {
    static const ScratchFolder folder;
    return folder.write(name, glsl).string();
}

std::string chainError(const std::string& chain) {
    return inputError([&] { withEffects(Set(), {}, chain); });
}

std::vector<std::string> passNames(const PassTimes& times) {
    std::vector<std::string> names;
    for (const PassTime& time : times) names.push_back(time.name);
    return names;
}

}  // namespace

TEST(Edges, OutlineAFarCardAsTheyDoANearOne) {
    // Card and wall face the same way, so only depth tells them apart. The gap is the same at every distance.
    for (const float depth : {2.0F, 20.0F, 200.0F}) {
        Set set;
        const float pixel = 2 * depth * std::tan(0.4F) / 120;
        addCard(set, vec2(40 * pixel), {0, 0, -depth}, white);
        addCard(set, vec2(4 * depth), {0, 0, -depth - 1}, white);
        for (const char* samples : {"1", "4"}) {
            const Shot shot = withEffects(set, {}, "edges:color=1 0 0", {{"samples", samples}});
            EXPECT_EQ(shot.count(red), 40 * 40 - 38 * 38) << depth;
            EXPECT_THAT(shot.pixel({60, 60}), isColor(red));
        }
        EXPECT_EQ(withEffects(set, {.orthoHeight = 120 * pixel}, "edges").count(black), 40 * 40 - 38 * 38) << depth;
    }
}

TEST(Edges, LeaveASlantedFloorAloneUpToItsHorizon) {
    Set set(white);
    set.addFloor(unlit(white), 2000);
    for (const char* msaa : {"1", "4"}) {
        for (const float height : {0.1F, 2.0F}) {
            Camera camera = lookingAt({0, 0, 0}, {0, height, 8});
            camera.near = 0.01F;
            const Shot shot = withEffects(set, camera, "edges", {{"msaa", msaa}});
            EXPECT_EQ(shot.count(black), 160) << "one row, against the sky; height " << height << ", msaa " << msaa;
        }
    }
}

TEST(Edges, DrawACreaseOnceIfItIsSharpEnough) {
    Set set;
    set.addFloor(unlit(white), 40);
    addCard(set, vec2(40), {0, 0, -1}, white);
    const Camera camera = lookingAt({0, 0.1F, -1}, {0, 2, 2});
    EXPECT_EQ(withEffects(set, camera, "edges:angle=85").count(black), 160);
    EXPECT_EQ(withEffects(set, camera, "[{ effect = 'edges', angle = 95 }, 'sharpen']").count(black), 0);
}

TEST(Sharpen, SteepensASoftStepAndSparesFlatAndFullOnes) {
    Set set(vec3(0.4F));
    addLeftHalf(set, 1, vec3(0.2F));
    const Shot shot = withEffects(set, {}, "sharpen:strength=1");
    const float weight = 0.2F * std::sqrt(0.2F / 0.4F);
    const float overshoot = 0.2F * weight / (1 - 4 * weight);
    EXPECT_THAT(shot.pixel({78, 9}), isColor(vec3(0.2F), 1e-3));
    EXPECT_THAT(shot.pixel({79, 9}), isColor(vec3(0.2F - overshoot), 1e-3));
    EXPECT_THAT(shot.pixel({80, 9}), isColor(vec3(0.4F + overshoot), 1e-3));
    EXPECT_EQ(withEffects(set, {}, "sharpen", {{"exposure", "3"}}).pixel({80, 9}),
              withEffects(set, {}, "", {{"exposure", "3"}}).pixel({80, 9}));
}

TEST(DepthOfField, BlursAnEdgeAsADiscOfTheThinLensRadius) {
    // 10% of 120 pixels, times |1 - focus / depth|, is 6 pixels behind the focus and in front of it.
    const float pastChord = (std::acos(2.5F / 6) - 2.5F / 6 * std::sqrt(1 - 2.5F * 2.5F / 36)) / pi;
    for (const char* focus : {"2", "6"}) {
        Set set;
        addLeftHalf(set, 4, white);
        addCard(set, vec2(20), {0, 0, -4.001F}, black);
        const Shot shot = withEffects(set, {}, fmt::format("dof:blur=10:taps=512:focus={}", focus));
        EXPECT_THAT(shot.pixel({73, 60}), isColor(white));
        EXPECT_THAT(shot.pixel({77, 60}), isColor(vec3(1 - pastChord), 0.03));
        EXPECT_THAT(shot.pixel({82, 60}), isColor(vec3(pastChord), 0.03));
        EXPECT_THAT(shot.pixel({86, 60}), isColor(black));
    }
}

TEST(DepthOfField, KeepsTheSubjectSharpAndLetsTheForegroundSpill) {
    Set set;
    addLeftHalf(set, 2, white);
    addCard(set, vec2(20), {0, 0, -4}, black);
    const Shot onCard = withEffects(set, {}, "dof:blur=5:focus=2");
    EXPECT_THAT(onCard.pixel({79, 60}), isColor(white));
    EXPECT_THAT(onCard.pixel({80, 60}), isColor(black));
    const Shot onCenter = withEffects(set, {}, "dof:blur=5:taps=512");
    EXPECT_THAT(onCenter.pixel({79, 60}), isColor(vec3(0.55F), 0.04));
    EXPECT_THAT(onCenter.pixel({80, 60}), isColor(vec3(0.45F), 0.04));
}

TEST(PostChain, AppliesExposureAndToneMappingOnceWhereverTheyStand) {
    const std::string add = effectFile("add.glsl", "vec3 effect(vec2 uv) { return colorAt(uv) + 0.25; }");
    const std::vector<std::tuple<std::string, float, float>> cases{{"tonemap", 1, 0.5F},
                                                                   {"exposure,tonemap", 1, 0.5F},
                                                                   {add, 1.25F, 1.25F / 2.25F},
                                                                   {add + ",exposure", 1.5F, 0.6F},
                                                                   {"tonemap," + add, 1, 0.75F}};
    Renderer renderer(sharedDevice(), Set(vec3(0.5F)));
    Settings settings = testSettings({{"tonemap", "luminance"}, {"exposure", "1"}});
    renderer.configure({"none"}, settings);
    const ImageF plain = shoot(renderer, {}).image;
    for (const auto& [chain, linear, display] : cases) {
        renderer.configure({"none"}, settings.set("post.chain", chain));
        EXPECT_THAT(shoot(renderer, {}).pixel({5, 5}), isColor(vec3(linear), 1e-3)) << chain;
        EXPECT_NEAR(*renderer.displayImage().pixel(5, 5), 255 * linearToSrgb(display), 0.6) << chain;
        EXPECT_EQ(renderer.display(plain, {}), renderer.displayImage()) << chain;
    }
}

TEST(PostChain, TimesAndDumpsEachEffectAndAddsNoPassWhenEmpty) {
    Renderer renderer(sharedDevice(), Set(white));
    renderer.configure({"none"}, testSettings());
    std::vector<std::string> expected = passNames(renderer.render({}));
    EXPECT_THAT(expected, testing::Not(testing::Contains("film/buffers")));
    expected.insert(expected.end() - 1, {"film/buffers", "post/sharpen", "post/edges", "post/sharpen-2"});
    renderer.configure({"none"}, testSettings({{"post.chain", "sharpen, Edges,sharpen"}}));
    EXPECT_EQ(passNames(renderer.render({})), expected);

    const auto dumps = inspectShot(Set(white), {}, {"none"}, {.dumps = {"post/sharpen"}},
                                   {{"post.chain", "sharpen"}, {"samples", "4"}})
                           .dumps;
    EXPECT_NEAR(*dumps.at("post/sharpen.color").pixel(5, 5), 1, 1e-3);
}

TEST(PostChain, EveryExtremeGivesFinitePixels) {
    Set set(vec3(0.5F));
    set.addFloor(matte(white));
    Renderer renderer(sharedDevice(), set);
    for (const Option& option : declare::postOptions()) {
        if (option.type == Option::Type::text) continue;
        for (const double value : {option.min, option.max}) {
            Settings settings = testSettings({{"size", "33x47"}, {"post.chain", "dof,edges,sharpen"}});
            renderer.configure({"none"}, settings.set(option.key, fmt::format("{}", value)));
            const Shot shot = shoot(renderer, lookingAt({0, 0, 0}, {0, 1, 3}));
            EXPECT_THAT(shot.image.values, testing::Each(testing::Le(1))) << option.key << " = " << value;
            EXPECT_THAT(shot.pixel({16, 0}), isColor(vec3(0.5F), 0.1)) << option.key << " = " << value;
        }
    }
}

TEST(UserEffect, TakesArgumentsOfEveryTypeAndKeepsDefaults) {
    const std::string file = effectFile("sum.glsl", R"(#version 450
        // uniform float inComment;
        uniform float a = 1, b = max(2, 1); /* uniform float inBlock; */
        layout(location = 9) uniform highp int c = 0;
        uniform bool d = false;
        uniform vec2 e = vec2(0, 0);
        uniform vec4 unused = vec4(0);
        void sum(out float total) { total = a + b + float(c) + float(d) + e.x * e.y; }
        vec3 effect(vec2 uv) { float total; sum(total); return colorAt(uv) + total; })");
    const std::string given = file + ":a=10:c=100:d=true:e=0.5 0.25:unused=1";
    EXPECT_EQ(withEffects(Set(), {}, given).pixel({0, 0}).r, 113.125F);
    EXPECT_EQ(withEffects(Set(), {}, given + ',' + file).pixel({0, 0}).r, 116.125F);
}

TEST(UserEffect, HandsDepthNormalsAndBuffersOn) {
    Set set;
    addCard(set, vec2(20), {0, 0, -3}, white);
    const std::string first = effectFile("first.glsl", R"(
        out float depth;
        out vec3 normal;
        layout(location = 0) out vec2 Place;
        vec3 effect(vec2 uv) { depth *= 2.0; normal = normal.zxy; Place = uv; return colorAt(uv); })");
    const std::string second = effectFile("second.glsl", R"(
        uniform sampler2D Place;
        vec3 effect(vec2 uv) { return vec3(depthAt(uv), normalAt(uv).x, texture(Place, uv).y); })");
    const std::string chain = first + ",sharpen," + second;
    EXPECT_THAT(withEffects(set, {}, chain).pixel({7, 29}), isColor(vec3(6, 1, 29.5F / 120), 1e-4));
    const auto aovs =
        inspectShot(set, {}, {"none"}, {.aovs = {"Place", "depth", "normal"}}, {{"post.chain", chain}}).aovs;
    EXPECT_NEAR(*aovs.at("Place").values.pixel(7, 29), 7.5 / 160, 1e-5);
    EXPECT_NEAR(*aovs.at("depth").values.pixel(7, 29), 6, 1e-4);
    EXPECT_NEAR(*aovs.at("normal").values.pixel(7, 29), 1, 1e-4);
}

TEST(UserEffect, SeesPositionsInTheScenesOwnCoordinates) {
    Set set;
    addCard(set, vec2(20), {100, 50, 30}, white);
    const std::string file = effectFile("where.glsl", "vec3 effect(vec2 uv) { return positionAt(uv, depthAt(uv)); }");
    Camera camera = lookingAt({100, 50, 30}, {101, 52, 34});
    for (const float orthoHeight : {0.0F, 4.0F}) {
        camera.orthoHeight = orthoHeight;
        EXPECT_THAT(withEffects(set, camera, file).at({101, 49, 30}), isColor(vec3(101, 49, 30), 0.04));
    }
}

TEST(UserEffect, IsReadAgainAfterAnEditHoweverItIsSaved) {
    Renderer renderer(sharedDevice(), Set());
    float value = 0;
    for (const char* glsl : {"vec3 effect(vec2 uv) { return vec3(1); } // No newline",
                             "\xEF\xBB\xBF#version 330\r\n// Größe\r\nvec3 effect(vec2 uv) {\r\nreturn vec3(2); }\r\n",
                             "// Old Mac\rvec3 effect(vec2 uv) { return vec3(3); }\r"}) {
        renderer.configure({"none"}, testSettings({{"post.chain", effectFile("saved.glsl", glsl)}}));
        EXPECT_EQ(shoot(renderer, {}).pixel({0, 0}), vec3(++value));
    }
}

TEST(UserEffect, MistakesAreNamed) {
    const std::string body = "\nvec3 effect(vec2 uv) { return vec3(0); }";
    const std::string needy = effectFile("needy.glsl", "\nuniform vec3 density;" + body);
    const std::vector<std::pair<std::string, std::string>> cases{
        {"edgse", "Did you mean 'edges'?"},
        {"aces", "--tonemap aces"},
        {"edges:angel=3", "Did you mean 'angle'?"},
        {"edges:angle=300", "from 1 to 180"},
        {"edges:color=1,0,0", "color=1 0 0"},
        {"tonemap,tonemap", "only once"},
        {"tonemap,exposure", "before tonemap"},
        {"./absent.glsl", "cannot read ./absent.glsl"},
        {needy, "needy.glsl:2: the argument 'density' has no default"},
        {needy + ":densty=1", "Did you mean 'density'?"},
        {needy + ":density=1 2", "must be 3 numbers"},
        {effectFile("a.glsl", "/*\r\n*/\r\nvec3 effect(vec2 uv) {\r\n return oops;\r\n}"), "a.glsl:4: "},
        {effectFile("b.glsl", "\nvec3 effect(vec2 uv) { return vec3(0) }\n\n\n//"), "b.glsl:2: "},
        {effectFile("c.glsl", "\nvec3 effect(vec2 uv) {\nreturn vec3(0);\n"), "c.glsl:3: "},
        {effectFile("d.glsl", "void main() {}"), "must define `vec3 effect(vec2 uv)`"},
        {effectFile("h.glsl", "\nvec3 effect(vec2 uv) { discard; }"), "h.glsl:2: discard"},
        {effectFile("i.glsl", "\nvec4 effect(vec2 uv) {\nreturn vec4(0);\n}"), "i.glsl:2: "},
        {effectFile("e.glsl", "uniform mat3 m;" + body), "e.glsl:1: a uniform must be"},
        {effectFile("f.glsl", "out vec2 depth;" + body), "f.glsl:1: the output 'depth' must be a float"},
        {"edges," + effectFile("g.glsl", "uniform sampler2D edge;" + body), "Did you mean 'edges'?"}};
    for (const auto& [chain, message] : cases) EXPECT_THAT(chainError(chain), HasSubstr(message)) << chain;
}

TEST(UserEffect, TheExamplesRun) {
    Set set;
    addCard(set, vec2(1), {0, 0, -25}, black);
    Renderer renderer(sharedDevice(), set);
    renderer.configure({"none"}, testSettings().apply(
                                     TomlValue::read(REFLECTLAB_SOURCE_DIR "/configs/effects/drawing.toml").options()));
    EXPECT_THAT(shoot(renderer, {}).pixel({80, 60}), isColor(0.5F * vec3(0.6F, 0.65F, 0.7F)));
    EXPECT_NEAR(*renderer.displayImage().pixel(77, 60), 255 * linearToSrgb(0.02F), 1) << "ink on the card's edge";
}

}  // namespace rl::studio
