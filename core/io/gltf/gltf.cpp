#include "core/io/gltf/gltf.hpp"

#include <assimp/scene.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <set>
#include <utility>

#include "core/base/text.hpp"
#include "core/io/gltf/accessor.hpp"
#include "core/io/gltf/materials.hpp"
#include "core/io/gltf/plain_copy.hpp"
#include "core/io/model/assimp_file.hpp"
#include "core/io/model/assimp_graph.hpp"
#include "core/io/model/limits.hpp"

namespace rl::gltf {
namespace {

constexpr const char* lightsExtension = "KHR_lights_punctual";
constexpr const char* instancingExtension = "EXT_mesh_gpu_instancing";
constexpr const char* variantsExtension = "KHR_materials_variants";

/// From a node's index in the document to its index in the graph.
using NodeMap = std::map<size_t, size_t>;

void checkExtensions(const Json& root, LoadRecord& record) {
    static const std::set<std::string> supported{"EXT_meshopt_compression", "EXT_texture_webp",
                                                 instancingExtension,       "KHR_draco_mesh_compression",
                                                 lightsExtension,           "KHR_materials_emissive_strength",
                                                 "KHR_materials_ior",       "KHR_materials_pbrSpecularGlossiness",
                                                 "KHR_materials_specular",  "KHR_materials_transmission",
                                                 "KHR_materials_unlit",     "KHR_mesh_quantization",
                                                 "KHR_texture_transform",   "KHR_xmp",
                                                 "KHR_xmp_json_ld",         "KHR_materials_anisotropy",
                                                 "KHR_materials_clearcoat", "KHR_materials_iridescence",
                                                 "KHR_materials_sheen",     variantsExtension,
                                                 "KHR_materials_volume"};
    // A material without it is still the right shape and colour, so it is dropped even if required.
    constexpr std::string_view dropped = "KHR_materials_dispersion";
    for (const char* list : {"extensionsRequired", "extensionsUsed"}) {
        for (const Json& entry : member(root, list)) {
            if (!entry.is_string()) throw InputError("'{}' must list names", list);
            const auto name = entry.get<std::string>();
            if (supported.contains(name)) continue;
            if (list == std::string_view("extensionsRequired") && name != dropped) {
                throw InputError("it requires the extension {}, which is not supported", name);
            }
            record.note("the glTF extension {} is left out", name);
        }
    }
}

Camera readCamera(const Json& source, const std::string& name) {
    const bool orthographic = text(source, "type") == "orthographic";
    const Json& lens = member(source, orthographic ? "orthographic" : "perspective");
    Camera camera{.name = name, .near = std::max(number(lens, "znear", 0), 0.0F)};
    if (orthographic) {
        camera.orthoHeight = 2 * std::abs(number(lens, "ymag", 0));
    } else {
        camera.yfov = number(lens, "yfov", 0);
    }
    if (orthographic ? camera.orthoHeight == 0 : camera.yfov <= 0 || camera.yfov >= pi) {
        throw InputError("camera '{}' has no valid {}", name, orthographic ? "ymag" : "yfov");
    }
    return camera;
}

Light readLight(const Json& source, const std::string& name) {
    constexpr std::array<std::string_view, 3> types{"directional", "point", "spot"};
    const Json& spot = member(source, "spot");
    const float outerCone = std::clamp(number(spot, "outerConeAngle", pi / 4), 1e-3F, pi / 2);
    const float range = number(source, "range", 0);
    return {.name = name,
            .type = static_cast<LightType>(choose("a light's type", text(source, "type"), types)),
            .intensity = max(vector(source, "color", vec3(1)) * number(source, "intensity", 1), 0.0F),
            .direction = {0, 0, -1},
            .range = range > 0 ? range : infinity,
            .innerCone = std::clamp(number(spot, "innerConeAngle", 0), 0.0F, outerCone),
            .outerCone = outerCone};
}

/// Restores the node's name, and its transform in the parts that animations replace.
void readNode(const Document& document, const Json& source, size_t index, SceneGraph& graph) {
    Node& node = graph.nodes[index];
    const Json& mesh =
        source.contains("mesh") ? document.item("meshes", whole(source, "mesh", {})) : member(source, "mesh");
    const std::string ownName = text(source, "name");
    node.name = ownName.empty() ? text(mesh, "name", "node " + node.name) : ownName;
    node.morphWeights = numbers(source.contains("weights") ? source : mesh, "weights");
    if (!source.contains("matrix")) {
        const vec4 rotation = vector(source, "rotation", vec4(0, 0, 0, 1));
        node.matrix.reset();
        node.translation = vector(source, "translation", vec3(0));
        node.rotation = glm::quat(rotation.w, vec3(rotation));
        node.scale = vector(source, "scale", vec3(1));
    }
    const auto nameOf = [&](const Json& attached) {
        return ownName.empty() ? text(attached, "name", node.name) : ownName;
    };
    if (source.contains("camera")) {
        const Json& camera = document.item("cameras", whole(source, "camera", {}));
        graph.cameras.push_back({readCamera(camera, nameOf(camera)), index});
    }
    if (const Json& attached = extension(source, lightsExtension); !attached.is_null()) {
        const Json& lights = member(extension(document.root(), lightsExtension), "lights");
        const Json& light = element(lights, whole(attached, "light", {}), "lights");
        graph.lights.push_back({readLight(light, nameOf(light)), index, LightUnits::photometric});
    }
}

std::vector<mat4> readInstances(Document& document, const Json& attributes) {
    size_t count = 0;
    for (const Json& accessor : attributes) count = Accessor(document, whole(accessor, "attributes")).count();
    objectLimit.check(count);
    std::vector<mat4> transforms(count, mat4(1));
    const auto apply = [&](const char* name, size_t width, const auto& matrixOf) {
        if (!attributes.contains(name)) return;
        const auto values =
            Accessor(document, whole(attributes, name, {})).require(width, name).floats(Elements{count});
        for (size_t i = 0; i < count; ++i) transforms[i] *= matrixOf(&values[i * width]);
    };
    apply("TRANSLATION", 3, [](const float* v) { return translate(mat4(1), glm::make_vec3(v)); });
    apply("ROTATION", 4, [](const float* v) { return mat4_cast(normalize(glm::quat(v[3], v[0], v[1], v[2]))); });
    apply("SCALE", 3, [](const float* v) { return scale(mat4(1), glm::make_vec3(v)); });
    return transforms;
}

/// Names each part after its node, and repeats those that are instanced.
void placeParts(Document& document, const NodeMap& nodes, SceneGraph& graph) {
    std::map<size_t, std::vector<mat4>> instances;
    for (const auto& [source, node] : nodes) {
        const Json& attributes = member(extension(document.item("nodes", source), instancingExtension), "attributes");
        if (!attributes.empty()) instances[node] = readInstances(document, attributes);
    }
    for (Part& part : std::exchange(graph.parts, {})) {
        part.object.name = graph.nodes[part.node].name;
        for (const mat4& transform : instances.try_emplace(part.node, 1, mat4(1)).first->second) {
            part.object.transform = transform;
            graph.parts.push_back(part);
        }
    }
}

Track readTrack(Document& document, const Json& sampler, Channel::Property property) {
    constexpr std::array<std::string_view, 3> modes{"STEP", "LINEAR", "CUBICSPLINE"};
    Track track{Accessor(document, whole(sampler, "input", {})).require(1, "a time").floats(),
                Accessor(document, whole(sampler, "output", {})).floats(),
                static_cast<Interpolation>(choose("interpolation", text(sampler, "interpolation", "LINEAR"), modes)),
                property == Channel::Property::rotation};
    const auto finite = [](float value) { return std::isfinite(value); };
    if (track.times.empty() || !std::ranges::all_of(track.times, finite) || !std::ranges::is_sorted(track.times)) {
        throw InputError("an animation's times must rise");
    }
    const size_t width = track.isRotation ? 4 : 3;
    if (!std::ranges::all_of(track.values, finite) ||
        (property != Channel::Property::morphWeights && track.width() != width)) {
        throw InputError("an animation's values do not fit its times");
    }
    return track;
}

Clip readClip(Document& document, const Json& animation, const NodeMap& nodes) {
    using Property = Channel::Property;
    static const std::map<std::string, Property> properties{{"translation", Property::translation},
                                                            {"rotation", Property::rotation},
                                                            {"scale", Property::scale},
                                                            {"weights", Property::morphWeights}};
    Clip clip{text(animation, "name")};
    for (const Json& channel : member(animation, "channels")) {
        const Json& target = member(channel, "target");
        const auto property = properties.find(text(target, "path"));
        if (property == properties.end() || !target.contains("node")) continue;  // A note names its extension.
        const auto node = nodes.find(whole(target, "node", {}));
        if (node == nodes.end()) continue;  // The node is in another scene.
        const Json& sampler = element(member(animation, "samplers"), whole(channel, "sampler", {}), "samplers");
        clip.channels.push_back({node->second, property->second, readTrack(document, sampler, property->second)});
    }
    return clip;
}

std::vector<std::string> variantNames(const Json& root) {
    std::vector<std::string> names;
    for (const Json& variant : member(extension(root, variantsExtension), "variants"))
        names.push_back(text(variant, "name"));
    return names;
}

/// Gives each primitive the material that it has in a variant. One that has none there keeps its own.
void applyVariant(Json& root, size_t variant) {
    if (!member(root, "meshes").is_array()) return;
    for (Json& mesh : root["meshes"]) {
        if (!member(mesh, "primitives").is_array()) continue;
        for (Json& primitive : mesh["primitives"]) {
            for (const Json& mapping : member(extension(primitive, variantsExtension), "mappings")) {
                const auto isChosen = [&](const Json& listed) { return whole(listed, "variants") == variant; };
                if (std::ranges::any_of(member(mapping, "variants"), isChosen))
                    primitive["material"] = whole(mapping, "material", {});
            }
        }
    }
}

AssimpGraph importPlainCopy(Document& document, LoadRecord& record) {
    Replacements files;
    files["plain.glb"] = plainCopy(document, record);
    // Where a file has no normals, glTF asks for flat ones.
    return convertGraph(*runAssimp("plain.glb", std::move(files), record), {.indexed = true, .tangents = true}, record);
}

}  // namespace

std::optional<Model> read(std::string bytes, const std::filesystem::path& folder, LoadRecord& record,
                          const std::string& variant) {
    Document document(std::move(bytes), folder, record);
    const Json& version = member(member(document.root(), "asset"), "version");
    const std::string major = version.is_primitive() ? version.dump().substr(version.is_string() ? 1 : 0, 1) : "";
    if (major == "1") return std::nullopt;
    if (major != "2") throw InputError("it is not glTF 2: asset.version is missing or unknown");
    checkExtensions(document.root(), record);
    const std::vector<std::string> variants = variantNames(document.root());
    if (!variant.empty() && !variants.empty())
        applyVariant(document.editableRoot(), findByNameOrNumber("variant", variant, variants));

    AssimpGraph imported = importPlainCopy(document, record);
    NodeMap nodes;
    for (const auto& [name, node] : imported.nodesByName) {
        if (const auto source = parseNumber(name)) nodes[static_cast<size_t>(*source)] = node;
    }
    Model model{.graph = std::move(imported.graph), .variants = variants, .format = "glTF 2", .metresPerUnit = 1};
    for (const auto& [source, node] : nodes) readNode(document, document.item("nodes", source), node, model.graph);
    placeParts(document, nodes, model.graph);
    readMaterials(document, model.graph.materials, record);
    for (const Json& animation : member(document.root(), "animations")) {
        model.clips.push_back(readClip(document, animation, nodes));
    }
    return model;
}

}  // namespace rl::gltf
