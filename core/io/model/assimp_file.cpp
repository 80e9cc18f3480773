#include "core/io/model/assimp_file.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "core/base/error.hpp"

namespace rl {
namespace {

/// Serves the replacements, finds side files in any letter case, and records what is read.
class ModelFiles : public Assimp::IOSystem {
public:
    ModelFiles(Replacements replacements, LoadRecord& record)
        : replacements_(std::move(replacements)), record_(record) {}

    bool Exists(const char* name) const override { return replacement(name) != nullptr || find(name); }

    Assimp::IOStream* Open(const char* name, const char* mode) override {
        if (const std::string* bytes = replacement(name)) {
            return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes->data()), bytes->size());
        }
        const auto path = find(name);
        if (!path) return nullptr;
        record_.addInput(*path);
        return disk_.Open(path->c_str(), mode);
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    bool ComparePaths(const char* one, const char* other) const override { return disk_.ComparePaths(one, other); }

private:
    [[nodiscard]] const std::string* replacement(const std::filesystem::path& path) const {
        const auto found = replacements_.find(path.filename().string());
        return found == replacements_.end() ? nullptr : &found->second;
    }

    [[nodiscard]] std::optional<std::filesystem::path> find(const std::filesystem::path& path) const {
        std::error_code ignored;
        if (is_regular_file(path, ignored)) return path;
        return record_.findFile(path.parent_path(), path.filename().string());
    }

    Assimp::DefaultIOSystem disk_;
    Replacements replacements_;
    LoadRecord& record_;
};

}  // namespace

std::unique_ptr<aiScene> runAssimp(const std::filesystem::path& file, Replacements replacements, LoadRecord& record) {
    Assimp::Importer importer;
    importer.SetIOHandler(new ModelFiles(std::move(replacements), record));  // The importer deletes it.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    // Some importers leave null nodes, which only validation finds. JoinIdenticalVertices would merge vertices that
    // differ in colour, morph target or bone.
    if (importer.ReadFile(file.string(), aiProcess_ValidateDataStructure) == nullptr) {
        const std::string_view cause = importer.GetErrorString();
        if (cause.contains("contains no faces")) throw InputError("it has no triangles in a mesh, as in a point cloud");
        throw InputError("assimp cannot read it: {}", cause);
    }
    return std::unique_ptr<aiScene>(importer.GetOrphanedScene());
}

}  // namespace rl
