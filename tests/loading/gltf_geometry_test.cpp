#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <random>

#include "tests/loading/gltf_builder.hpp"
#include "tests/loading/loading.hpp"

namespace rl {
namespace {

class GltfGeometry : public Loading {
protected:
    [[nodiscard]] Object object(double seconds = 0) const {
        return load("a.gltf", gltf_.text(), {}).at(seconds).objects.at(0);
    }
    [[nodiscard]] std::string refused() const { return refusal("a.gltf", gltf_.text()); }

    /// Two joints, of which the second is 2 units up.
    void addSkin() {
        gltf_.patch(R"({"scenes": [{"nodes": [0, 1, 2]}], "skins": [{"joints": [1, 2]}], "nodes": [
            {"mesh": 0, "skin": 0, "translation": [9, 9, 9]}, {"name": "x"}, {"name": "x", "translation": [0, 2, 0]}]})");
        attribute("JOINTS_0") = gltf_.add<uint8_t>("VEC4", {0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0});
        attribute("WEIGHTS_0") = gltf_.add<uint8_t>("VEC4", {255, 0, 0, 0, 255, 0, 0, 0, 204, 51, 0, 0}, true);
    }

    nlohmann::json& attribute(const char* name) { return gltf_.primitive()["attributes"][name]; }

    GltfBuilder gltf_;
};

void collectValues(nlohmann::json& json, std::vector<nlohmann::json*>& values) {
    if (!json.is_structured()) return;
    for (nlohmann::json& child : json) {
        values.push_back(&child);
        collectValues(child, values);
    }
}

}  // namespace

TEST_F(GltfGeometry, IntegerAttributesKeepTheirValues) {
    attribute("POSITION") = gltf_.add<int16_t>("VEC3", {0, 0, 0, -300, 0, 0, 0, 7, 0});
    attribute("TEXCOORD_0") = gltf_.add<uint16_t>("VEC2", {0, 0, 65535, 13107, 0, 0}, true);
    attribute("COLOR_0") = gltf_.add<float>("VEC3", {1, 0, 0, 0, 0.5F, 0, 0, 0, 1});
    const Object found = object();
    EXPECT_THAT(cornerOf(found, 1), isAt(-300, 0, 0));
    EXPECT_THAT(vec3(found.mesh->uvs[0][1], 0), isAt(1, 0.2F, 0));
    EXPECT_EQ(found.mesh->colors[1], vec4(0, 0.5F, 0, 1));
    EXPECT_THAT(found.mesh->normals[0], isAt(0, 0, -1));
}

TEST_F(GltfGeometry, SparseValuesReplaceDenseOnes) {
    const size_t rows = gltf_.add<uint8_t>("SCALAR", {2});
    const size_t values = gltf_.add<float>("VEC3", {0, 5, 0});
    gltf_.json["accessors"][0]["sparse"] = {{"count", 1},
                                            {"indices", {{"bufferView", rows}, {"componentType", 5121}}},
                                            {"values", {{"bufferView", values}}}};
    EXPECT_THAT(cornerOf(object(), 2), isAt(0, 5, 0));
}

TEST_F(GltfGeometry, StripsAndFansKeepTheirWinding) {
    attribute("POSITION") = gltf_.add<float>("VEC3", {9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    for (const int mode : {5, 6}) {
        gltf_.primitive()["mode"] = mode;
        gltf_.primitive()["indices"] =
            gltf_.add("SCALAR", mode == 5 ? std::vector{1U, 2U, 3U, 4U} : std::vector{1U, 2U, 4U, 3U});
        const Object found = object();
        EXPECT_EQ(found.mesh->triangles.size(), 2);
        EXPECT_THAT(found.mesh->normals, testing::Each(isAt(0, 0, 1)));
        EXPECT_THAT(bounds(found).max, isAt(1, 1, 0));
    }
}

TEST_F(GltfGeometry, SuppliedTangentsKeepTheirSign) {
    attribute("NORMAL") = gltf_.add<float>("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
    attribute("TANGENT") = gltf_.add<float>("VEC4", {1, 0, 0, -1, 1, 0, 0, 1, 1, 0, 0, 1});
    EXPECT_EQ(object().mesh->tangents.at(0), vec4(1, 0, 0, -1));
}

TEST_F(GltfGeometry, DracoWithWideIndicesLoads) {
    draco::TriangleSoupMeshBuilder soup;
    soup.Start(1);
    const std::array<vec3, 3> corners{{{0, 0, 0}, {3, 0, 0}, {0, 4, 0}}};
    const int position = soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    soup.SetAttributeValuesForFace(position, draco::FaceIndex(0), corners.data(), &corners[1], &corners[2]);
    draco::EncoderBuffer encoded;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*soup.Finalize(), &encoded).ok());
    const size_t view = gltf_.add("SCALAR", *encoded.buffer());
    gltf_.primitive()["indices"] = gltf_.add<uint32_t>("SCALAR", {0, 0, 0});
    for (nlohmann::json& accessor : gltf_.json["accessors"]) accessor.erase("bufferView");
    gltf_.primitive()["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", view},
                                                                     {"attributes", {{"POSITION", 0}}}};
    EXPECT_THAT(bounds(object()).max, isAt(3, 4, 0));
}

TEST_F(GltfGeometry, MeshoptLoads) {
    const std::array<vec3, 3> corners{{{0, 0, 0}, {3, 0, 0}, {0, 4, 0}}};
    std::vector<uint8_t> encoded(meshopt_encodeVertexBufferBound(3, sizeof(vec3)));
    encoded.resize(meshopt_encodeVertexBuffer(encoded.data(), encoded.size(), corners.data(), 3, sizeof(vec3)));
    const size_t view = gltf_.add("SCALAR", encoded);
    nlohmann::json settings = gltf_.json["bufferViews"][view];
    settings.update({{"mode", "ATTRIBUTES"}, {"count", 3}, {"byteStride", 12}});
    gltf_.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"] = settings;
    EXPECT_THAT(cornerOf(object(), 2), isAt(0, 4, 0));
}

TEST_F(GltfGeometry, InstancesAreExpandedInsideTheirNode) {
    const size_t offsets = gltf_.add<float>("VEC3", {0, 0, 0, 5, 0, 0});
    gltf_.json["nodes"][0]["scale"] = {2, 2, 2};
    gltf_.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = offsets;
    EXPECT_THAT(cornerOf(sceneOf("a.gltf", gltf_.text()).objects.at(1), 1), isAt(12, 0, 0));
}

TEST_F(GltfGeometry, EachInterpolationIsPlayed) {
    for (const auto& [mode, expected] : {std::pair{"STEP", 0.0F}, {"LINEAR", 2.0F}, {"CUBICSPLINE", 1.25F}}) {
        gltf_ = {};
        std::vector<float> values(mode == std::string("CUBICSPLINE") ? 18 : 6);
        values[values.size() == 6 ? 3 : 12] = 8;
        gltf_.animate(0, "translation", gltf_.add("VEC3", values), mode);
        EXPECT_THAT(cornerOf(object(0.25), 0), isAt(expected, 0, 0)) << mode;
    }
}

TEST_F(GltfGeometry, IntegerRotationKeysTurnAMirroredNode) {
    gltf_.json["nodes"][0]["scale"] = {-1, 1, 1};
    gltf_.animate(0, "rotation", gltf_.add<int16_t>("VEC4", {0, 0, 0, 32767, 0, 0, 32767, 0}, true));
    EXPECT_THAT(cornerOf(object(0.5), 1), isAt(0, -1, 0));
}

TEST_F(GltfGeometry, AClipIsChosenByName) {
    gltf_.animate(0, "translation", gltf_.add<float>("VEC3", {0, 0, 0, 1, 0, 0}));
    gltf_.animate(0, "translation", gltf_.add<float>("VEC3", {0, 7, 0, 0, 9, 0}), "STEP");
    EXPECT_THAT(cornerOf(object(1), 0), isAt(1, 0, 0));
    const Scene second = load("a.gltf", gltf_.text(), {{"animation", "TRANSLATIONstep"}}).at(1);
    EXPECT_THAT(cornerOf(second.objects[0], 0), isAt(0, 9, 0));
    EXPECT_THAT(refusal("a.gltf", gltf_.text(), {{"animation", "run"}}), HasSubstr("1 'translationSTEP'"));
}

TEST_F(GltfGeometry, AnAnimationPointerMovesNothing) {
    gltf_.animate(0, "pointer", gltf_.add<float>("VEC3", {0, 0, 0, 1, 1, 1}));
    const LoadedScene loaded =
        load("a.gltf", gltf_.patch(R"({"extensionsUsed": ["KHR_animation_pointer"]})").text(), {});
    EXPECT_EQ(loaded.duration, 0);
    EXPECT_THAT(loaded.notes, Contains(HasSubstr("KHR_animation_pointer")));
}

TEST_F(GltfGeometry, ASkinNeedsNoBindMatricesAndIgnoresItsNode) {
    addSkin();
    EXPECT_FALSE(object().dynamic);
    EXPECT_THAT(cornerOf(object(), 1), isAt(1, 2, 0));
    EXPECT_THAT(cornerOf(object(), 2), isAt(0, 1.4F, 0));
    gltf_.animate(2, "translation", gltf_.add<float>("VEC3", {0, 0, 0, 0, 0, 10}));
    EXPECT_TRUE(object().dynamic);
    EXPECT_THAT(cornerOf(object(0.5), 2), isAt(0, 1, 1));
}

TEST_F(GltfGeometry, ASecondSetOfJointsCounts) {
    addSkin();
    attribute("WEIGHTS_0") = gltf_.add<float>("VEC4", {0.5F, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    attribute("JOINTS_1") = gltf_.add("VEC4", std::vector<uint8_t>(12, 1));
    attribute("WEIGHTS_1") = gltf_.add<float>("VEC4", {0.5F, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    EXPECT_THAT(cornerOf(object(), 0), isAt(0, 1, 0));
}

TEST_F(GltfGeometry, MorphWeightsMayBeNegativeOrCubic) {
    for (const float axis : {0.0F, 1.0F}) {
        const size_t offsets = gltf_.add<float>("VEC3", {1 - axis, 0, axis, 0, 0, 0, 0, 0, 0});
        gltf_.primitive()["targets"].push_back({{"POSITION", offsets}});
    }
    gltf_.json["nodes"][0]["weights"] = {-2, 0.5};
    EXPECT_THAT(cornerOf(object(), 0), isAt(-2, 0, 0.5F));
    gltf_.animate(0, "weights", gltf_.add<float>("SCALAR", {0, 0, 0, 0, 0, 0, 0, 0, -1, 4, 0, 0}), "CUBICSPLINE");
    EXPECT_THAT(cornerOf(object(0.5), 0), isAt(-0.5F, 0, 2));
}

TEST_F(GltfGeometry, MissingNormalsAreThoseOfTheMorphedShape) {
    // A flat square, of which one half folds up.
    attribute("POSITION") = gltf_.add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0});
    gltf_.primitive()["indices"] = gltf_.add<uint16_t>("SCALAR", {0, 1, 2, 0, 2, 3});
    gltf_.primitive()["targets"][0]["POSITION"] = gltf_.add<float>("VEC3", {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1});
    gltf_.json["nodes"][0]["weights"] = {1};
    const Object folded = object();
    for (int corner = 0; corner < 3; ++corner) {
        EXPECT_THAT(folded.mesh->normals[folded.mesh->triangles[0][corner]], isAt(0, 0, 1));
        EXPECT_THAT(folded.mesh->normals[folded.mesh->triangles[1][corner]], isAt(1, 0, 0));
    }
}

TEST_F(GltfGeometry, AMirroredSkinKeepsItsFrontAndItsBitangent) {
    addSkin();
    attribute("NORMAL") = gltf_.add<float>("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
    attribute("TANGENT") = gltf_.add<float>("VEC4", {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1});
    for (const size_t joint : {1U, 2U}) gltf_.json["nodes"][joint]["scale"] = {-1, 1, 1};
    const Object mirrored = object();
    const Mesh& mesh = *mirrored.mesh;
    EXPECT_THAT(normalize(areaVector(mesh, mesh.triangles[0], mirrored.transform)), isAt(0, 0, 1));
    EXPECT_THAT(cross(mesh.normals[0], vec3(mesh.tangents.at(0))) * mesh.tangents[0].w, isAt(0, 1, 0));
}

TEST_F(GltfGeometry, BrokenFilesAreRefusedByCause) {
    const auto with = [&](std::string_view patch) { return refusal("a.gltf", GltfBuilder().patch(patch).text()); };
    EXPECT_THAT(with(R"({"extensionsRequired": ["ACME_wormholes"]})"), HasSubstr("ACME_wormholes"));
    EXPECT_THAT(with(R"({"nodes": [{"mesh": 0, "children": [0]}]})"), HasSubstr("two parents"));
    EXPECT_THAT(with(R"({"nodes": [{"mesh": 4}]})"), HasSubstr("meshes[4]"));
    EXPECT_THAT(with(R"({"nodes": [{"mesh": 0, "scale": [0, 0, 0]}]})"), HasSubstr("one point"));
    EXPECT_THAT(with(R"({"nodes": [{}]})"), HasSubstr("no triangles"));
    EXPECT_THAT(with(R"({"buffers": [{"uri": "gone.bin"}]})"), HasSubstr("'gone.bin' was not found"));
    EXPECT_THAT(with(R"({"buffers": [{"uri": "data:;base64,AAAA"}]})"), HasSubstr("has 3 bytes, and needs 36"));
    EXPECT_THAT(refusal("a.glb", std::string("glTF\2\0\0\0....\xff\0\0\0JSON{", 21)), HasSubstr("cut short"));
    EXPECT_THAT(refusal("a.glb", "version https://git-lfs.github.com/spec/v1"), HasSubstr("git lfs pull"));
    attribute("POSITION") = gltf_.add<float>("VEC3", {0, 0, 0, infinity, 0, 0, 0, 1, 0});
    EXPECT_THAT(refused(), HasSubstr("infinite"));
}

TEST_F(GltfGeometry, LimitsAreCheckedBeforeAnyWork) {
    for (size_t node = 1; node < 1000; ++node) gltf_.json["nodes"][node - 1]["children"] = {node};
    gltf_.json["nodes"][999]["mesh"] = 0;
    EXPECT_EQ(sceneOf("a.gltf", gltf_.text()).objects.size(), 2);
    gltf_.json["nodes"][999]["children"] = {1000};
    EXPECT_THAT(refused(), HasSubstr("nested nodes are past the limit of 1000"));
    gltf_ = {};
    gltf_.json["accessors"][0]["count"] = 4'000'000'000;
    EXPECT_THAT(refused(), HasSubstr("triangles are past the limit"));
    gltf_.json["accessors"][0]["count"] = 90'000'000;
    EXPECT_THAT(refused(), HasSubstr("past the end"));

    // The positions are past the end still, so the objects must have been counted first.
    gltf_.json["accessors"][0]["count"] = 30;
    gltf_.json["meshes"][0]["primitives"] = std::vector(1000, gltf_.primitive());
    for (size_t node = 1; node <= 1000; ++node) {
        gltf_.json["nodes"][node]["mesh"] = 0;
        gltf_.json["scenes"][0]["nodes"].push_back(node);
    }
    EXPECT_THAT(refused(), HasSubstr("1000001 objects are past the limit"));
}

TEST_F(GltfGeometry, AnyLayoutOfABufferGivesTheSameTriangles) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 40; ++trial) {
        const size_t stride = 3 + random() % 5;
        const size_t offset = random() % 4;
        std::vector<int16_t> stored(offset + 20 * stride);
        for (int16_t& value : stored) value = static_cast<int16_t>(random() % 2000) - 1000;
        std::vector<uint8_t> indices(3 * (1 + random() % 6));
        for (uint8_t& index : indices) index = static_cast<uint8_t>(random() % 20);
        gltf_ = {};
        const size_t positions = gltf_.add("VEC3", stored);
        gltf_.json["accessors"][positions].update({{"count", 20}, {"byteOffset", 2 * offset}});
        gltf_.json["bufferViews"][positions]["byteStride"] = 2 * stride;
        attribute("POSITION") = positions;
        gltf_.primitive()["indices"] = gltf_.add("SCALAR", indices);
        const Object found = object();
        for (size_t corner = 0; corner < indices.size(); ++corner) {
            const int16_t* xyz = &stored[offset + indices[corner] * stride];
            ASSERT_EQ(cornerOf(found, static_cast<int>(corner)), vec3(xyz[0], xyz[1], xyz[2])) << "trial " << trial;
        }
    }
}

TEST_F(GltfGeometry, AnyDamagedValueLoadsOrIsAnInputError) {
    addSkin();
    gltf_.primitive().update({{"targets", {{{"POSITION", 0}}}}, {"material", 0}});
    gltf_.patch(R"({"materials": [{"name": "m", "alphaMode": "MASK", "emissiveFactor": [1, 1, 1]}]})");
    gltf_.animate(2, "scale", gltf_.add<float>("VEC3", {1, 1, 1, 2, 2, 2}));
    const auto damage =
        nlohmann::json::parse(R"([null, -1, 0, 1, 2, 7, 0.5, 1e30, 4294967296, "", [], [0], {}, true])");
    std::mt19937 random(2);
    int refusals = 0;
    for (int trial = 0; trial < 600; ++trial) {
        GltfBuilder damaged = gltf_;
        std::vector<nlohmann::json*> values;
        collectValues(damaged.json, values);
        *values[random() % values.size()] = damage[random() % damage.size()];
        refusals += refusal("a.gltf", damaged.text(), {{"lights", "file"}}).find("a.gltf") == std::string::npos ? 0 : 1;
    }
    EXPECT_THAT(refusals, testing::AllOf(testing::Gt(100), testing::Lt(590)));
}

}  // namespace rl
