#include "tests/loading/loading.hpp"

namespace rl {
namespace {

class SceneFile : public Loading {
protected:
    SceneFile() {
        writeTexture("parts/wood.png", {90, 60, 30, 255});
        folder_.write("parts/pair.mtl", "newmtl Oak.001\nmap_Kd wood.png\nnewmtl steel\nKd 0.2 0.2 0.2\n");
        folder_.write("parts/pair.obj",
                      "mtllib pair.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\no seat\nusemtl Oak.001\nf 1 2 3\no leg\nusemtl "
                      "steel\nf 1 3 2\n");
    }

    /// After a [[model]] table that is still open.
    [[nodiscard]] LoadedScene withModel(const std::string& toml) const { return load("s.toml", model + toml, {}); }
    [[nodiscard]] std::string mistake(const std::string& toml) const { return refusal("s.toml", model + toml); }

    static constexpr const char* model = "[[model]]\nfile = 'parts/pair.obj'\n";
};

}  // namespace

TEST_F(SceneFile, ModelsAreScaledThenTurnedThenMoved) {
    const LoadedScene loaded =
        withModel("position = [0, 0, 5]\nrotation = [0, 90, 0]\nscale = 2\n" + std::string(model));
    const Scene scene = loaded.at(0);
    EXPECT_THAT(cornerOf(scene.objects[0], 1), isAt(0, 0, 3));
    EXPECT_EQ(scene.objects[0].mesh.get(), scene.objects.at(2).mesh.get());
    EXPECT_EQ(loaded.inputs.size(), 4);
}

TEST_F(SceneFile, AnAreaLightIsAnEmissiveSurfaceAsBrightAsAPointLight) {
    const std::string lamp =
        "[[light]]\nintensity = 6\ncolor = [1, 0.5, 0]\nposition = [0, 2, 0]\ntarget = [0, 0, 0]\n";
    for (const auto& [keys, area] :
         {std::pair("type = 'rectangle'\nsize = [3, 0.5]\n", 1.5F), {"type = 'disc'\nradius = 2\n", 4 * pi}}) {
        const Scene scene = withModel(lamp + keys).at(0);
        const Object& object = scene.objects.at(0);
        vec3 facing(0);
        for (const uvec3 triangle : object.mesh->triangles) {
            const auto corner = [&](unsigned i) { return transformPoint(object.transform, object.mesh->positions[i]); };
            facing += areaVector({corner(triangle.x), corner(triangle.y), corner(triangle.z)});
        }
        EXPECT_THAT(normalize(facing), isAt(0, -1, 0));
        EXPECT_NEAR(length(facing), area, 0.01 * area);
        EXPECT_THAT(bounds(object).center(), isAt(0, 2, 0));
        EXPECT_THAT(scene.materials[object.material].emissive * length(facing), isAt(6, 3, 0));
    }
    EXPECT_THAT(mistake(lamp + "type = 'disc'\nsize = 2"), HasSubstr("size"));
    EXPECT_THAT(mistake(lamp + "type = 'rectangle'\nrange = 2"), HasSubstr("range"));
    EXPECT_THAT(mistake("[[light]]\ntype = 'disc'\nintensity = 1"), HasSubstr("needs a target"));
}

TEST_F(SceneFile, TheAnimationOptionPassesOverStillModels) {
    EXPECT_EQ(load("s.toml", model, {{"animation", "walk"}}).duration, 0);
    EXPECT_THAT(mistake("animation = 'walk'"), HasSubstr("there is no animation 'walk'"));
}

TEST_F(SceneFile, AnOverrideChangesOnlyWhatItNames) {
    const Scene scene =
        withModel("[[material]]\nmatch = 'oak*'\nroughness = 0\n[[material]]\nmatch = ['steel']\ncolor = '#ff0000'\n")
            .at(0);
    EXPECT_EQ(scene.materials[0].roughness, 0);
    EXPECT_EQ(scene.materials[0].specular, 1);
    EXPECT_TRUE(scene.materials[0].texture(Slot::baseColor).image);
    EXPECT_THAT(scene.materials[1].baseColor, isAt(1, 0, 0));
    EXPECT_EQ(scene.materials[1].roughness, 1);
}

TEST_F(SceneFile, ObjectsAreMarkedAndHidden) {
    const Scene scene = withModel(R"(name = "chair"
        [[material]]
        name = "chrome"
        metallic = 1
        normal_texture = "parts/wood.png"
        [[object]]
        match = "chair/seat"
        hidden = true
        [[object]]
        match_material = "steel"
        material = "chrome"
        dynamic = true
        mirror = false
        shadow = false)")
                            .at(0);
    ASSERT_EQ(scene.objects.size(), 1);
    const Object& leg = scene.objects[0];
    EXPECT_TRUE(leg.dynamic && !leg.castsShadow && leg.mirror == false);
    EXPECT_EQ(scene.materials[leg.material].metallic, 1);
    EXPECT_FALSE(leg.mesh->tangents.empty());
}

TEST_F(SceneFile, MotionsCombineAndRepeat) {
    const LoadedScene loaded = load("s.toml", R"([[shape]]
        type = "sphere"
        position = [3, 0, 0]
        orbit = { center = [1, 0, 0], period = 4 }
        swing = { offset = [0, 5, 0], period = 2 }
        spin = { period = -4 })",
                                    {});
    const Object ball = loaded.at(9).objects[0];
    EXPECT_TRUE(ball.dynamic);
    EXPECT_THAT(ball.transform[3], isAt(1, 5, -2));
    EXPECT_THAT(ball.transform[0], isAt(1, 0, 0));
    EXPECT_EQ(loaded.duration, 4);
}

TEST_F(SceneFile, AKeyframedCameraKeepsItsTargetInView) {
    const LoadedScene loaded = withModel(R"([[camera]]
        fov = 90
        target = [0, 1, 0]
        keys = [{ time = 0, position = [-4, 1, 3] }, { time = 2, position = [12, 1, 3] }])");
    const Camera camera = selectCamera(loaded.at(1), Settings());
    EXPECT_THAT(transformPoint(camera.transform, {0, 0, -5}), isAt(0, 1, 0));
    EXPECT_FLOAT_EQ(camera.yfov, pi / 2);
    EXPECT_FALSE(loaded.at(1).objects[0].dynamic);
}

TEST_F(SceneFile, LightsProbesAndEnvironment) {
    writeImage(folder_ / "sky.hdr", ImageF(4, 2, 3, 2), {});
    const std::string toml = model + std::string(R"([environment]
        map = "sky.hdr"
        rotation = 90
        intensity = 3
        [[light]]
        type = "Spot"
        position = [0, 4, 0]
        target = [0, 0, 0]
        color = [1, 0.5, 0]
        intensity = 1000
        outer_angle = 30
        [[probe]]
        position = [0, 1, 0]
        rotation = 30
        box = [[2, 2, 2], [-2, 0, -2]])");
    const Scene scene = load("s.toml", toml, {{"environment.intensity", "5"}}).at(0);
    ASSERT_EQ(scene.lights.size(), 1);
    EXPECT_THAT(scene.lights[0].direction, isAt(0, -1, 0));
    EXPECT_THAT(scene.lights[0].intensity, isAt(1000, 500, 0));
    EXPECT_THAT(scene.probes.at(0).box.min, isAt(-2, 0, -2));
    EXPECT_FLOAT_EQ(scene.probes.at(0).rotation, pi / 6);
    EXPECT_THAT(vec3(scene.environment.map->values[0], scene.environment.intensity, scene.environment.rotation),
                isAt(2, 5, pi / 2));
}

TEST_F(SceneFile, MistakesAreNamedWithTheirLine) {
    for (const auto& [toml, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {"positon = [0, 0, 0]", "s.toml:3:11: unknown key 'positon'. Did you mean 'position'?"},
             {"[[material]]\nmatch = 'stel'", "no material matches 'stel'. Did you mean 'steel'?"},
             {"[[material]]\nname = 'steel'\nroughness = 0", "write match = \"steel\""},
             {"[[material]]\nmatch = '*'\nroughness = 2", "s.toml:5:"},
             {"[[material]]\nmatch = '*'\ncolor = 'red'", "'red' is not a colour"},
             {"[[material]]\nmatch = '*'\ncolor_texture = 'no.png'", "there is no file"},
             {"material = 'gold'", "there is no material 'gold'"},
             {"[[object]]\nmatch = '*'\nhidden = true", "nothing to draw"},
             {"[[model]]\nfile = 's.toml'", "cannot include another"},
             {"[[shape]]\ntype = 'box'\nradius = 1", "unknown key 'radius'"},
             {"[[camera]]\ntarget = [0, 0, 0]", "target must differ"},
             {"[[light]]\ntype = 'spot'\nintensity = 1\nposition = [0, 3, 0]", "needs a target, direction or rotation"},
             {"keys = [{time = 1, scale = 1}, {time = 1, scale = 2}]", "must be later"},
             {"[options]\nfloor = 3", "floor must be a roughness"},
             {"[environment]\nintensty = 2", "environment.intensity"}}) {
        EXPECT_THAT(mistake(toml), HasSubstr(message));
    }
    EXPECT_THAT(refusal("s.toml", "version = 2"), HasSubstr("up to version 1"));
}

TEST_F(SceneFile, TheKeyFollowsEveryOptionThatLoadingReads) {
    const std::string plain = sceneSettingsKey(Settings());
    EXPECT_EQ(sceneSettingsKey(Settings().set("camera", "2").set("time", "3").set("size", "8x8")), plain);
    for (const Override& change : Overrides{{"floor", "0"}, {"camera", "auto"}, {"environment.rotation", "1"}}) {
        EXPECT_NE(sceneSettingsKey(Settings().apply({change})), plain);
    }
}

TEST_F(SceneFile, TheBundledScenesLoadWithNothingApproximated) {
    for (const std::string name : {"gallery", "courtyard", "street", "studio"}) {
        const LoadedScene loaded = load(REFLECTLAB_SOURCE_DIR "/configs/scenes/" + name + ".toml");
        EXPECT_THAT(loaded.notes, testing::IsEmpty());
        EXPECT_THAT(loaded.at(0).objects, Contains(testing::Field(&Object::dynamic, true)));
    }
}

TEST_F(Loading, AKeyThatDependsOnAnotherIsCheckedWhereItStands) {
    const std::string spot = "shape.type = 'box'\n[light]\ntype = 'spot'\nintensity = 1\ndirection = [0, -1, 0]\n";
    EXPECT_EQ(sceneOf("a.toml", spot + "inner_angle = 45").lights.at(0).innerCone, pi / 4);
    EXPECT_THAT(refusal("a.toml", spot + "inner_angle = 46"), HasSubstr("a.toml:6:15: inner_angle must not be larger"));
    EXPECT_THAT(refusal("a.toml", spot + "loop = true"), HasSubstr("a.toml:6:8: unknown key 'loop'"));
    EXPECT_THAT(refusal("a.toml", "[shape]\ntype = 'box'\nradius = 1"), HasSubstr("a.toml:3:10: unknown key 'radius'"));
}

}  // namespace rl
