// Scenes whose sizes or light lie far from 1.

#include "core/options/presets.hpp"
#include "core/scene/focus.hpp"
#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

const Camera nearTheBall = lookingAt({0, 0.2F, 0}, {0, 1.2F, 3.2F});

/// A ball and a box in the sun. The ground's centre lies a quarter of its width away from them.
Set objectsOnGround(float width, const Material& ground) {
    Set set(vec3(0.2F));
    set.add(planeMesh(vec2(width)), at(width / 4, 0, -width / 4), ground);
    set.add(sphereMesh(0.5F), at(-0.6F, 0.5F, 0), metal(0));
    set.add(boxMesh(vec3(0.8F)), at(0.7F, 0.4F, 0), unlit(red));
    set.lights = {{.type = LightType::directional, .intensity = vec3(3), .direction = normalize(vec3(1, -1, 0))}};
    return set;
}

/// The rows of the picture that show nothing farther than ten units.
ImageF foreground(ImageF image) {
    std::fill_n(image.values.begin(), image.values.size() / 3, 0.0F);
    return image;
}

Set brightLampOverMirror(float radiance) {
    Set set;
    set.addFloor(metal(0));
    set.add(boxMesh(vec3(1)), at(0, 0.6F, 0),
            {.baseColor = {black, 1}, .emissive = radiance * vec3(1, 0.5F, 0.1F), .specular = 0});
    return set;
}

}  // namespace

TEST(Range, AHugeGroundChangesNothingNearTheCamera) {
    Material ground{.baseColor = {0.5F, 0.5F, 0.5F, 1}, .roughness = 0, .ior = 3, .doubleSided = true};
    for (const std::string method : {"mirror", "ssr", "sspr", "raytraced"}) {
        const ImageF small = foreground(shoot(objectsOnGround(30, ground), nearTheBall, {method}).image);
        for (const float width : {500.0F, 20000.0F}) {
            const ImageF huge = foreground(shoot(objectsOnGround(width, ground), nearTheBall, {method}).image);
            EXPECT_LT(meanDifference(small, huge), 0.004) << method << " on " << width;
        }
    }
}

TEST(Range, OnAHugeGroundReflectionsMeetTheFootAndTheSunCastsShadows) {
    EXPECT_THAT(shoot(objectsOnGround(5000, metal(0)), nearTheBall, {"mirror"}).inFloor({0.7F, 0.06F, 0.4F}),
                isColor(red));
    const Shot shot = shoot(objectsOnGround(5000, matte(white)), nearTheBall, {"none"}, {{"shadows.tile_size", "512"}});
    EXPECT_THAT(shot.at({1.5F, 0, 0.25F}), isColor(vec3(0.2F))) << "in the box's shadow";
    EXPECT_THAT(shot.at({1.5F, 0, 0.55F}), isColor(vec3(0.2F + 3 / std::sqrt(2.0F) / pi))) << "just outside it";
}

TEST(Range, OnAHugeGroundAProbeStandsByTheObjects) {
    const Shot shot =
        shoot(objectsOnGround(5000, metal(0)), nearTheBall, {"baked-probe"}, {{"probe.parallax", "depth"}});
    EXPECT_THAT(shot.inFloor({0.7F, 0.4F, 0.4F}), isColor(red));
}

TEST(Range, OnlyASceneFarLargerThanTheViewHasAFocus) {
    EXPECT_FALSE(findFocus(showroom(), showroom().cameras[0]));
    const Focus focus = findFocus(objectsOnGround(5000, metal(0)), nearTheBall).value_or(Focus());
    EXPECT_TRUE(focus.bounds.contains({0.7F, 0.4F, 0}));
    EXPECT_LT(focus.bounds.diagonal(), 50);
}

TEST(Range, LightPastHalfFloatsKeepsItsColorAndEnergy) {
    const vec3 expected = 1e6F / (1 << 20) * vec3(1, 0.5F, 0.1F);
    for (const std::string method : {"mirror", "ssr", "raytraced"}) {
        const Shot shot = shoot(brightLampOverMirror(1e6F), nearTheBall, {method}, {{"exposure", "-20"}});
        EXPECT_THAT(shot.at({0, 0.6F, 0.5F}), isColor(expected)) << method;
        EXPECT_THAT(shot.inFloor({0, 0.4F, 0.5F}), isColor(expected)) << method;
    }
    const Shot dim = shoot(brightLampOverMirror(1e-8F), nearTheBall, {"mirror"}, {{"exposure", "26"}});
    EXPECT_THAT(dim.inFloor({0, 0.4F, 0.5F}), isColor(1e-8F * (1 << 26) * vec3(1, 0.5F, 0.1F)));
}

TEST(Range, BrightSkiesAndLampsScaleThePictureExactly) {
    const auto pictureAt = [](float scale, const std::string& exposure) {
        Set set = objectsOnGround(10, plastic(white, 0.3F));
        set.materials.back() = matte(red);
        set.environment = uniformSky(scale * vec3(0.3F, 0.2F, 0.1F));
        set.lights = {{.intensity = vec3(5 * scale), .position = {0, 2, 1}, .castsShadow = false}};
        return shoot(set, nearTheBall, {"baked-probe"}, {{"exposure", exposure}}).image;
    };
    EXPECT_LT(meanDifference(pictureAt(1, "0"), pictureAt(1 << 24, "-24")), 0.001);
}

TEST(Range, APresetInMetresWorksInARoomInMillimetres) {
    const auto shotIn = [](float unitsPerMetre, const std::string& unit, std::vector<std::string>* notes = nullptr) {
        Set set(white);
        set.addWalls({{-3, 0, -3}, {3, 2.8F, 4}}, unlit(blue));
        set.addFloor(metal(0), 8);
        set.add(boxMesh(vec3(0.8F)), at(0.7F, 0.4F, 0), unlit(red));
        for (Object& object : set.objects) object.transform = scale(mat4(1), vec3(unitsPerMetre)) * object.transform;
        Renderer renderer(sharedDevice(), set);
        renderer.configure({"ssr"}, testSettings({{"unit", unit}}).apply(presetOptions("unity-v1")));
        if (notes != nullptr) *notes = renderer.notes();
        return shoot(renderer, lookingAt(unitsPerMetre * vec3(0, 0.2F, 0), unitsPerMetre * vec3(0, 1.2F, 3.2F))).image;
    };
    std::vector<std::string> notes;
    const ImageF metres = shotIn(1, "auto", &notes);
    EXPECT_THAT(notes, testing::IsEmpty());
    EXPECT_LT(meanDifference(metres, shotIn(1000, "auto", &notes)), 0.001);
    EXPECT_THAT(notes, testing::ElementsAre(testing::HasSubstr("millimetres")));
    EXPECT_LT(meanDifference(metres, shotIn(1 / 0.0254F, "in")), 0.001);
    EXPECT_GT(meanDifference(metres, shotIn(1000, "m")), 0.02);
}

}  // namespace rl::studio
