#include "core/io/model/assimp_graph.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "core/image/color.hpp"
#include "core/io/model/assimp_types.hpp"
#include "core/io/model/limits.hpp"
#include "core/io/model/triangulation.hpp"

namespace rl {
namespace {

/// Empty if `values` is null.
template <class T, class Convert>
auto convertArray(const T* values, unsigned count, const Convert& convert) {
    std::vector<decltype(convert(0U))> result;
    if (values == nullptr) return result;
    result.reserve(count);
    for (unsigned index = 0; index < count; ++index) result.push_back(convert(index));
    return result;
}

template <int N>
bool isFinite(glm::vec<N, float> value) {
    return !any(isnan(value)) && !any(isinf(value));
}

template <int N>
glm::vec<N, float> finiteOrZero(glm::vec<N, float> value) {
    return isFinite(value) ? value : glm::vec<N, float>(0);
}

/// Returns no tangents if any one is unusable, so that they are all derived again.
std::vector<vec4> convertTangents(const aiMesh& source) {
    if (!source.HasNormals() || !source.HasTangentsAndBitangents()) return {};
    auto tangents = convertArray(source.mTangents, source.mNumVertices, [&](unsigned v) {
        const vec3 tangent = normalizeOr(fromAssimp(source.mTangents[v]), vec3(0));
        const bool flipped = dot(cross(fromAssimp(source.mNormals[v]), tangent), fromAssimp(source.mBitangents[v])) < 0;
        return vec4(tangent, flipped ? -1 : 1);
    });
    if (std::ranges::any_of(tangents, [](vec4 tangent) { return vec3(tangent) == vec3(0); })) tangents.clear();
    return tangents;
}

std::vector<vec4> convertColors(const aiMesh& source, bool srgb) {
    return convertArray(source.mColors[0], source.mNumVertices, [&](unsigned v) {
        const vec4 color = clamp(finiteOrZero(fromAssimp(source.mColors[0][v])), 0.0F, 1.0F);
        return srgb ? vec4(srgbToLinear(color.r), srgbToLinear(color.g), srgbToLinear(color.b), 1) : color;
    });
}

Mesh convertMesh(const aiMesh& source, const VertexRules& rules) {
    const unsigned count = source.mNumVertices;
    Mesh mesh;
    mesh.positions = convertArray(source.mVertices, count, [&](unsigned v) { return fromAssimp(source.mVertices[v]); });
    mesh.normals = convertArray(rules.normals ? source.mNormals : nullptr, count,
                                [&](unsigned v) { return fromAssimp(source.mNormals[v]); });
    // From version 5.4, assimp keeps a Collada file's numbers for its sets, which often start at 1.
    size_t set = 0;
    for (const aiVector3D* uvs : source.mTextureCoords) {  // From the bottom left, in every format.
        if (uvs == nullptr || set == mesh.uvs.size()) continue;
        mesh.uvs.at(set++) =
            convertArray(uvs, count, [&](unsigned v) { return finiteOrZero(vec2(uvs[v].x, 1 - uvs[v].y)); });
    }
    if (rules.tangents) mesh.tangents = convertTangents(source);
    if (rules.colors) mesh.colors = convertColors(source, rules.srgbColors);
    mesh.triangles.reserve(source.mNumFaces);
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        triangulate({face.mIndices, face.mNumIndices}, mesh.positions, mesh.triangles);
    }
    return mesh;
}

/// assimp's targets are whole shapes, not offsets.
MorphTarget convertTarget(const aiAnimMesh& target, const aiMesh& base) {
    if (target.mNumVertices != base.mNumVertices) throw InputError("a morph target does not fit its mesh");
    const auto offsets = [&](const aiVector3D* to, const aiVector3D* from) {
        return convertArray(from == nullptr ? nullptr : to, base.mNumVertices,
                            [&](unsigned v) { return finiteOrZero(fromAssimp(to[v] - from[v])); });
    };
    return {offsets(target.mVertices, base.mVertices), offsets(target.mNormals, base.mNormals)};
}

std::vector<std::vector<Influence>> convertInfluences(const aiMesh& source) {
    std::vector<std::vector<Influence>> layers;
    std::vector<unsigned> filled(source.HasBones() ? source.mNumVertices : 0);
    for (unsigned joint = 0; joint < source.mNumBones; ++joint) {
        const aiBone& bone = *source.mBones[joint];
        for (const aiVertexWeight& weight : std::span(bone.mWeights, bone.mNumWeights)) {
            if (!(weight.mWeight > 0)) continue;
            const unsigned layer = filled.at(weight.mVertexId)++;
            if (layer == layers.size()) layers.emplace_back(source.mNumVertices);
            layers[layer][weight.mVertexId] = {joint, weight.mWeight};
        }
    }
    return layers;
}

/// Null if it has no triangles.
std::shared_ptr<const RestMesh> convertGeometry(const aiMesh& source, const VertexRules& rules) {
    RestMesh geometry{.mesh = convertMesh(source, rules), .influences = convertInfluences(source)};
    if (geometry.mesh.triangles.empty()) return nullptr;
    for (const aiAnimMesh* target : std::span(source.mAnimMeshes, source.mNumAnimMeshes)) {
        geometry.targets.push_back(convertTarget(*target, source));
    }
    rules.indexed ? dropUnusedVertices(geometry) : weldVertices(geometry);
    if (!std::ranges::all_of(geometry.mesh.positions, isFinite<3>)) {
        throw InputError("mesh '{}' has a position that is infinite or not a number", source.mName.C_Str());
    }
    completeNormals(geometry, rules.creaseAngle);
    return std::make_shared<RestMesh>(std::move(geometry));
}

class GraphConverter {
public:
    GraphConverter(const aiScene& scene, const VertexRules& rules) : scene_(scene), geometries_(scene.mNumMeshes) {
        addNode(*scene.mRootNode, 0, 0);
        parallelFor(scene.mNumMeshes, [&](unsigned i) { geometries_[i] = convertGeometry(*scene.mMeshes[i], rules); });
        for (const auto& [node, mesh] : placements_) addPart(node, mesh);
    }

    AssimpGraph take() { return std::move(result_); }

private:
    void addNode(const aiNode& source, size_t parent, size_t depth) {
        nestingLimit.check(depth);
        aiVector3D scale;
        aiQuaternion rotation;
        aiVector3D translation;
        source.mTransformation.Decompose(scale, rotation, translation);
        const size_t node = result_.graph.add({.name = fromAssimp(source.mName),
                                               .parent = parent,
                                               .translation = fromAssimp(translation),
                                               .rotation = fromAssimp(rotation),
                                               .scale = fromAssimp(scale),
                                               .matrix = fromAssimp(source.mTransformation)});
        result_.nodesByName.try_emplace(fromAssimp(source.mName), node);
        for (const unsigned mesh : std::span(source.mMeshes, source.mNumMeshes)) {
            placements_.emplace_back(node, mesh);
            objectLimit.check(placements_.size());
            triangleLimit.check(triangles_ += scene_.mMeshes[mesh]->mNumFaces);
        }
        for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) addNode(*child, node, depth + 1);
    }

    size_t material(unsigned source) {
        const auto [entry, isNew] = materials_.try_emplace(source, materials_.size());
        if (isNew) {
            result_.materialSources.push_back(source);
            result_.graph.materials.push_back({.name = fromAssimp(scene_.mMaterials[source]->GetName())});
        }
        return entry->second;
    }

    void addPart(size_t nodeIndex, unsigned mesh) {
        if (!geometries_[mesh]) return;
        const aiMesh& source = *scene_.mMeshes[mesh];
        Node& node = result_.graph.nodes[nodeIndex];
        Part part{{.name = node.name, .material = material(source.mMaterialIndex)}, nodeIndex, geometries_[mesh]};
        if (!part.geometry->influences.empty()) {
            for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
                part.joints.push_back({result_.node(fromAssimp(bone->mName)), fromAssimp(bone->mOffsetMatrix)});
            }
        }
        node.morphWeights.resize(std::max<size_t>(node.morphWeights.size(), source.mNumAnimMeshes));
        result_.graph.parts.push_back(std::move(part));
    }

    const aiScene& scene_;
    std::vector<std::shared_ptr<const RestMesh>> geometries_;
    std::vector<std::pair<size_t, unsigned>> placements_;
    std::map<unsigned, size_t> materials_;
    size_t triangles_ = 0;
    AssimpGraph result_;
};

}  // namespace

size_t AssimpGraph::node(const std::string& name) const {
    const auto found = nodesByName.find(name);
    if (found == nodesByName.end()) throw InputError("node '{}' is used, but is not in the scene", name);
    return found->second;
}

AssimpGraph convertGraph(const aiScene& scene, const VertexRules& rules, LoadRecord& record) {
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        if ((mesh->mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE)) != 0) {
            record.note("points and lines are left out");
        }
    }
    return GraphConverter(scene, rules).take();
}

}  // namespace rl
