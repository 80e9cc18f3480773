#include "tests/loading/loading.hpp"

namespace rl {
namespace {

constexpr std::string_view objTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3\n";

class Formats : public Loading {
protected:
    LoadedScene withMtl(const std::string& statements, const std::string& header = {}) const {
        folder_.write("a.mtl", header + "newmtl m\n" + statements);
        return load("a.obj", "mtllib a.mtl\n" + std::string(objTriangle), {});
    }

    Material mtl(const std::string& statements, const std::string& header = {}) const {
        return withMtl(statements, header).at(0).materials.at(0);
    }
};

}  // namespace

TEST_F(Formats, PhongBecomesMetallicRoughness) {
    const Material plastic = mtl("Kd 0.5 \nKs 0.5\nNs 30\nNi 1\nKe 4 5 6 # hot\n");
    EXPECT_THAT(plastic.baseColor, isAt(0.5F, 0.5F, 0.5F));
    EXPECT_THAT(vec3(plastic.roughness, plastic.metallic, plastic.ior), isAt(0.5F, 0, 1.5F));
    EXPECT_THAT(plastic.emissive, isAt(4, 5, 6));

    const Material mirror = mtl("Kd 0 0 0\nKs 0.9 0.9 0.9\nNs 1000\nillum 5\n");
    EXPECT_THAT(vec3(mirror.roughness, mirror.metallic, mirror.baseColor.r), isAt(0, 1, 0.9F));
    EXPECT_EQ(mtl("Ni 1.33\nNs 200\nillum 7\n").transmission, 1);
    EXPECT_FALSE(mtl("Kd 1 0 0\nTf 1 1 1\nillum 4\n").blended());
    EXPECT_FALSE(mtl("d 1\nTr 1\n").blended());
    EXPECT_EQ(mtl("Tr 0.25\n").baseColor.a, 0.75);
    EXPECT_EQ(mtl("Ns 1000\nPr 0.75\n").roughness, 0.75);
}

TEST_F(Formats, BlendersMtlGivesBackItsSettings) {
    const Material gold =
        mtl("Ns 810\nKa 1 1 1\nKd 1 0.7 0.2\nKs 0.5 0.5 0.5\nillum 3\n", "# Blender 3.4.1 MTL File\n");
    EXPECT_THAT(vec3(gold.roughness, gold.metallic, gold.baseColor.g), isAt(0.1F, 1, 0.7F));
}

TEST_F(Formats, TheVersionOfBlenderSaysWhatItsExponentsMean) {
    const auto roughness = [&](const std::string& objHeader, const char* exponent) {
        folder_.write("a.mtl", "# Blender MTL File: 'a.blend'\nnewmtl m\nKs 0.5 0.5 0.5\nNs " + std::string(exponent));
        return sceneOf("a.obj", objHeader + "mtllib a.mtl\n" + std::string(objTriangle)).materials.at(0).roughness;
    };
    EXPECT_EQ(roughness("", "900"), 0);
    EXPECT_FLOAT_EQ(roughness("# Blender v2.80 (sub 75) OBJ File: ''\n", "225"), 0.5F);
    EXPECT_FLOAT_EQ(roughness("# Blender v3.0.1 OBJ File: ''\n", "225"), 0.5F);
    EXPECT_FLOAT_EQ(roughness("# Blender v3.1.2 OBJ File: ''\n", "250"), 0.5F);
    EXPECT_FLOAT_EQ(roughness("# Blender v2.79 (sub 0) OBJ File: ''\n", "30"), 0.5F);  // A Phong exponent.
}

TEST_F(Formats, ObjNumbersAndCommentsMayBeWrittenAsPeopleDo) {
    for (const char* vertex : {"v 3 .5 0", "v 3. +.5 0.", "v +3. 5e-1 -.0", "v 3 0.5 0 # 1 2", "v 3 \\\r\n .5 0",
                               "v\t6 1 0 2", "v 3 .5 0 1 1 1 1"}) {
        const std::string text =
            fmt::format("v 9 9 9\nv 0 0 0\nv 1 0 0\n{}\nvt .5 .25\nf -3/1 -2/1 \\\n-1/1 # top\n", vertex);
        const Object object = sceneOf("a.obj", text).objects.at(0);
        EXPECT_THAT(cornerOf(object, 2), isAt(3, 0.5F, 0)) << vertex;
        EXPECT_EQ(object.mesh->uvs[0].at(0), vec2(0.5F, 0.75F));
    }
    EXPECT_THAT(refusal("a.obj", "v 1 2\n" + std::string(objTriangle)), HasSubstr("'v 1 2' needs three coordinates"));
    EXPECT_THAT(refusal("a.obj", "v 1 x 3\n" + std::string(objTriangle)), HasSubstr("'x' is not a number"));
}

TEST_F(Formats, MtlMapsKeepTheirOptions) {
    writeTexture("textures/oak floor.png", {200, 100, 0, 255});
    const Material material = mtl("Kd 0 0 0\nMAP_KD -s 2 4 -o 0.5 0.25 -clamp on C:\\Users\\me\\Oak Floor.PNG\r\n");
    const TextureRef& texture = material.texture(Slot::baseColor);
    ASSERT_TRUE(texture.image);
    EXPECT_THAT(material.baseColor, isAt(1, 1, 1));
    // The file's (1, 1) goes to (2.5, 4.25); v runs the other way here.
    EXPECT_THAT(vec3(texture.transform * vec3(1, 0, 1), 0), isAt(2.5F, -3.25F, 0));
    EXPECT_EQ(texture.wrap[0], Wrap::clamp);
    EXPECT_THAT(withMtl("map_Kd ..\\gone.jpg\n").missingTextures, testing::ElementsAre("..\\gone.jpg"));
}

TEST_F(Formats, MtlMapsArePackedAsInGltf) {
    writeTexture("rough.png", {51, 51, 51, 255});
    writeTexture("holes.png", {0, 0, 0, 255, 255, 255, 255, 255});
    const Material material = mtl("map_Pr rough.png\nPm 1\nmap_d holes.png\n");
    EXPECT_THAT(material.texture(Slot::metalRough).image->values, testing::ElementsAre(255, 51, 255, 255));
    EXPECT_THAT(material.texture(Slot::baseColor).image->values,
                testing::ElementsAre(255, 255, 255, 0, 255, 255, 255, 255));
    EXPECT_EQ(material.alphaMode, AlphaMode::mask);
}

TEST_F(Formats, ABumpMapIsHeightsOrNormals) {
    writeTexture("normals.png", {140, 120, 250, 255});
    const Scene scene = withMtl("map_Bump -bm 0.5 normals.png\n").at(0);
    EXPECT_EQ(scene.materials[0].texture(Slot::normal).image->values[0], 140);
    EXPECT_EQ(scene.materials[0].normalScale, 0.5);
    EXPECT_EQ(scene.objects[0].mesh->tangents.at(0), vec4(1, 0, 0, 1));

    writeTexture("ramp.png", {0, 0, 0, 255, 128, 128, 128, 255, 255, 255, 255, 255});
    const auto normals = mtl("bump ramp.png\n").texture(Slot::normal).image;
    EXPECT_LT(normals->pixel(1, 0)[0], 128);  // It rises to the right, so it leans left.
    EXPECT_EQ(normals->pixel(1, 0)[2], 255);
}

TEST_F(Formats, MaterialLibrariesAreFoundHoweverTheyAreNamed) {
    folder_.write("One.MTL", "\xEF\xBB\xBFnewmtl m\r\nKd 1 0 0\r\n");
    folder_.write("two.mtl", "newmtl other\nKd 0 1 0\n");
    const std::string body(objTriangle);
    for (const std::string& obj : {"mtllib one.mtl two.mtl\n" + body, body + "mtllib two.mtl\nmtllib .\\one.mtl",
                                   "\xEF\xBB\xBFmtllib one.mtl\r" + body}) {
        EXPECT_THAT(sceneOf("b.obj", obj).materials.at(0).baseColor, isAt(1, 0, 0)) << obj;
    }
    EXPECT_THAT(load("b.obj", "mtllib lost.mtl\n" + body, {}).notes, Contains(HasSubstr("'lost.mtl' was not found")));
    EXPECT_THAT(load("b.obj", "mtllib two.mtl\n" + body, {}).notes,
                Contains(HasSubstr("'m', are used but not defined")));
    EXPECT_THAT(inputError([&] { mtl("Kd 0,5 0,5 0,5\n"); }), HasSubstr("decimal point"));
}

TEST_F(Formats, ObjNamesMayHaveQuotesAndComments) {
    writeTexture("oak #2.png", {200, 100, 0, 255});
    folder_.write("other.mtl", "");
    folder_.write("my room.mtl",
                  "newmtl m # the floor\nKd 1. 0 0\nmap_Ke oak #2.png # glow\n"
                  "newmtl Colour #ff0000\nKd 0 1 0\nnewmtl Colour #00ff00\nKd 0 0 1\nmap_Ke \"oak #2.png\" #glow\n");
    for (const char* library : {R"("my room.mtl")", "'my room.mtl'", R"("other.mtl" "my room.mtl" # both)",
                                "my room.mtl # materials", R"(other.mtl "my room.mtl")"}) {
        const LoadedScene loaded = load("b.obj",
                                        fmt::format("mtllib {}\n{}usemtl Colour #00ff00\nf 1 3 2\nusemtl m #again\n"
                                                    "f 2 3 1\n",
                                                    library, objTriangle),
                                        {});
        EXPECT_THAT(loaded.notes, testing::Each(testing::Not(HasSubstr("not ")))) << library;
        const Scene scene = loaded.at(0);
        ASSERT_EQ(scene.materials.size(), 2) << library;
        EXPECT_EQ(scene.materials[0].name, "m");
        EXPECT_THAT(scene.materials[0].baseColor, isAt(1, 0, 0));
        EXPECT_THAT(scene.materials[1].baseColor, isAt(0, 0, 1));
        for (const Material& material : scene.materials) EXPECT_TRUE(material.texture(Slot::emissive).image);
    }
}

TEST_F(Formats, AFileFromAnotherFolderThanTheModelNamesIsNoted) {
    writeTexture("maps/oak.png", {200, 100, 0, 255});
    writeTexture("textures/pine.png", {200, 200, 0, 255});
    const auto notesFor = [&](const char* name) { return withMtl(fmt::format("map_Kd {}\n", name)).notes; };
    EXPECT_THAT(notesFor("MAPS\\Oak.png"), testing::Each(testing::Not(HasSubstr("is taken"))));
    EXPECT_THAT(notesFor("C:\\me\\maps\\oak.png"), Contains(HasSubstr("so 'maps/oak.png' is taken")));
    EXPECT_THAT(notesFor("wood/pine.png"), Contains(HasSubstr("'wood/pine.png' is not where the model names it")));
    folder_.write("house/b.mtl", "newmtl m\nmap_Kd pine.png\n");
    EXPECT_THAT(load("house/b.obj", "mtllib renamed.mtl\n" + std::string(objTriangle), {}).notes,
                testing::IsSupersetOf({HasSubstr("'../textures/pine.png' is taken"), HasSubstr("'b.mtl' is taken")}));
}

TEST_F(Formats, AnEmptySolidOfAnStlFileIsSkipped) {
    const std::string facet =
        "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n";
    const std::string empty = "solid none\r\nendsolid none\r\n";
    const std::string full = "solid one\n" + facet + "endsolid\n";
    EXPECT_EQ(sceneOf("a.stl", empty + full + empty + full + empty).objects.size(), 2);
    EXPECT_THAT(refusal("a.stl", empty), HasSubstr("no triangles"));
}

TEST_F(Formats, StlIsTurnedUpright) {
    const std::string stl =
        "solid s\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 0 "
        "2\nendloop\nendfacet\nendsolid s\n";
    EXPECT_THAT(cornerOf(sceneOf("a.stl", stl).objects[0], 2), isAt(0, 2, 0));
    EXPECT_THAT(cornerOf(load("a.stl", stl, {{"up_axis", "y"}}).at(0).objects[0], 2), isAt(0, 0, 2));
}

TEST_F(Formats, PlyColoursAreDecodedFromSrgb) {
    const Scene scene = sceneOf("a.ply",
                                "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                                "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
                                "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
                                "0 0 0 255 188 0\n1 0 0 0 0 0\n0 1 0 0 0 0\n3 0 1 2\n");
    EXPECT_THAT(scene.objects[0].mesh->colors.at(0) * scene.materials[0].baseColor, isAt(1, 0.5F, 0, 0.005F));
}

TEST_F(Formats, AnFbxAreaLightIsASquareThatItsNodeScales) {
    const Scene scene = sceneOf("a.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
}
GlobalSettings: { Properties70: {
    P: "UnitScaleFactor", "double", "Number", "",100
} }
Objects: {
    Geometry: 1, "Geometry::", "Mesh" {
        Vertices: *9 { a: 0,0,0,1,0,0,0,0,-1 }
        PolygonVertexIndex: *3 { a: 0,1,-3 }
    }
    Model: 2, "Model::floor", "Mesh" { Version: 232
    }
    NodeAttribute: 3, "NodeAttribute::", "Light" { Properties70: {
        P: "LightType", "enum", "", "",3
        P: "Color", "Color", "", "A",1,0.5,0
        P: "Intensity", "Number", "", "A",1200
    } }
    Model: 4, "Model::panel", "Light" { Properties70: {
        P: "Lcl Translation", "Lcl Translation", "", "A",0,5,0
        P: "Lcl Scaling", "Lcl Scaling", "", "A",2,1,3
    } }
}
Connections: {
    C: "OO",1,2
    C: "OO",2,0
    C: "OO",3,4
    C: "OO",4,0
}
)");
    const Object& panel = scene.objects.at(1);
    EXPECT_THAT(bounds(panel).min, isAt(-1, 5, -1.5));
    EXPECT_THAT(bounds(panel).max, isAt(1, 5, 1.5));
    EXPECT_THAT(normalize(mat3(panel.transform) * panel.mesh->normals[0]), isAt(0, -1, 0));
    EXPECT_THAT(scene.materials[panel.material].emissive, isAt(2, 1, 0));
}

TEST_F(Formats, FbxUnitsAxesAndCamera) {
    const Scene scene = sceneOf("a.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
}
GlobalSettings: { Properties70: {
    P: "UpAxis", "int", "Integer", "",2
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "UnitScaleFactor", "double", "Number", "",10
} }
Objects: {
    Geometry: 1, "Geometry::", "Mesh" {
        Vertices: *9 { a: 0,0,0,10,0,0,0,0,20 }
        PolygonVertexIndex: *3 { a: 0,1,-3 }
    }
    Model: 2, "Model::sail", "Mesh" { Version: 232
    }
    NodeAttribute: 3, "NodeAttribute::", "Camera" { Properties70: {
        P: "FieldOfView", "FieldOfView", "", "A",90
        P: "AspectWidth", "double", "Number", "",2
        P: "AspectHeight", "double", "Number", "",1
    } }
    Model: 4, "Model::eye", "Camera" { Properties70: {
        P: "Lcl Translation", "Lcl Translation", "", "A",0,-50,10
        P: "Lcl Rotation", "Lcl Rotation", "", "A",90,0,90
    } }
}
Connections: {
    C: "OO",1,2
    C: "OO",2,0
    C: "OO",3,4
    C: "OO",4,0
}
)");
    EXPECT_THAT(bounds(scene).max, isAt(1, 2, 0));
    const Camera& camera = scene.cameras.at(0);
    EXPECT_THAT(transformPoint(camera.transform, {0, 1, -1}), isAt(0, 2, 4));
    EXPECT_NEAR(std::tan(camera.yfov / 2), 0.5, 1e-4);
}

TEST_F(Formats, AnFbxSkinAtRestLiesWhereItsNodesPutTheMesh) {
    // The mesh's world transform doubles, and then moves by (2, 6, 10). The bone is at (0, 1, 0).
    for (const char* pivot : {"", R"(P: "RotationPivot", "Vector3D", "Vector", "",1,1,1)"}) {
        const Scene scene = sceneOf("a.fbx", std::string(R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
}
GlobalSettings: { Properties70: {
    P: "UnitScaleFactor", "double", "Number", "",100
} }
Objects: {
    Geometry: 1, "Geometry::", "Mesh" {
        Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }
        PolygonVertexIndex: *3 { a: 0,1,-3 }
    }
    Model: 2, "Model::skin", "Mesh" { Properties70: {
        P: "Lcl Translation", "Lcl Translation", "", "A",1,0,0
        )") + pivot + R"(
    } }
    Model: 3, "Model::body", "Null" { Properties70: {
        P: "Lcl Translation", "Lcl Translation", "", "A",0,6,0
        P: "Lcl Scaling", "Lcl Scaling", "", "A",2,2,2
    } }
    Model: 4, "Model::rig", "Null" { Properties70: {
        P: "Lcl Translation", "Lcl Translation", "", "A",0,0,10
    } }
    Model: 5, "Model::bone", "LimbNode" { Properties70: {
        P: "Lcl Translation", "Lcl Translation", "", "A",0,1,0
    } }
    Deformer: 6, "Deformer::", "Skin" { Version: 101
    }
    Deformer: 7, "SubDeformer::", "Cluster" {
        Indexes: *3 { a: 0,1,2 }
        Weights: *3 { a: 1,1,1 }
        Transform: *16 { a: 2,0,0,0,0,2,0,0,0,0,2,0,2,5,10,1 }
        TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,1,0,1 }
    }
}
Connections: {
    C: "OO",1,2
    C: "OO",2,3
    C: "OO",3,4
    C: "OO",4,0
    C: "OO",5,0
    C: "OO",6,1
    C: "OO",7,6
    C: "OO",5,7
}
)");
        EXPECT_THAT(bounds(scene).min, isAt(2, 6, 10)) << pivot;
        EXPECT_THAT(bounds(scene).max, isAt(4, 8, 10)) << pivot;
    }
}

TEST_F(Formats, APolygonIsCoveredOnceWhereverItStarts) {
    const std::vector<vec2> dart{{0, 0}, {2, 1}, {4, 0}, {2, 3}};
    const std::vector<vec2> comb{{0, 0}, {2, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1},
                                 {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};
    const std::vector<vec2> frame{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
    for (const auto& [outline, area] : {std::pair(dart, 4.0F), {comb, 11.0F}, {frame, 8.0F}}) {
        for (size_t start = 0; start < outline.size(); ++start) {
            std::string vertices;
            std::string face = "f";
            for (size_t i = 0; i < outline.size(); ++i) {
                vertices += fmt::format("v {} {} 0\n", outline[i].x, outline[i].y);
                face += fmt::format(" {}", (start + i) % outline.size() + 1);
            }
            const Object object = sceneOf("a.obj", vertices + face).objects.at(0);
            float covered = 0;
            for (int corner = 0; corner < 3 * std::ssize(object.mesh->triangles); corner += 3) {
                const vec3 first = cornerOf(object, corner);
                covered +=
                    length(cross(cornerOf(object, corner + 1) - first, cornerOf(object, corner + 2) - first)) / 2;
            }
            EXPECT_FLOAT_EQ(covered, area) << face;
        }
    }
}

TEST_F(Formats, ColladaUnitsAxesCameraAndSpot) {
    const Scene scene = sceneOf("a.dae", R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.1"/><up_axis>Z_UP</up_axis></asset>
<library_cameras><camera id="c" name="c"><optics><technique_common><perspective>
  <xfov>90</xfov><aspect_ratio>2</aspect_ratio></perspective></technique_common></optics></camera></library_cameras>
<library_lights><light id="l"><technique_common><spot>
  <color>
    1 1 1 </color><falloff_angle> 60 </falloff_angle></spot></technique_common></light></library_lights>
<library_geometries><geometry id="g"><mesh>
  <source id="p"><float_array id="f" count="9">0 0 0 10 0 0 0 0 20</float_array><technique_common>
    <accessor source="#f" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor>
  </technique_common></source>
  <source id="t"><float_array id="u" count="6">0.5 0.25 1 0 0 1</float_array><technique_common>
    <accessor source="#u" count="3" stride="2"><param name="S"/><param name="T"/></accessor>
  </technique_common></source>
  <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
  <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/>
    <input semantic="TEXCOORD" source="#t" offset="0" set="1"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s">
  <node id="sail"><instance_geometry url="#g"/></node>
  <node id="eye"><translate>0 -50 10</translate><rotate>1 0 0 90</rotate><instance_camera url="#c"/></node>
  <node id="lamp"><translate>0 0 30</translate><instance_light url="#l"/></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
    EXPECT_THAT(bounds(scene).max, isAt(1, 2, 0));
    EXPECT_THAT(transformPoint(scene.cameras.at(0).transform, {0, 1, -1}), isAt(0, 2, 4));
    EXPECT_NEAR(std::tan(scene.cameras[0].yfov / 2), 0.5, 1e-4);
    EXPECT_EQ(scene.objects[0].mesh->uvs[0].at(0), vec2(0.5F, 0.75F));
    EXPECT_THAT(scene.lights.at(0).direction, isAt(0, -1, 0));
    EXPECT_NEAR(scene.lights[0].outerCone, pi / 6, 1e-4);
}

TEST_F(Formats, WhatIsNoModelIsRefused) {
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nl 1 2 3\n"), HasSubstr("no triangles"));
    EXPECT_THAT(refusal("notes.txt", "Buy milk."), HasSubstr("notes.txt: assimp cannot read it"));
    EXPECT_THAT(refusal("a.blend", "\x28\xB5\x2F\xFD as Blender 3 compresses it"), HasSubstr("Export > glTF"));
    EXPECT_THAT(inputError([&] { load(folder_ / "absent.glb"); }), HasSubstr("No such file"));
}

}  // namespace rl
