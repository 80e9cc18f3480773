// Coats, glass and the other layers, from each kind of file.

#include "tests/loading/gltf_builder.hpp"
#include "tests/loading/loading.hpp"

namespace rl {
namespace {

constexpr std::string_view tetrahedron =
    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nusemtl m\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

class LayerImport : public Loading {
protected:
    [[nodiscard]] Material fromObj(const std::string& statements, std::string_view shape = tetrahedron) const {
        folder_.write("a.mtl", "newmtl m\n" + statements);
        return firstMaterial(sceneOf("a.obj", "mtllib a.mtl\n" + std::string(shape)));
    }

    [[nodiscard]] Material fromFbx(const std::string& properties) const {
        return firstMaterial(sceneOf("a.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
}
GlobalSettings: { Properties70: {
    P: "UnitScaleFactor", "double", "Number", "",1
} }
Objects: {
    Geometry: 1, "Geometry::", "Mesh" {
        Vertices: *9 { a: 0,0,0,100,0,0,0,0,-100 }
        PolygonVertexIndex: *3 { a: 0,1,-3 }
        LayerElementMaterial: 0 { MappingInformationType: "AllSame"
            ReferenceInformationType: "IndexToDirect"
            Materials: *1 { a: 0 }
        }
        Layer: 0 { LayerElement: { Type: "LayerElementMaterial"
            TypedIndex: 0
        } }
    }
    Model: 2, "Model::pane", "Mesh" { Version: 232
    }
    Material: 3, "Material::m", "" { ShadingModel: "unknown"
        Properties70: {
)" + properties + R"(
    } }
}
Connections: {
    C: "OO",1,2
    C: "OO",2,0
    C: "OO",3,2
}
)"));
    }

    static Material firstMaterial(const Scene& scene) { return scene.materials.at(scene.objects.at(0).material); }

    static std::string withVariants() {
        GltfBuilder gltf;
        gltf.primitive().merge_patch(R"({"material": 0, "extensions": {"KHR_materials_variants": {"mappings": [
            {"material": 1, "variants": [1, 2]}]}}})"_json);
        return gltf
            .patch(R"({"materials": [{"name": "plain"}, {"name": "velvet"}],
            "extensionsRequired": ["KHR_materials_variants"], "extensions": {"KHR_materials_variants": {"variants": [
            {"name": "Oak"}, {"name": "Peacock"}, {"name": "Mango"}]}}})")
            .text();
    }
};

}  // namespace

TEST_F(LayerImport, GltfExtensionsArriveWithoutANote) {
    writeTexture("a.png", {255, 128, 0, 64});
    GltfBuilder gltf;
    gltf.primitive()["material"] = 0;
    gltf.patch(R"({"extensionsUsed": ["KHR_materials_clearcoat", "KHR_materials_volume", "KHR_materials_sheen",
        "KHR_materials_anisotropy", "KHR_materials_iridescence"], "images": [{"uri": "a.png"}], "textures": [{"source": 0}],
        "materials": [{"extensions": {
            "KHR_materials_transmission": {"transmissionFactor": 1},
            "KHR_materials_volume": {"thicknessFactor": 1, "attenuationColor": [1, 0.5, 0], "attenuationDistance": 3},
            "KHR_materials_clearcoat": {"clearcoatFactor": 0.5, "clearcoatRoughnessFactor": 0.25,
                                        "clearcoatNormalTexture": {"index": 0, "scale": 2}},
            "KHR_materials_sheen": {"sheenColorFactor": [0, 1, 0.5], "sheenRoughnessFactor": 0.75},
            "KHR_materials_anisotropy": {"anisotropyStrength": 0.5, "anisotropyRotation": 1},
            "KHR_materials_iridescence": {"iridescenceFactor": 1, "iridescenceThicknessMaximum": 600}}}]})");
    const LoadedScene loaded = load("a.gltf", gltf.text(), {});
    const Material material = firstMaterial(loaded.at(0));
    EXPECT_THAT(loaded.notes, testing::IsEmpty());
    EXPECT_TRUE(material.boundsVolume());
    EXPECT_THAT(material.attenuation.color * material.attenuation.distance, isAt(3, 1.5F, 0));
    EXPECT_THAT(vec3(material.clearcoat.weight, material.clearcoat.roughness, material.clearcoat.normalScale),
                isAt(0.5F, 0.25F, 2));
    EXPECT_THAT(material.sheen.color, isAt(0, 1, 0.5F));
    EXPECT_THAT(vec3(material.sheen.roughness, material.anisotropy.strength, material.anisotropy.rotation),
                isAt(0.75F, 0.5F, 1));
    EXPECT_THAT(vec3(material.iridescence.ior, material.iridescence.thickness), isAt(1.3F, 100, 600));
    EXPECT_FALSE(loaded.at(0).objects[0].mesh->tangents.empty());

    // A larger copy keeps its colour.
    EXPECT_EQ(firstMaterial(sceneOf("a.toml", "model = {file = 'a.gltf', scale = 10}")).attenuation.distance, 30);
}

TEST_F(LayerImport, AVariantIsChosenByNameOrNumber) {
    const auto chosen = [&](const std::string& variant) {
        return firstMaterial(load("a.gltf", withVariants(), {{"variant", variant}}).at(0)).name;
    };
    EXPECT_EQ(chosen(""), "plain");
    EXPECT_EQ(chosen("Oak"), "plain");
    EXPECT_EQ(chosen("peacock"), "velvet");
    EXPECT_EQ(chosen("2"), "velvet");
    EXPECT_THAT(refusal("a.gltf", withVariants(), {{"variant", "Teak"}}), HasSubstr("1 'Peacock'"));
    EXPECT_THAT(refusal("b.gltf", GltfBuilder().text(), {{"variant", "Teak"}}), HasSubstr("no variant 'Teak'"));

    const Scene both = sceneOf("a.toml", "model = [{file = 'a.gltf'}, {file = 'a.gltf', variant = 'Mango'}]");
    EXPECT_EQ(both.materials[both.objects.at(0).material].name, "plain");
    EXPECT_EQ(both.materials[both.objects.at(1).material].name, "velvet");
}

TEST_F(LayerImport, ObjGlassIsAVolumeIfItIsClosedOrLevel) {
    const std::string glass = "Ni 1.33\nNs 200\nillum 7\n";
    EXPECT_TRUE(fromObj(glass).boundsVolume());
    EXPECT_TRUE(fromObj(glass, "v 0 0 0\nv 0 0 1\nv 1 0 0\nusemtl m\nf 1 2 3\n").boundsVolume());
    EXPECT_FALSE(fromObj(glass, "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n").boundsVolume());
    EXPECT_THAT(fromObj("Tf 0.9 0.2 0.1\nillum 6\n").baseColor, isAt(0.9F, 0.2F, 0.1F));
    EXPECT_THAT(fromObj(glass + "Tf 0.1 0.1 0.1\n").baseColor, isAt(1, 1, 1));
    EXPECT_THAT(fromObj(glass + "Tf 0.1\n").baseColor, isAt(1, 1, 1));
}

TEST_F(LayerImport, ObjHasCoatsAndSheen) {
    const Material paint = fromObj("Kd 1 0 0\nPr 0.4\nPc 0.75\nPcr 0.25\nPs 0.5\naniso 0.5\n");
    EXPECT_THAT(vec3(paint.clearcoat.weight, paint.clearcoat.roughness, paint.roughness), isAt(0.75F, 0.25F, 0.4F));
    EXPECT_THAT(paint.sheen.color, isAt(0.5F, 0.5F, 0.5F));
    const Material plain = fromObj("Kd 1 0 0\n");
    EXPECT_THAT(vec3(plain.clearcoat.weight, plain.transmission, plain.sheen.color.r), isAt(0, 0, 0));
}

TEST_F(LayerImport, FbxHasThemFromMayaAndMax) {
    const Material maya = fromFbx(R"(P: "Maya|coat", "float", "", "",0.5
        P: "Maya|coatRoughness", "float", "", "",0.25
        P: "Maya|transmission", "float", "", "",1
        P: "Maya|transmissionColor", "Vector3D", "Vector", "",1,0.5,0
        P: "Maya|transmissionDepth", "float", "", "",10
        P: "Maya|specularIOR", "float", "", "",1.25
        P: "Maya|thinWalled", "bool", "", "",0)");
    EXPECT_TRUE(maya.boundsVolume());
    EXPECT_THAT(vec3(maya.clearcoat.weight, maya.clearcoat.roughness, maya.ior), isAt(0.5F, 0.25F, 1.25F));
    EXPECT_THAT(maya.attenuation.color * maya.attenuation.distance, isAt(0.1F, 0.05F, 0));

    const Material max = fromFbx(R"(P: "3dsMax|Parameters|coating", "Float", "", "A",1
        P: "3dsMax|Parameters|transparency", "Float", "", "A",1
        P: "3dsMax|Parameters|trans_color", "ColorAndAlpha", "", "A",0,1,0.5,1
        P: "3dsMax|Parameters|thin_walled", "Bool", "", "A",1)");
    EXPECT_THAT(vec3(max.clearcoat.weight, max.transmission, max.volume), isAt(1, 1, 0));
    EXPECT_THAT(max.baseColor, isAt(0, 1, 0.5F));
}

TEST_F(LayerImport, TheSceneFileSetsEachLayer) {
    writeTexture("a.png", {255, 128, 0, 64});
    const auto shape = [&](const std::string& keys) {
        return firstMaterial(sceneOf("a.toml", "[shape]\ntype = 'box'\n[shape.material]\n" + keys));
    };
    const Material water = shape("attenuation_color = [0.5, 1, 1]\nripples = 0.25\nripple_length = 2");
    EXPECT_TRUE(water.boundsVolume());
    EXPECT_THAT(vec3(water.attenuation.distance, water.ripples.slope, water.ripples.length), isAt(1, 0.25F, 2));
    EXPECT_EQ(shape("volume = true\ntransmission = 0.5").transmission, 0.5);
    EXPECT_EQ(shape("clearcoat_texture = 'a.png'").clearcoat.weight, 1);
    EXPECT_EQ(shape("clearcoat_texture = 'a.png'\nclearcoat = 0.5").clearcoat.weight, 0.5);
    EXPECT_NEAR(shape("anisotropy = 1\nanisotropy_rotation = 90").anisotropy.rotation, pi / 2, 1e-6);
    EXPECT_EQ(shape("iridescence = 1\niridescence_thickness = 300").iridescence.thickness, vec2(300));
    EXPECT_THAT(refusal("a.toml", "shape = {type = 'box', material.attenuation_distance = 0}"),
                HasSubstr("attenuation_distance"));
}

}  // namespace rl
