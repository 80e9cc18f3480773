// Transmission: sheets, volumes and water.

#include "core/image/color.hpp"
#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

const Camera facingGlass = lookingAt({0, 0, 0}, {0, 0, 6}, 0.4F);
const Material crystal{.roughness = 0, .transmission = 1, .volume = true};
const std::vector<Methods> refractingChains{{"raytraced"}, {"pathtraced"}, {"ssr"}, {"none"}};

/// Its red rises from 0 to 1 along x. Its green is 1, so the ratio tells where a ray landed, whatever it lost.
Material ruler() {
    Material material = unlit(white);
    TextureRef& texture = material.texture(Slot::baseColor) = textureOf(256, [](int x, int) {
        return vec4(255 * linearToSrgb((static_cast<float>(x) + 0.5F) / 256) + 0.5F, 255, 0, 255);
    });
    texture.wrap = {Wrap::clamp, Wrap::clamp};
    return material;
}

float readRuler(vec3 color, float width) { return width * (color.r / color.g - 0.5F); }

}  // namespace

TEST(Glass, ASlabShiftsARayBySnellsLaw) {
    const float incidence = glm::radians(45.0F);
    const float inside = std::asin(std::sin(incidence) / 1.5F);
    const float shift = 0.6F * std::sin(incidence - inside) / std::cos(inside);
    Set set;
    set.add(boxMesh({2.4F, 2, 0.6F}), turned(45, {0, 1, 0}), crystal);
    set.add(quadMesh(vec2(2)), at(0, 0, -2), ruler());
    for (const Methods& chain : refractingChains) {
        const vec3 color = shoot(set, facingGlass, chain, {{"size", "161x121"}}).around(vec3(0), 2);
        EXPECT_NEAR(readRuler(color, 2), -shift, 0.012) << chain[0];
        EXPECT_NEAR(color.g, 0.92, 0.035) << chain[0];
    }
}

TEST(Glass, ABallTurnsThePictureOver) {
    Set set;
    set.add(sphereMesh(0.8F, 96), mat4(1), crystal);
    set.add(quadMesh(vec2(6)), at(0, 0, -4), ruler());
    // By Snell's law, the ray toward this point meets the wall at the same place in each method.
    const vec3 eye(0, 0, 6);
    const vec3 aim(0.3F, 0, 0);
    vec3 direction = normalize(aim - eye);
    const float along = -dot(eye, direction);
    const vec3 entry = eye + (along - std::sqrt(0.64F - dot(eye, eye) + along * along)) * direction;
    direction = refract(direction, normalize(entry), 1 / 1.5F);
    const vec3 exit = entry - 2 * dot(entry, direction) * direction;
    direction = refract(direction, -normalize(exit), 1.5F);
    const float expected = exit.x + direction.x * (-4 - exit.z) / direction.z;
    ASSERT_LT(expected, -0.5F);
    for (const Methods& chain : refractingChains)
        EXPECT_NEAR(readRuler(shoot(set, facingGlass, chain).around(aim, 1), 6), expected, 0.06) << chain[0];
}

TEST(Glass, PastTheCriticalAngleWaterIsAMirror) {
    Set set(blue);
    Material water = crystal;
    water.ior = 1.33F;
    water.doubleSided = true;  // So that its underside gets a mirror.
    set.add(planeMesh(vec2(2)), mat4(1), water);
    set.add(planeMesh(vec2(6)), at(0, -2, 0), unlit(red));
    const float critical = glm::degrees(std::asin(1 / water.ior));
    for (const std::string method : {"raytraced", "pathtraced", "mirror"}) {
        const auto seenAt = [&](float degrees) {
            const Camera below = lookingAt(vec3(0), {0, -1, std::tan(glm::radians(degrees))}, 0.05F);
            return shoot(set, below, {method}, {{"size", "65x65"}}).around(vec3(0), 2);
        };
        EXPECT_THAT(seenAt(critical + 0.3F), isColor(red)) << method;
        EXPECT_GT(seenAt(critical - 0.3F).b, 0.3F) << method;
    }
}

TEST(Glass, AVolumeAbsorbsByBeersLaw) {
    Material wine = crystal;
    wine.ior = 1;
    wine.attenuation = {{0.9F, 0.5F, 0.2F}, 0.5F};
    Set set(white);
    set.add(boxMesh({0.5F, 0.5F, 1}), at(-0.4F, 0, 0), wine);
    // The second has no far side, as a pool has none, and the light comes from a wall inside it.
    set.add(quadMesh(vec2(0.5F)), at(0.4F, 0, 0), wine);
    set.add(quadMesh(vec2(0.8F)), at(0.5F, 0, -1.5F), unlit(white));
    for (const Methods& chain : refractingChains) {
        const Shot shot = shoot(set, facingGlass, chain);
        EXPECT_THAT(shot.at({-0.4F, 0, 0}), isColor(pow(wine.attenuation.color, vec3(2)), 0.005)) << chain[0];
        EXPECT_THAT(shot.at({0.4F, 0, 0}), isColor(pow(wine.attenuation.color, vec3(3)), 0.005)) << chain[0];
    }
}

TEST(Furnace, SolidGlassVanishes) {
    Set set(white);
    set.add(sphereMesh(0.5F), at(-0.7F, 0, 0), crystal);
    set.add(boxMesh(vec3(0.7F)), at(0.7F, 0, 0) * turned(35, {1, 1, 0}), crystal);
    for (const Methods& chain : refractingChains)
        EXPECT_LT(meanDifference(shoot(set, facingGlass, chain).image, ImageF(160, 120, 3, 1)), 0.003) << chain[0];
}

TEST(Glass, SheetsTintWhatIsBehindThem) {
    const vec3 amber(1, 0.5F, 0.25F);
    Set set(white);
    const Material sheet{.baseColor = {amber, 1}, .roughness = 0, .specular = 0, .transmission = 1};
    set.add(quadMesh(vec2(1)), mat4(1), sheet);
    set.add(quadMesh(vec2(1)), at(0.5F, 0, -0.1F), sheet);
    const auto check = [&](const std::string& method, const Overrides& overrides) {
        const Shot shot = shoot(set, facingGlass, {method}, overrides);
        EXPECT_THAT(shot.at({-0.25F, 0, 0}), isColor(amber)) << method;
        EXPECT_THAT(shot.at({0.25F, 0, 0}), isColor(amber * amber)) << method;
    };
    check("none", {{"msaa", "4"}});
    check("none", {{"reflections.lookup", "forward"}});
    check("pathtraced", {});

    // The camera now sees them only in a mirror.
    set.add(quadMesh(vec2(3)), at(0, 0, 8) * turned(180, {0, 1, 0}), metal(0));
    for (const std::string method : {"mirror", "raytraced"}) {
        const Shot shot = shoot(set, lookingAt({0, 0, 8}, {0, 0, 6}, 0.2F), {method});
        EXPECT_THAT(shot.at({0.25F, 0, 16}), isColor(amber * amber)) << method;
    }
}

TEST(Glass, ShadowsTakeItsColour) {
    Material wine = crystal;
    wine.ior = 1;
    wine.attenuation = {{0.9F, 0.5F, 0.2F}, 0.5F};
    Set set;
    set.addFloor(matte(white));
    set.add(planeMesh(vec2(1)), at(-1, 3, 0),
            {.baseColor = {1, 0.5F, 0.25F, 1}, .roughness = 0, .specular = 0, .transmission = 1});
    set.add(boxMesh(vec3(1)), at(1, 3, 0), wine);
    for (const Light& light :
         {Light{.type = LightType::directional, .intensity = vec3(pi)}, Light{.type = LightType::spot,
                                                                              .intensity = vec3(2500 * pi),
                                                                              .position = {0, 50, 0},
                                                                              .innerCone = 0.1F,
                                                                              .outerCone = 0.11F}}) {
        set.lights = {light};
        for (const std::string method : {"none", "pathtraced"}) {
            const Shot shot = shoot(set, lookingAt(vec3(0), {0, 1.5F, 3}), {method});
            EXPECT_THAT(shot.at({-1, 0, 0}), isColor(vec3(1, 0.5F, 0.25F), 0.02)) << method;
            EXPECT_THAT(shot.at({1, 0, 0}), isColor(vec3(0.81F, 0.25F, 0.04F), 0.02)) << method;
        }
    }
}

TEST(Glass, RoughGlassBlursAsMuchInEachMethod) {
    for (const bool volume : {false, true}) {
        Set set;
        set.add(volume ? boxMesh({2, 2, 0.1F}) : quadMesh(vec2(2)), mat4(1),
                {.roughness = 0.35F, .transmission = 1, .volume = volume});
        set.add(quadMesh({4, 8}), at(2, 0, -2), unlit(white));
        const auto blurred = [&](const std::string& method) {
            const Shot shot = shoot(set, lookingAt({0, 0, 0}, {0, 0, 6}), {method}, {{"reflections.rays", "16"}});
            return vec3(shot.around({-0.25F, 0, 0}, 3).r, shot.around(vec3(0), 3).r, shot.around({0.25F, 0, 0}, 3).r);
        };
        const vec3 truth = blurred("pathtraced");
        EXPECT_GT(truth.x, 0.03F);
        EXPECT_THAT(blurred("raytraced"), isColor(truth, 0.03)) << volume;
        EXPECT_THAT(blurred("ssr"), isColor(truth, 0.08)) << volume;
    }
}

TEST(Water, RipplesMoveWithTimeAndHaveTheirSlope) {
    Set set;
    set.addFloor({.metallic = 1, .roughness = 0, .ripples = {.slope = 0.1F, .length = 0.5F}});
    const Camera above = lookingAt(vec3(0), {0, 8, 0.1F});
    const auto normalsAt = [&](double time) {
        set.time = time;
        return inspectShot(set, above, {"none"}, {.aovs = {"normal"}}).aovs.at("normal").values;
    };
    const ImageF normals = normalsAt(0);
    double squares = 0;
    for (size_t i = 0; i < normals.values.size(); i += 3) squares += 1 / std::pow(normals.values[i + 1], 2) - 1;
    EXPECT_NEAR(std::sqrt(3 * squares / static_cast<double>(normals.values.size())), 0.1, 0.005);
    EXPECT_EQ(meanDifference(normals, normalsAt(0)), 0);
    EXPECT_GT(meanDifference(normals, normalsAt(0.2)), 0.02);
}

}  // namespace rl::studio
