#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "core/io/files.hpp"
#include "tests/loading/loading.hpp"

namespace rl {
namespace {

using Corpus = Loading;

bool isSound(const Scene& scene) {
    const auto isUnit = [](vec3 normal) { return std::abs(length(normal) - 1) < 1e-3F; };
    return !scene.cameras.empty() && std::ranges::all_of(scene.objects, [&](const Object& object) {
        const Mesh& mesh = *object.mesh;
        const auto inRange = [&](uvec3 t) { return std::max({t.x, t.y, t.z}) < mesh.positions.size(); };
        return mesh.normals.size() == mesh.positions.size() && std::ranges::all_of(mesh.normals, isUnit) &&
               std::ranges::all_of(mesh.triangles, inRange) && std::isfinite(bounds(object).diagonal());
    });
}

/// The samples that may be refused, by a part of their path, and what the refusal must then say.
const std::vector<std::pair<std::string_view, std::string_view>> refusals{
    // These hold only points, lines, cameras or lights.
    {"Collada/cameras.dae", "no triangles"},
    {"Collada/lights.dae", "no triangles"},
    {"OBJ/point_cloud.obj", "no triangles"},
    {"OBJ/testline.obj", "no triangles"},
    {"OBJ/testpoints.obj", "no triangles"},
    {"PLY/issue623.ply", "no triangles"},
    {"PLY/points.ply", "no triangles"},
    {"PLY/pond.0.ply", "no triangles"},
    {"Mesh_PrimitiveMode_0[0-37-9]", "no triangles"},
    {"Mesh_PrimitiveMode_10", "no triangles"},
    {"SceneWithoutNodes", "no triangles"},
    // These are valid, but not supported.
    {"UTF16", "save it as UTF-8"},
    {"techniqueWebGL", "KHR_technique_webgl"},
    {"BlenderDefault_262.blend", "Export > glTF"},
    // These are damaged.
    {"FBX/transparentTest.fbx", "offset is out of range"},
    {"BoxWithInfinites", "infinite"},
    {"IndexOutOfRange", "uses vertex"},
    {"MissingBin", "was not found"},
    {"RecursiveNodes", "two parents"},
    {"sceneWrongType", "'scene' must be"},
    {"NoScene", "scenes[0]"},
    {"wrongTypes/badArray", "no triangles"},
    {"wrongTypes/badNumber", "must be a finite number"},
    {"wrongTypes/badUint", "must be a whole number"},
};

bool mayBeRefused(const std::filesystem::path& file, std::string_view message) {
    return std::ranges::any_of(refusals, [&](const auto& refusal) {
        return fnmatch(fmt::format("*{}*", refusal.first).c_str(), file.c_str(), 0) == 0 &&
               message.contains(refusal.second);
    });
}

}  // namespace

TEST_F(Corpus, AssimpsSamplesLoadSoundlyButForThoseNamed) {
    const std::filesystem::path models = "/usr/share/assimp/models";
    if (!exists(models)) GTEST_SKIP() << "assimp-testmodels is not installed";
    const std::set<std::string> extensions{".gltf", ".glb", ".obj", ".fbx", ".dae", ".zae", ".ply", ".stl", ".blend"};
    for (const char* format : {"glTF2", "OBJ", "FBX", "Collada", "PLY", "STL", "BLEND"}) {
        const std::vector<std::filesystem::path> names = listFiles(models / format);
        EXPECT_FALSE(names.empty()) << format;
        for (const std::filesystem::path& name : names) {
            const std::filesystem::path file = models / format / name;
            if (!extensions.contains(extensionOf(file))) continue;
            try {
                const LoadedScene scene = load(file);
                EXPECT_TRUE(isSound(scene.at(scene.duration / 2))) << file;
            } catch (const InputError& error) {
                EXPECT_TRUE(mayBeRefused(file, error.what())) << error.what();
            }
        }
    }
}

}  // namespace rl
