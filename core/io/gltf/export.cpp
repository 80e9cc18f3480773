#include "core/io/gltf/export.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "core/base/error.hpp"
#include "core/io/image_file.hpp"
#include "core/scene/focus.hpp"
#include "core/scene/scene_graph.hpp"
#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

using Glb = nlohmann::ordered_json;

template <class Vector>
Glb glbNumbers(const Vector& value) {
    return std::vector(glm::value_ptr(value), glm::value_ptr(value) + sizeof value / sizeof(float));
}

/// A node's matrix must be a translation, a rotation and a scale.
bool isSheared(const mat3& matrix) {
    const auto slant = [&](int a, int b) { return std::abs(dot(normalize(matrix[a]), normalize(matrix[b]))); };
    return !(slant(0, 1) + slant(1, 2) + slant(0, 2) < 1e-5F);
}

Mesh meshInWorld(const Object& object) {
    Mesh mesh = *object.mesh;
    WorldMesh world(object);
    mesh.positions = std::move(world.positions);
    mesh.triangles = std::move(world.triangles);
    mesh.normals = worldNormals(object);
    for (vec3& normal : mesh.normals) normal = normalizeOr(normal, {0, 1, 0});
    for (vec4& tangent : mesh.tangents)
        tangent = {normalizeOr(mat3(object.transform) * vec3(tangent), {1, 0, 0}),
                   isMirrored(object) ? -tangent.w : tangent.w};
    return mesh;
}

class GlbWriter {
public:
    GlbWriter(const Scene& scene, float aspect) {
        for (const Camera& camera : scene.cameras) addCamera(camera, aspect, scene);
        for (const Light& light : scene.lights) addLight(light);
        for (const Material& material : scene.materials) append("materials", describe(material));
        for (const Object& object : scene.objects) {
            if (!object.mesh->triangles.empty()) addObject(object);
        }
    }

    std::string finish() {
        root_["buffers"] = {{{"byteLength", binary_.size()}}};
        if (!extensions_.empty()) root_["extensionsUsed"] = extensions_;
        std::string json = root_.dump(-1, ' ', false, Glb::error_handler_t::replace);
        json.resize((json.size() + 3) / 4 * 4, ' ');
        const size_t total = 28 + json.size() + binary_.size();
        if (total > std::numeric_limits<uint32_t>::max())
            throw OutputError("the scene is over the 4 GiB that a .glb file can hold.");
        const auto word = [](size_t value) {
            const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<uint32_t>(value));
            return std::string(bytes.begin(), bytes.end());
        };
        return "glTF" + word(2) + word(total) + word(json.size()) + "JSON" + json + word(binary_.size()) +
               std::string("BIN\0", 4) + binary_;
    }

private:
    size_t append(const char* list, Glb item) {
        root_[list].push_back(std::move(item));
        return root_[list].size() - 1;
    }

    Glb& extension(Glb& owner, const char* name) {
        extensions_.insert(name);
        return owner["extensions"][name];
    }

    void addNode(const std::string& name, const mat4& transform, Glb node) {
        node["name"] = name;
        if (transform != mat4(1)) node["matrix"] = glbNumbers(transform);
        const size_t index = append("nodes", std::move(node));
        root_["scenes"][0]["nodes"].push_back(index);
    }

    size_t addView(std::string_view bytes) {
        const size_t offset = binary_.size();
        binary_ += bytes;
        binary_.resize((binary_.size() + 3) / 4 * 4);
        return append("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
    }

    template <class T>
    size_t addAccessor(const std::vector<T>& values) {
        constexpr bool indices = std::is_same_v<T, uvec3>;
        const size_t view = addView({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
        return append("accessors", {{"bufferView", view},
                                    {"componentType", indices ? 5125 : 5126},
                                    {"count", values.size() * (indices ? 3 : 1)},
                                    {"type", indices ? "SCALAR" : "VEC" + std::to_string(T::length())}});
    }

    Glb primitiveOf(const Mesh& mesh) {
        Glb attributes{{"POSITION", addAccessor(mesh.positions)}};
        Box box;
        for (const vec3 position : mesh.positions) box.add(position);
        root_["accessors"].back().update({{"min", glbNumbers(box.min)}, {"max", glbNumbers(box.max)}});
        const auto add = [&](const char* name, const auto& values) {
            if (!values.empty()) attributes[name] = addAccessor(values);
        };
        add("NORMAL", mesh.normals);
        add("TANGENT", mesh.tangents);
        add("TEXCOORD_0", mesh.uvs[0].empty() ? mesh.uvs[1] : mesh.uvs[0]);  // A second set needs a first.
        add("TEXCOORD_1", mesh.uvs[1]);
        add("COLOR_0", mesh.colors);
        return {{"attributes", attributes}, {"indices", addAccessor(mesh.triangles)}};
    }

    void addObject(const Object& object) {
        const bool sheared = isSheared(object.transform);
        Glb primitive = sheared ? primitiveOf(meshInWorld(object)) : primitives_[object.mesh.get()];
        if (primitive.is_null()) primitive = primitives_[object.mesh.get()] = primitiveOf(*object.mesh);
        primitive["material"] = object.material;
        const auto [mesh, isNew] = meshes_.try_emplace(primitive.dump());
        if (isNew) mesh->second = append("meshes", {{"name", object.name}, {"primitives", Glb::array({primitive})}});
        addNode(object.name, sheared ? mat4(1) : object.transform, {{"mesh", mesh->second}});
    }

    void addCamera(const Camera& camera, float aspect, const Scene& scene) {
        const Box box = bounds(scene);
        const float near = camera.near > 0 ? camera.near : 1e-3F * focusBounds(scene).diagonal();
        const float far = distance(vec3(camera.transform[3]), box.center()) + box.diagonal() + near;
        const char* type = camera.orthoHeight > 0 ? "orthographic" : "perspective";
        Glb lens = camera.orthoHeight > 0
                       ? Glb{{"xmag", aspect * camera.orthoHeight / 2}, {"ymag", camera.orthoHeight / 2}}
                       : Glb{{"aspectRatio", aspect}, {"yfov", camera.yfov}};
        lens.update({{"znear", near}, {"zfar", far}});
        addNode(camera.name, camera.transform,
                {{"camera", append("cameras", {{"name", camera.name}, {"type", type}, {type, lens}})}});
    }

    void addLight(const Light& light) {
        constexpr std::array types{"directional", "point", "spot"};
        const float strength = maxComponent(light.intensity);
        Glb entry{{"name", light.name},
                  {"type", types.at(static_cast<size_t>(light.type))},
                  {"color", glbNumbers(strength > 0 ? light.intensity / strength : vec3(1))},
                  {"intensity", strength}};
        if (std::isfinite(light.range) && light.type != LightType::directional) entry["range"] = light.range;
        if (light.type == LightType::spot)
            entry["spot"] = {{"innerConeAngle", std::min(light.innerCone, 0.9999F * light.outerCone)},
                             {"outerConeAngle", light.outerCone}};
        Glb& lights = extension(root_, "KHR_lights_punctual")["lights"];
        lights.push_back(std::move(entry));
        Glb node;
        extension(node, "KHR_lights_punctual")["light"] = lights.size() - 1;
        mat4 transform = mat4_cast(lookRotation(light.direction));
        transform[3] = vec4(light.position, 1);
        addNode(light.name, transform, std::move(node));
    }

    /// `more` goes into the reference, as a normal map's scale does.
    void addTexture(Glb& owner, const char* key, const TextureRef& texture, const Glb& more = Glb::object()) {
        if (!texture.image) return;
        const auto [image, isNew] = images_.try_emplace(texture.image.get());
        if (isNew)
            image->second =
                append("images", {{"bufferView", addView(encodeImage(*texture.image))}, {"mimeType", "image/png"}});
        constexpr std::array wraps{10497, 33071, 33648};
        const size_t sampler = append("samplers", {{"magFilter", texture.nearest ? 9728 : 9729},
                                                   {"minFilter", 9987},
                                                   {"wrapS", wraps.at(static_cast<size_t>(texture.wrap[0]))},
                                                   {"wrapT", wraps.at(static_cast<size_t>(texture.wrap[1]))}});
        Glb& reference = owner[key] = {{"index", append("textures", {{"source", image->second}, {"sampler", sampler}})},
                                       {"texCoord", texture.uvSet}};
        reference.update(more);
        const glm::mat3x2& matrix = texture.transform;
        if (matrix == glm::mat3x2(1)) return;
        const float angle = std::atan2(-matrix[0].y, matrix[0].x);
        extension(reference, "KHR_texture_transform") = {
            {"offset", glbNumbers(matrix[2])},
            {"rotation", angle},
            {"scale", {length(matrix[0]), dot(matrix[1], vec2(std::sin(angle), std::cos(angle)))}}};
    }

    Glb describe(const Material& material) {
        constexpr std::array alphaModes{"OPAQUE", "MASK", "BLEND"};
        const float glow = std::max(maxComponent(material.emissive), 1.0F);
        Glb pbr{{"baseColorFactor", glbNumbers(material.baseColor)},
                {"metallicFactor", material.metallic},
                {"roughnessFactor", material.roughness}};
        addTexture(pbr, "baseColorTexture", material.texture(Slot::baseColor));
        addTexture(pbr, "metallicRoughnessTexture", material.texture(Slot::metalRough));
        Glb entry{{"name", material.name},
                  {"pbrMetallicRoughness", pbr},
                  {"emissiveFactor", glbNumbers(material.emissive / glow)},
                  {"alphaMode", alphaModes.at(static_cast<size_t>(material.alphaMode))},
                  {"doubleSided", material.doubleSided}};
        if (material.alphaMode == AlphaMode::mask) entry["alphaCutoff"] = material.alphaCutoff;
        addTexture(entry, "emissiveTexture", material.texture(Slot::emissive));
        addTexture(entry, "normalTexture", material.texture(Slot::normal), {{"scale", material.normalScale}});
        addTexture(entry, "occlusionTexture", material.texture(Slot::occlusion),
                   {{"strength", material.occlusionStrength}});
        if (glow > 1) extension(entry, "KHR_materials_emissive_strength")["emissiveStrength"] = glow;
        if (material.unlit) {
            extension(entry, "KHR_materials_unlit") = Glb::object();
        } else {
            describeInterface(material, entry);
            describeLayers(material, entry);
        }
        return entry;
    }

    void describeInterface(const Material& material, Glb& entry) {
        if (material.ior != 1.5F) extension(entry, "KHR_materials_ior")["ior"] = material.ior;
        if (material.specular != 1 || material.specularColor != vec3(1) || material.texture(Slot::specular).image ||
            material.texture(Slot::specularColor).image) {
            Glb& specular = extension(entry, "KHR_materials_specular") = {
                {"specularFactor", material.specular}, {"specularColorFactor", glbNumbers(material.specularColor)}};
            addTexture(specular, "specularTexture", material.texture(Slot::specular));
            addTexture(specular, "specularColorTexture", material.texture(Slot::specularColor));
        }
        if (material.transmission > 0) {
            Glb& transmission =
                extension(entry, "KHR_materials_transmission") = {{"transmissionFactor", material.transmission}};
            addTexture(transmission, "transmissionTexture", material.texture(Slot::transmission));
        }
        if (material.boundsVolume()) {
            Glb& volume = extension(entry, "KHR_materials_volume") = {
                {"thicknessFactor", 1}, {"attenuationColor", glbNumbers(material.attenuation.color)}};
            if (std::isfinite(material.attenuation.distance))
                volume["attenuationDistance"] = material.attenuation.distance;
        }
    }

    void describeLayers(const Material& material, Glb& entry) {
        if (const Clearcoat& own = material.clearcoat; own.weight > 0) {
            Glb& coat = extension(entry, "KHR_materials_clearcoat") = {{"clearcoatFactor", own.weight},
                                                                       {"clearcoatRoughnessFactor", own.roughness}};
            addTexture(coat, "clearcoatTexture", material.texture(Slot::clearcoat));
            addTexture(coat, "clearcoatRoughnessTexture", material.texture(Slot::clearcoatRoughness));
            addTexture(coat, "clearcoatNormalTexture", material.texture(Slot::clearcoatNormal),
                       {{"scale", own.normalScale}});
        }
        if (const Sheen& own = material.sheen; own.color != vec3(0)) {
            Glb& sheen = extension(entry, "KHR_materials_sheen") = {{"sheenColorFactor", glbNumbers(own.color)},
                                                                    {"sheenRoughnessFactor", own.roughness}};
            addTexture(sheen, "sheenColorTexture", material.texture(Slot::sheenColor));
            addTexture(sheen, "sheenRoughnessTexture", material.texture(Slot::sheenRoughness));
        }
        if (const Anisotropy& own = material.anisotropy; own.strength > 0) {
            Glb& grain = extension(entry, "KHR_materials_anisotropy") = {{"anisotropyStrength", own.strength},
                                                                         {"anisotropyRotation", own.rotation}};
            addTexture(grain, "anisotropyTexture", material.texture(Slot::anisotropy));
        }
        if (const Iridescence& own = material.iridescence; own.weight > 0) {
            Glb& film =
                extension(entry, "KHR_materials_iridescence") = {{"iridescenceFactor", own.weight},
                                                                 {"iridescenceIor", own.ior},
                                                                 {"iridescenceThicknessMinimum", own.thickness.x},
                                                                 {"iridescenceThicknessMaximum", own.thickness.y}};
            addTexture(film, "iridescenceTexture", material.texture(Slot::iridescence));
            addTexture(film, "iridescenceThicknessTexture", material.texture(Slot::iridescenceThickness));
        }
    }

    Glb root_{{"asset", {{"version", "2.0"}, {"generator", "reflectlab " REFLECTLAB_VERSION}}}, {"scene", 0}};
    std::string binary_;
    std::set<std::string> extensions_;
    std::map<const Mesh*, Glb> primitives_;
    std::map<std::string, size_t> meshes_;  ///< By their one primitive.
    std::map<const Image8*, size_t> images_;
};

}  // namespace

std::string encodeGlb(const Scene& scene, float aspect) { return GlbWriter(scene, aspect).finish(); }

}  // namespace rl
