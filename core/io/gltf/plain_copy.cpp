#include "core/io/gltf/plain_copy.hpp"

#include <algorithm>
#include <set>

#include "core/io/gltf/primitive.hpp"
#include "core/io/model/limits.hpp"

namespace rl::gltf {
namespace {

/// The roots of the default scene; with no scene, every node that has no parent.
std::vector<size_t> rootNodes(const Document& document) {
    const Json& root = document.root();
    std::vector<size_t> roots;
    if (!member(root, "scenes").empty() || root.contains("scene")) {
        for (const Json& node : member(document.item("scenes", whole(root, "scene", 0)), "nodes")) {
            roots.push_back(whole(node, "nodes"));
        }
        return roots;
    }
    std::set<size_t> children;
    for (const Json& node : member(root, "nodes")) {
        for (const Json& child : member(node, "children")) children.insert(whole(child, "children"));
    }
    for (size_t node = 0; node < member(root, "nodes").size(); ++node) {
        if (!children.contains(node)) roots.push_back(node);
    }
    return roots;
}

size_t instanceCount(Document& document, const Json& node) {
    const Json& attributes = member(extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    return attributes.empty() ? 1 : Accessor(document, whole(attributes.back(), "attributes")).count();
}

/// Refuses a scene that is no tree or is past a limit, before anything is decoded or copied.
void checkSize(Document& document) {
    std::vector<std::pair<size_t, size_t>> pending;  // Each node with its depth.
    for (const size_t root : rootNodes(document)) pending.emplace_back(root, 1);
    std::vector<bool> seen(member(document.root(), "nodes").size());
    size_t objects = 0;
    size_t triangles = 0;
    while (!pending.empty()) {
        const auto [index, depth] = pending.back();
        pending.pop_back();
        nestingLimit.check(depth);
        const Json& node = document.item("nodes", index);
        if (seen[index]) throw InputError("nodes[{}] has two parents, or is its own", index);
        seen[index] = true;
        for (const Json& child : member(node, "children")) pending.emplace_back(whole(child, "children"), depth + 1);
        if (!node.contains("mesh")) continue;
        const size_t instances = std::max<size_t>(instanceCount(document, node), 1);
        for (const Json& primitive : member(document.item("meshes", whole(node, "mesh", {})), "primitives")) {
            if (!Primitive::isSurface(primitive)) continue;
            objectLimit.check(objects += instances);
            triangleLimit.check(triangles += instances * Primitive::triangleCount(document, primitive));
        }
    }
}

class PlainWriter {
public:
    PlainWriter(Document& document, LoadRecord& record) : document_(document), record_(record) {
        checkSize(document);
        json_["asset"]["version"] = "2.0";
        Json roots = Json::array();
        for (const size_t node : rootNodes(document)) roots.push_back(addNode(node));
        for (const auto& [source, copy] : nodes_) addMeshAndSkin(document.item("nodes", source), copy);
        if (meshes_.empty() || binary_.empty()) throw InputError("it has no triangles");
        json_["scene"] = 0;
        json_["scenes"][0]["nodes"] = roots;
        json_["buffers"][0]["byteLength"] = binary_.size();
    }

    std::string container() {
        std::string text = json_.dump();
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const size_t total = 28 + text.size() + binary_.size();
        const auto word = [](size_t value) {
            const auto narrow = static_cast<uint32_t>(value);
            return std::string(reinterpret_cast<const char*>(&narrow), sizeof narrow);
        };
        binary_.insert(0, "glTF" + word(2) + word(total) + word(text.size()) + "JSON" + text + word(binary_.size()) +
                              std::string("BIN\0", 4));
        return std::move(binary_);
    }

private:
    size_t append(const char* list, Json item) {
        json_[list].push_back(std::move(item));
        return json_[list].size() - 1;
    }

    template <class T>
    size_t addAccessor(const std::vector<T>& values, size_t width, size_t componentType = floatType) {
        const size_t length = values.size() * sizeof(T);
        meshByteLimit.check(binary_.size() + length);
        const size_t view =
            append("bufferViews", {{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", length}});
        binary_.append(reinterpret_cast<const char*>(values.data()), length);
        const std::string type = width == 1 ? "SCALAR" : (width == 16 ? "MAT4" : fmt::format("VEC{}", width));
        return append(
            "accessors",
            {{"bufferView", view}, {"componentType", componentType}, {"count", values.size() / width}, {"type", type}});
    }

    size_t addNode(size_t index) {
        const Json& source = document_.item("nodes", index);
        const size_t copy = append("nodes", {{"name", std::to_string(index)}});
        nodes_[index] = copy;
        for (const auto& [key, size] :
             {std::pair{"matrix", 16U}, {"translation", 3U}, {"rotation", 4U}, {"scale", 3U}}) {
            const std::vector<float> values = numbers(source, key);
            if (values.empty()) continue;
            if (values.size() != size) throw InputError("'{}' must have {} numbers", key, size);
            json_["nodes"][copy][key] = values;
        }
        for (const Json& child : member(source, "children")) {
            const size_t childCopy = addNode(whole(child, "children"));
            json_["nodes"][copy]["children"].push_back(childCopy);
        }
        return copy;
    }

    /// assimp stores a skin's bones in the mesh, so a mesh is copied for each skin that it is used with.
    void addMeshAndSkin(const Json& node, size_t copy) {
        if (!node.contains("mesh")) return;
        const size_t mesh = whole(node, "mesh", {});
        const auto skin = node.contains("skin") ? std::optional(whole(node, "skin", {})) : std::nullopt;
        const size_t joints = skin ? member(document_.item("skins", *skin), "joints").size() : 0;
        if (!meshes_.contains({mesh, skin})) meshes_[{mesh, skin}] = addMesh(mesh, joints);
        const auto meshCopy = meshes_[{mesh, skin}];
        if (!meshCopy) return;
        json_["nodes"][copy]["mesh"] = *meshCopy;
        if (joints == 0) return;
        if (!skins_.contains(*skin)) skins_[*skin] = addSkin(document_.item("skins", *skin));
        json_["nodes"][copy]["skin"] = skins_[*skin];
    }

    size_t addSkin(const Json& skin) {
        std::vector<size_t> joints;
        for (const Json& joint : member(skin, "joints")) {
            const auto copy = nodes_.find(whole(joint, "joints"));
            if (copy == nodes_.end()) throw InputError("a skin's joint {} is not in the scene", whole(joint, "joints"));
            joints.push_back(copy->second);
        }
        std::vector<float> matrices(16 * joints.size());
        for (size_t i = 0; i < matrices.size(); ++i)
            matrices[i] = i % 16 % 5 == 0 ? 1 : 0;  // assimp crashes without them.
        if (skin.contains("inverseBindMatrices")) {
            const Accessor accessor(document_, whole(skin, "inverseBindMatrices", {}));
            matrices = accessor.require(16, "a skin").floats(Elements{joints.size()});
        }
        return append("skins", {{"joints", joints}, {"inverseBindMatrices", addAccessor(matrices, 16)}});
    }

    std::optional<size_t> addMesh(size_t index, size_t jointCount) {
        const Json& mesh = document_.item("meshes", index);
        Json primitives;
        for (const Json& source : member(mesh, "primitives")) {
            if (!Primitive::isSurface(source)) {
                record_.note("points and lines are left out");
                continue;
            }
            const Primitive primitive(document_, source);
            if (!primitive.indices().empty()) primitives.push_back(copyPrimitive(primitive, source, jointCount));
        }
        if (primitives.empty()) return std::nullopt;
        // assimp's strings hold 1023 bytes.
        const std::string name = text(mesh, "name");
        return append("meshes", {{"name", name.empty() || name.size() > 900 ? std::to_string(index) : name},
                                 {"primitives", std::move(primitives)}});
    }

    Json copyPrimitive(const Primitive& primitive, const Json& source, size_t jointCount) {
        Json copy{{"indices", addAccessor(primitive.indices(), 1, unsignedIntType)}};
        Json attributes;
        for (const auto& [name, width] : {std::pair{"POSITION", 3U},
                                          {"NORMAL", 3U},
                                          {"TANGENT", 4U},
                                          {"TEXCOORD_0", 2U},
                                          {"TEXCOORD_1", 2U},
                                          {"COLOR_0", 4U}}) {
            const std::vector<float> values = primitive.attribute(name, width);
            if (!values.empty()) attributes[name] = addAccessor(values, width);
        }
        if (!attributes.contains("POSITION")) throw InputError("'POSITION' is missing");
        // assimp wants the sets to be numbered from 0.
        if (attributes.contains("TEXCOORD_1")) attributes.emplace("TEXCOORD_0", attributes["TEXCOORD_1"]);
        if (jointCount > 0) copyInfluences(primitive, jointCount, attributes);
        for (const Json& target : member(source, "targets")) {
            Json offsets{{"POSITION", addAccessor(primitive.morphOffsets(target, "POSITION"), 3)}};
            if (target.contains("NORMAL") && attributes.contains("NORMAL")) {
                offsets["NORMAL"] = addAccessor(primitive.morphOffsets(target, "NORMAL"), 3);
            }
            copy["targets"].push_back(std::move(offsets));
        }
        copy["attributes"] = std::move(attributes);
        if (source.contains("material")) {
            const size_t material = whole(source, "material", {});
            if (!materials_.contains(material))
                materials_[material] = append("materials", {{"name", std::to_string(material)}});
            copy["material"] = materials_[material];
        }
        return copy;
    }

    void copyInfluences(const Primitive& primitive, size_t jointCount, Json& attributes) {
        for (int set = 0;; ++set) {
            const std::string jointsName = fmt::format("JOINTS_{}", set);
            const std::string weightsName = fmt::format("WEIGHTS_{}", set);
            const std::vector<float> joints = primitive.attribute(jointsName, 4);
            const std::vector<float> weights = primitive.attribute(weightsName, 4);
            if (joints.empty() || weights.empty()) return;
            std::vector<uint16_t> narrow(joints.size());
            for (size_t i = 0; i < joints.size(); ++i) {
                if (weights[i] == 0) continue;
                if (!(joints[i] >= 0 && joints[i] < static_cast<float>(std::min<size_t>(jointCount, 65536)))) {
                    throw InputError("a vertex uses joint {} of only {}", joints[i], jointCount);
                }
                narrow[i] = static_cast<uint16_t>(joints[i]);
            }
            attributes[jointsName] = addAccessor(narrow, 4, unsignedShortType);
            attributes[weightsName] = addAccessor(weights, 4);
        }
    }

    Document& document_;
    LoadRecord& record_;
    Json json_;
    std::string binary_;
    // From indices in the document to those in the copy.
    std::map<size_t, size_t> nodes_;
    std::map<size_t, size_t> skins_;
    std::map<size_t, size_t> materials_;
    std::map<std::pair<size_t, std::optional<size_t>>, std::optional<size_t>> meshes_;
};

}  // namespace

std::string plainCopy(Document& document, LoadRecord& record) { return PlainWriter(document, record).container(); }

}  // namespace rl::gltf
