#include "core/image/color.hpp"
#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

const Camera frontCamera = lookingAt({0, 0, 0}, {0, 0, 4});

/// The albedo of white GGX metal, by quadrature of the textbook BRDF over half vectors.
float ggxAlbedo(float nDotV, float roughness) {
    const float alpha = roughness * roughness;
    const vec3 view(std::sqrt(1 - nDotV * nDotV), 0, nDotV);
    const auto lambda = [&](float cosine) {
        return (std::sqrt(1 + alpha * alpha * (1 / (cosine * cosine) - 1)) - 1) / 2;
    };
    constexpr int steps = 300;
    double sum = 0;
    for (int i = 0; i < steps; ++i) {
        for (int j = 0; j < steps; ++j) {
            const vec2 u = (vec2(i, j) + 0.5F) / static_cast<float>(steps);
            const vec3 half = normalize(
                vec3(alpha * std::sqrt(u.x / (1 - u.x)) * vec2(std::cos(2 * pi * u.y), std::sin(2 * pi * u.y)), 1));
            const vec3 light = reflect(-view, half);
            if (light.z > 0) sum += dot(view, half) / (nDotV * half.z * (1 + lambda(nDotV) + lambda(light.z)));
        }
    }
    return static_cast<float>(sum / (steps * steps));
}

/// Runs `check` on a quad that faces the camera, and on one that is seen only by rays, in a mirror.
template <class Check>
void seenDirectlyAndByRays(const Material& material, const Check& check) {
    for (const bool byRays : {false, true}) {
        SCOPED_TRACE(byRays ? "by rays" : "directly");
        const mat4 side = byRays ? at(0, 0, 6) * glm::scale(mat4(1), {1, 1, -1}) : at(0, 0, -6);
        Set set(blue);
        set.add(quadMesh(vec2(6)), side, material);
        if (byRays) set.add(quadMesh(vec2(6)), mat4(1), metal(0));
        const Shot shot = shoot(set, frontCamera, {"raytraced"}, {{"reflections.rays", "1"}});
        check([&](float u, float v) { return shot.at({6 * u - 3, 3 - 6 * v, -6}); });
    }
}

}  // namespace

TEST(Furnace, WhiteSurfacesThatLoseNoLightVanish) {
    Set set(white);
    set.add(sphereMesh(0.5F), at(-1.2F, 0, 0), metal(0));
    set.add(sphereMesh(0.5F), at(0, 0, 0), plastic(white, 0.1F));
    set.add(sphereMesh(0.5F), at(1.2F, 0, 0), plastic(white, 0.9F));
    for (const std::string method : {"none", "mirror", "baked-probe", "realtime-probe", "ssr", "sspr", "raytraced"}) {
        const Shot shot = shoot(set, frontCamera, {method}, {{"reflections.rays", "16"}});
        EXPECT_LT(meanDifference(shot.image, ImageF(160, 120, 3, 1)), 0.002) << method;  // Four steps of a half float.
        EXPECT_THAT(shot.image.values, testing::Each(testing::FloatNear(1, 0.08F))) << method;
    }
}

TEST(Furnace, RoughMetalKeepsItsSingleScatteringAlbedo) {
    for (const float roughness : {0.3F, 0.6F, 1.0F}) {
        Set set(white);
        set.addFloor(metal(roughness));
        const vec3 eye(0, 2, 4);
        const vec3 expected(ggxAlbedo(normalize(eye).y, roughness));
        for (const std::string method : {"none", "raytraced"}) {
            EXPECT_THAT(shoot(set, lookingAt(vec3(0), eye), {method}).around(vec3(0), 2), isColor(expected))
                << method << roughness;
        }
    }
}

TEST(Material, TexturesAreDecodedExactlyAndStartAtTheTopLeft) {
    Material material = unlit(white);
    material.texture(Slot::baseColor) =
        textureOf(16, [](int x, int y) { return vec4(x < 8 ? 25 : 128, y < 8 ? 200 : 0, 0, 255); });
    seenDirectlyAndByRays(material, [](const auto& colorAt) {
        EXPECT_THAT(colorAt(0.25F, 0.25F),
                    isColor(vec3(srgbToLinear(25 / 255.0F), srgbToLinear(200 / 255.0F), 0), 0.002));
        EXPECT_THAT(colorAt(0.75F, 0.75F), isColor(vec3(srgbToLinear(128 / 255.0F), 0, 0), 0.0006));
    });
}

TEST(Material, TexturesFollowTheirTransformAndWrapMode) {
    for (const auto& [wrap, expected] : {std::pair(Wrap::repeat, red), {Wrap::clamp, green}, {Wrap::mirror, green}}) {
        Material material = unlit(white);
        TextureRef& texture = material.texture(Slot::baseColor) =
            textureOf(16, [](int x, int) { return x < 8 ? vec4(255, 0, 0, 255) : vec4(0, 255, 0, 255); });
        texture.transform[0][0] = 2;
        texture.wrap[0] = wrap;
        seenDirectlyAndByRays(
            material, [color = expected](const auto& colorAt) { EXPECT_THAT(colorAt(0.62F, 0.5F), isColor(color)); });
    }
}

TEST(Material, AlphaMasksAndBlends) {
    Material material = unlit(red);
    material.texture(Slot::baseColor) = textureOf(16, [](int x, int) { return vec4(255, 255, 255, x < 8 ? 51 : 204); });
    material.alphaMode = AlphaMode::mask;
    seenDirectlyAndByRays(material, [](const auto& colorAt) {
        EXPECT_THAT(colorAt(0.25F, 0.5F), isColor(blue));
        EXPECT_THAT(colorAt(0.75F, 0.5F), isColor(red));
    });
    material.alphaMode = AlphaMode::blend;
    seenDirectlyAndByRays(material, [](const auto& colorAt) {
        EXPECT_THAT(colorAt(0.25F, 0.5F), isColor(vec3(0.2, 0, 0.8)));
        EXPECT_THAT(colorAt(0.75F, 0.5F), isColor(vec3(0.8, 0, 0.2)));
    });
}

TEST(Material, EmissionKeepsItsFullRange) {
    Material material = matte(black);
    material.emissive = {40, 2, 0};
    seenDirectlyAndByRays(material,
                          [](const auto& colorAt) { EXPECT_THAT(colorAt(0.5F, 0.5F), isColor(vec3(40, 2, 0), 0.1)); });
}

TEST(Material, OnlyDoubleSidedSurfacesShowTheirBack) {
    for (const bool doubleSided : {false, true}) {
        Material material = unlit(red);
        material.doubleSided = doubleSided;
        Set set(blue);
        set.addFloor(metal(0));
        set.add(quadMesh(vec2(1)), at(0, 1, 0) * turned(180, {0, 1, 0}), material);
        for (const std::string method : {"mirror", "raytraced"}) {
            const Shot shot = shoot(set, lookingAt({0, 0, 0}, {0, 1, 5}), {method});
            EXPECT_THAT(shot.at({0, 1, 0}), isColor(doubleSided ? red : blue));
            EXPECT_THAT(shot.inFloor({0, 1, 0}), isColor(doubleSided ? red : blue)) << method;
        }
    }
}

TEST(Material, GlassShowsWhatIsBehindItAndReflectsFourPercent) {
    Set set;
    set.add(quadMesh(vec2(2)), mat4(1), {.roughness = 0, .transmission = 1});
    set.add(quadMesh(vec2(2)), at(0, 0, -1), unlit(red));
    set.add(quadMesh(vec2(2)), at(0, 0, 5) * turned(180, {0, 1, 0}), unlit(green));
    for (const std::string method : {"mirror", "raytraced"}) {
        EXPECT_THAT(shoot(set, frontCamera, {method}).at(vec3(0)), isColor(vec3(0.96, 0.04, 0), 0.003)) << method;
    }
}

TEST(Material, GreenInANormalMapTiltsTowardTheTopOfTheTexture) {
    Material material = matte(white);
    material.texture(Slot::normal) = textureOf(2, [](int, int) { return vec4(128, 204, 230, 255); });  // (0, 0.6, 0.8)
    Set set;
    set.add(quadMesh(vec2(2)), mat4(1), material);
    set.lights = {{.type = LightType::directional, .intensity = vec3(pi), .direction = {0, -0.6F, -0.8F}}};
    EXPECT_THAT(shoot(set, frontCamera, {"none"}).at(vec3(0)), isColor(white));
}

TEST(Material, MipmapsAverageInLinearLight) {
    Set set;
    Material checks = unlit(white);
    checks.texture(Slot::baseColor) =
        textureOf(256, [](int x, int y) { return (x + y) % 2 == 0 ? vec4(0, 0, 0, 255) : vec4(255); });
    set.add(quadMesh({0.3F, 0.3F}), mat4(1), checks);
    EXPECT_THAT(shoot(set, lookingAt({0, 0, 0}, {0, 0, 4}), {"none"}).at({0, 0, 0}), isColor(vec3(0.5F)));
}

}  // namespace rl::studio
