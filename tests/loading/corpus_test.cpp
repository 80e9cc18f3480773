#include <algorithm>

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

}  // namespace

TEST_F(Corpus, AssimpsTestModelsLoadSoundlyOrAreRefused) {
    const std::filesystem::path models = "/usr/share/assimp/models";
    if (!exists(models)) GTEST_SKIP() << "assimp-testmodels is not installed";
    int loaded = 0;
    for (const char* format : {"glTF2", "OBJ", "FBX", "Collada", "PLY", "STL"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(models / format)) {
            try {
                const LoadedScene scene = load(entry.path());
                EXPECT_TRUE(isSound(scene.at(scene.duration / 2))) << entry.path();
                ++loaded;
            } catch (const InputError&) {
                // Textures, side files and models that are broken on purpose.
            }
        }
    }
    EXPECT_GE(loaded, 100);
}

}  // namespace rl
