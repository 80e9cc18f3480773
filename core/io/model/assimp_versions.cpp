#include "core/io/model/assimp_versions.hpp"

#include <assimp/scene.h>
#include <assimp/version.h>

#include <set>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace rl {
namespace {

/// assimp splits an FBX node with pivots into a chain of helper nodes. This is the node above that chain.
const aiNode* parentInFile(const aiNode& node) {
    const std::string helperPrefix = std::string(node.mName.C_Str()) + "_$AssimpFbx$_";
    const aiNode* parent = node.mParent;
    while (parent != nullptr && std::string_view(parent->mName.C_Str()).starts_with(helperPrefix))
        parent = parent->mParent;
    return parent;
}

/// assimp 5.4 ends a bone's offset with the local transform of the mesh's parent, where the mesh's world one belongs.
void repairBoneOffsets(aiScene& scene) {
    std::set<unsigned> repaired;
    std::vector<std::pair<const aiNode*, aiMatrix4x4>> pending{{scene.mRootNode, {}}};
    while (!pending.empty()) {
        const auto [node, world] = pending.back();
        pending.pop_back();
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren)) {
            pending.emplace_back(child, world * child->mTransformation);
        }
        for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
            const aiNode* parent = parentInFile(*node);
            if (parent == nullptr || !repaired.insert(index).second) continue;
            const aiMatrix4x4 correction = aiMatrix4x4(parent->mTransformation).Inverse() * world;
            const aiMesh& mesh = *scene.mMeshes[index];
            for (aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) bone->mOffsetMatrix *= correction;
        }
    }
}

}  // namespace

void restoreFbxConventions(aiScene& scene) {
    const std::pair version(aiGetVersionMajor(), aiGetVersionMinor());
    // The file's root has no transform. Later versions put the units and axes there, which the metadata gives too.
    scene.mRootNode->mTransformation = {};
    if (version >= std::pair(5U, 3U)) {
        for (aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras)) camera->mHorizontalFOV *= 2;
    }
    if (version == std::pair(5U, 4U)) repairBoneOffsets(scene);
}

}  // namespace rl
