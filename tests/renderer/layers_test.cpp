// The layers of a material: the coat, the sheen, the film and the specular lobe.

#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

const Camera headOn = lookingAt({0, 0, 0}, {0, 0, 4});
const Methods bothTracers{"raytraced", "pathtraced"};

/// A narrow view of the origin, from this many degrees off the vertical.
Camera slantedCamera(float degrees) {
    return lookingAt(vec3(0), 4.0F * vec3(0, std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees))), 0.02F);
}

/// What a floor of the material reflects of a white sky.
vec3 albedoOf(const Material& material, const std::string& method, float degrees, Overrides overrides = {}) {
    Set set(white);
    set.addFloor(material);
    overrides.insert(overrides.end(), {{"size", "32x32"}, {"reflections.rays", "16"}});
    return shoot(set, slantedCamera(degrees), {method}, overrides).around(vec3(0), 14);
}

float exactFresnel(float degrees, float ior) {
    const float in = std::cos(glm::radians(degrees));
    const float out = std::sqrt(1 - (1 - in * in) / (ior * ior));
    return 0.5F *
           (std::pow((in - ior * out) / (in + ior * out), 2.0F) + std::pow((ior * in - out) / (ior * in + out), 2.0F));
}

}  // namespace

TEST(Furnace, EachLayerPassesOnAllThatItDoesNotReflect) {
    const std::vector<std::pair<const char*, Material>> materials{
        {"half metal", {.metallic = 0.5F, .roughness = 0.1F}},
        {"coat on paint", {.clearcoat = {1}}},
        {"rough coat on a mirror", {.metallic = 1, .roughness = 0, .clearcoat = {0.8F, 0.4F}}},
        {"sheen", {.sheen = {white, 0.5F}}},
        {"film on silver", {.metallic = 1, .roughness = 0, .iridescence = {1}}},
        {"frosted sheet", {.roughness = 0.2F, .transmission = 1}},
        {"water", {.roughness = 0, .transmission = 1, .volume = true}}};
    Set set(white);  // One scene, so that each method compiles once.
    for (size_t i = 0; i < materials.size(); ++i)
        set.add(planeMesh({1, 2}), at(static_cast<float>(i) - 3, 0, 0), materials[i].second);
    for (const std::string method : {"none", "raytraced", "pathtraced"}) {
        const Shot shot = shoot(set, lookingAt(vec3(0), {0, 4, 6}), {method},
                                {{"reflections.rays", "16"}, {"pathtraced.paths", "64"}});
        for (size_t i = 0; i < materials.size(); ++i)
            EXPECT_THAT(shot.around({static_cast<float>(i) - 3, 0, 0}, 4), isColor(white, 0.015))
                << method << ' ' << materials[i].first;
    }
}

TEST(Furnace, MultipleScatteringGivesRoughMetalItsLightBack) {
    for (const std::string method : {"none", "raytraced", "pathtraced"}) {
        EXPECT_LT(albedoOf(metal(0.9F), method, 45).r, 0.6F) << method;
        EXPECT_THAT(albedoOf(metal(0.9F), method, 45, {{"multiple_scattering", "true"}}), isColor(white, 0.015))
            << method;
    }
}

TEST(Layers, ADielectricFollowsFresnelsEquations) {
    for (const float ior : {1.33F, 2.0F}) {
        for (const float degrees : {50.0F, 75.0F}) {
            const Material polished{.baseColor = {black, 1}, .roughness = 0, .ior = ior};
            EXPECT_THAT(albedoOf(polished, "none", degrees), isColor(vec3(exactFresnel(degrees, ior)), 0.001))
                << ior << ' ' << degrees;
        }
        // The path tracer takes the factor for each ray, and the rasteriser its mean from a table.
        const Material satin{.baseColor = {black, 1}, .roughness = 0.4F, .ior = ior};
        EXPECT_THAT(albedoOf(satin, "none", 65), isColor(albedoOf(satin, "pathtraced", 65), 0.003)) << ior;
    }
}

TEST(Layers, ACoatReflectsByItsOwnNormalInEveryMethod) {
    // The base is a mirror whose normal map turns it toward a green ceiling. The coat stays flat, and faces a red wall.
    Material paint{.metallic = 1, .roughness = 0, .clearcoat = {1}};
    paint.texture(Slot::normal) = textureOf(2, [](int, int) { return vec4(128, 218, 218, 255); });
    Set set;
    set.add(quadMesh(vec2(1)), mat4(1), paint);
    set.add(quadMesh(vec2(12)), at(0, 0, 6) * turned(180, {0, 1, 0}), unlit(red));
    set.add(planeMesh(vec2(12)), at(0, 6, 0) * turned(180, {1, 0, 0}), unlit(green));
    set.probes = {{.position = {0, 0, 0.1F}}};
    for (const Methods& chain : {Methods{"baked-probe"}, {"mirror", "baked-probe"}, {"raytraced"}, {"pathtraced"}}) {
        for (const char* msaa : {"1", "4"})
            EXPECT_THAT(shoot(set, headOn, chain, {{"msaa", msaa}, {"probe.parallax", "none"}}).around(vec3(0), 5),
                        isColor(vec3(0.04, 0.96, 0), 0.008))
                << chain[0];
    }
    EXPECT_THAT(shoot(set, headOn, {"baked-probe"}, {{"reflections.lookup", "forward"}, {"probe.parallax", "none"}})
                    .at(vec3(0)),
                isColor(vec3(0.04, 0.96, 0), 0.004));
}

TEST(Layers, ACoatIsSeenInAMirrorByBothTracers) {
    Set set(white);
    set.add(quadMesh(vec2(2)), turned(-45, {0, 1, 0}), metal(0));
    set.add(quadMesh(vec2(3)), at(-3, 0, 0) * turned(110, {0, 1, 0}),
            {.baseColor = {black, 1}, .specular = 0, .clearcoat = {1}});
    for (const std::string& method : bothTracers)
        EXPECT_THAT(shoot(set, headOn, {method}).around(vec3(0), 3), isColor(vec3(0.04F), 0.003)) << method;
}

TEST(Layers, AnisotropyStretchesAReflectionAlongTheTangent) {
    for (const std::string& method : bothTracers) {
        for (const float rotation : {0.0F, pi / 2}) {
            Set set;
            set.add(quadMesh(vec2(4)), mat4(1), {.metallic = 1, .roughness = 0.1F, .anisotropy = {0.6F, rotation}});
            set.add(quadMesh(vec2(1)), at(0, 0, 5) * turned(180, {0, 1, 0}),
                    {.baseColor = {black, 1}, .emissive = vec3(10), .specular = 0});
            const Shot shot = shoot(set, headOn, {method});
            const vec3 along(std::cos(rotation), std::sin(rotation), 0);
            EXPECT_GT(shot.around(along, 2).r, 20 * shot.around({along.y, along.x, 0}, 2).r) << method << rotation;
        }
    }
}

TEST(Layers, TheTracersAgreeOnWhatAStretchedLobeReflects) {
    const Material brushed{.metallic = 1, .roughness = 0.3F, .anisotropy = {0.8F}};
    EXPECT_THAT(albedoOf(brushed, "raytraced", 60), isColor(albedoOf(brushed, "pathtraced", 60), 0.01));
}

TEST(Layers, AQuarterWaveFilmCancelsTheReflectionAndAHalfWaveOneLeavesIt) {
    const auto greenAt = [](float waves) {
        const float ior = std::sqrt(1.5F);
        const Iridescence film{.weight = 1, .ior = ior, .thickness = vec2(waves * 550 / ior)};
        return albedoOf({.baseColor = {black, 1}, .roughness = 0, .iridescence = film}, "none", 1).g;
    };
    EXPECT_NEAR(greenAt(0.25F), 0, 0.002);
    EXPECT_NEAR(greenAt(0.5F), 0.04, 0.003);
}

TEST(Layers, SheenGlowsAtGrazingAngles) {
    const Material velvet{.baseColor = {black, 1}, .specular = 0, .sheen = {red, 0.4F}};
    const vec3 grazing = albedoOf(velvet, "none", 80);
    EXPECT_GT(grazing.r, 5 * albedoOf(velvet, "none", 5).r);
    EXPECT_EQ(grazing.g, 0);
    EXPECT_THAT(albedoOf(velvet, "pathtraced", 80), isColor(grazing, 0.02));
}

}  // namespace rl::studio
