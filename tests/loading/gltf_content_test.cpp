#include "tests/loading/gltf_builder.hpp"
#include "tests/loading/loading.hpp"

namespace rl {
namespace {

class GltfContent : public Loading {
protected:
    LoadedScene withMaterial(std::string_view patch) const {
        GltfBuilder gltf;
        gltf.primitive()["material"] = 1;
        return load("a.gltf", gltf.patch(patch).text(), {});
    }
};

}  // namespace

TEST_F(GltfContent, CamerasStandWhereTheirNodesDo) {
    const Scene scene = sceneOf("a.gltf", GltfBuilder()
                                              .patch(R"({"scenes": [{"nodes": [0, 1, 2, 3]}],
        "nodes": [{"mesh": 0}, {"name": "Wide", "camera": 0, "translation": [1, 2, 3], "scale": [5, 5, 5]},
                  {"name": "Wide", "camera": 0, "rotation": [0, 1, 0, 0]}, {"camera": 1}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "aspectRatio": 2, "znear": 0.25}},
                    {"name": "plan", "type": "orthographic", "orthographic": {"xmag": 3, "ymag": 2}}]})")
                                              .text());
    ASSERT_EQ(scene.cameras.size(), 3);
    EXPECT_THAT(transformPoint(scene.cameras[0].transform, {0, 0, -1}), isAt(1, 2, 2));
    EXPECT_EQ(scene.cameras[0].yfov, 1);
    EXPECT_EQ(scene.cameras[0].near, 0.25);
    EXPECT_THAT(selectCamera(scene, Settings().set("camera", "1")).transform[2], isAt(0, 0, -1));
    EXPECT_EQ(selectCamera(scene, Settings().set("camera", "Plan")).orthoHeight, 4);
    EXPECT_THAT(inputError([&] { selectCamera(scene, Settings().set("camera", "top")); }),
                HasSubstr("0 'Wide', 1 'Wide', 2 'plan'"));
}

TEST_F(GltfContent, ASharedLightShinesFromEachNode) {
    const Scene scene = sceneOf("a.gltf", GltfBuilder()
                                              .patch(R"({"scenes": [{"nodes": [0, 1, 2]}],
        "nodes": [{"mesh": 0}, {"name": "a", "translation": [0, 0, 4], "extensions": {"KHR_lights_punctual": {"light": 0}}},
                  {"name": "a", "translation": [0, 0, 6], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "color": [1, 0.5, 0], "intensity": 8,
            "range": 20, "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}}]}}})")
                                              .text());
    ASSERT_EQ(scene.lights.size(), 2);
    const Light& light = scene.lights[1];
    EXPECT_THAT(light.position, isAt(0, 0, 6));
    EXPECT_THAT(light.direction, isAt(0, 0, -1));
    EXPECT_THAT(light.intensity, isAt(8, 4, 0));
    EXPECT_THAT(vec3(light.range, light.innerCone, light.outerCone), isAt(20, 0.25F, 0.5F));
}

TEST_F(GltfContent, MaterialExtensionsArriveOrAreNoted) {
    const LoadedScene loaded = withMaterial(R"({"extensionsUsed": ["KHR_materials_dispersion"], "materials": [{}, {
        "name": "glow", "emissiveFactor": [1, 0.5, 0], "extensions": {
            "KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_transmission": {"transmissionFactor": 1},
            "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [2, 1, 0]}}}]})");
    const Material material = loaded.at(0).materials.at(0);
    EXPECT_EQ(material.name, "glow");
    EXPECT_THAT(material.emissive, isAt(4, 2, 0));
    EXPECT_THAT(material.specular * material.specularColor, isAt(1, 0.5F, 0));
    EXPECT_THAT(vec3(material.ior, material.metallic, material.transmission), isAt(1.5F, 1, 1));
    EXPECT_THAT(loaded.notes, testing::ElementsAre(HasSubstr("dispersion")));
}

TEST_F(GltfContent, TexturesKeepTheirTransformAndSampler) {
    writeTexture("Maps/My Wood.PNG", {255, 128, 0, 64});
    const LoadedScene loaded = withMaterial(R"({"images": [{"uri": "maps/my%20wood.png"}, {"uri": "lost.png"}],
        "samplers": [{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}],
        "textures": [{"sampler": 0, "extensions": {"EXT_texture_webp": {"source": 0}}}, {"source": 1}],
        "materials": [{}, {"normalTexture": {"index": 1}, "emissiveTexture": {"index": 0, "extensions": {
            "KHR_texture_transform": {"texCoord": 1, "offset": [5, 6], "scale": [2, 3], "rotation": 1.5707963}}}}]})");
    const TextureRef texture = loaded.at(0).materials[0].texture(Slot::emissive);
    EXPECT_THAT(texture.image->values, testing::ElementsAre(255, 128, 0, 64));
    EXPECT_THAT(vec3(texture.transform * vec3(1, 1, 1), texture.uvSet), isAt(8, 4, 1));
    EXPECT_THAT(texture.wrap, testing::ElementsAre(Wrap::clamp, Wrap::mirror));
    EXPECT_TRUE(texture.nearest);
    EXPECT_THAT(loaded.missingTextures, testing::ElementsAre("lost.png"));
    EXPECT_THAT(loaded.inputs, Contains(folder_ / "Maps/My Wood.PNG"));
}

TEST_F(GltfContent, GlossinessBecomesRoughness) {
    writeTexture("gloss.png", {9, 9, 9, 102});
    const Material material = withMaterial(R"({"images": [{"uri": "gloss.png"}], "textures": [{"source": 0}],
        "materials": [{}, {"extensions": {"KHR_materials_pbrSpecularGlossiness": {
            "glossinessFactor": 0.5, "specularGlossinessTexture": {"index": 0}}}}]})")
                                  .at(0)
                                  .materials[0];
    EXPECT_NEAR(material.roughness * toUnit(material.texture(Slot::metalRough).image->values[1]), 0.8, 0.005);
    EXPECT_EQ(material.metallic, 0);
}

TEST_F(GltfContent, BuffersAreFoundAndDecoded) {
    GltfBuilder gltf;
    folder_.write("my data.bin", gltf.buffer);
    for (const char* uri :
         {"my%20data.bin", "data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}) {
        gltf.json["buffers"][0]["uri"] = uri;
        EXPECT_THAT(bounds(sceneOf("a.GLTF", "\xEF\xBB\xBF" + gltf.text())).max, isAt(1, 1, 0));
    }
}

}  // namespace rl
