#include "core/describe/scene_info.hpp"

#include <fmt/ranges.h>

#include <glm/gtc/matrix_transform.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "core/reflections/mirror/planes.hpp"
#include "core/reflections/probe/placement.hpp"
#include "core/render/view.hpp"
#include "core/report/table.hpp"
#include "core/scene/focus.hpp"

namespace rl {
namespace {

/// The decimal that a float stands for: 0.1, not 0.10000000149. Null for infinity.
Json decimal(float value) { return std::isfinite(value) ? Json::parse(fmt::format("{:.6g}", value + 0.0F)) : Json(); }
Json decimal(vec3 value) { return {decimal(value.x), decimal(value.y), decimal(value.z)}; }

Json infoOf(const Material& material) {
    constexpr std::array<const char*, slotCount> slots{"color",
                                                       "metal_rough",
                                                       "normal",
                                                       "emissive",
                                                       "occlusion",
                                                       "specular",
                                                       "specular_color",
                                                       "transmission",
                                                       "clearcoat",
                                                       "clearcoat_roughness",
                                                       "clearcoat_normal",
                                                       "sheen_color",
                                                       "sheen_roughness",
                                                       "anisotropy",
                                                       "iridescence",
                                                       "iridescence_thickness"};
    Json textures = Json::array();
    for (size_t slot = 0; slot < slotCount; ++slot) {
        if (material.textures.at(slot).image) textures.push_back(slots.at(slot));
    }
    Json traits = Json::array();
    for (const auto& [trait, present] : {std::pair{"unlit", material.unlit},
                                         {"double_sided", material.doubleSided},
                                         {"mask", material.alphaMode == AlphaMode::mask},
                                         {"blend", material.alphaMode == AlphaMode::blend},
                                         {"transmission", material.transmission > 0},
                                         {"volume", material.boundsVolume()},
                                         {"clearcoat", material.clearcoat.weight > 0},
                                         {"sheen", material.sheen.color != vec3(0)},
                                         {"anisotropy", material.anisotropy.strength > 0},
                                         {"iridescence", material.iridescence.weight > 0},
                                         {"ripples", material.rippled()}}) {
        if (present) traits.push_back(trait);
    }
    return {{"name", material.name},
            {"color", decimal(vec3(material.baseColor))},
            {"metallic", decimal(material.metallic)},
            {"roughness", decimal(material.roughness)},
            {"ior", decimal(material.ior)},
            {"emissive", decimal(material.emissive)},
            {"traits", traits},
            {"textures", textures}};
}

Json infoOf(const Camera& camera) {
    const bool ortho = camera.orthoHeight > 0;
    return {{"name", camera.name},
            {"position", decimal(camera.transform[3])},
            {"direction", decimal(-camera.transform[2])},
            {"fov", ortho ? Json() : decimal(glm::degrees(camera.yfov))},
            {"ortho_height", ortho ? decimal(camera.orthoHeight) : Json()}};
}

Json infoOf(const Light& light) {
    constexpr std::array types{"directional", "point", "spot"};
    return {{"name", light.name},
            {"type", types.at(static_cast<size_t>(light.type))},
            {"intensity", decimal(light.intensity)},
            {"position", light.type == LightType::directional ? Json() : decimal(light.position)},
            {"direction", light.type == LightType::point ? Json() : decimal(light.direction)},
            {"range", decimal(light.range)},
            {"shadow", light.castsShadow}};
}

Json infoOf(const MirrorPlane& plane) {
    return {{"center", decimal(plane.bounds.center())},
            {"normal", decimal(plane.equation)},
            {"area", decimal(plane.area)},
            {"rough", plane.scatters()}};
}

Json infoOf(const Probe& probe) {
    return {{"position", decimal(probe.position)},
            {"box", probe.box.empty() ? Json() : Json{decimal(probe.box.min), decimal(probe.box.max)}},
            {"rotation", decimal(glm::degrees(probe.rotation))}};
}

template <class T>
Json infoOfEach(const std::vector<T>& items) {
    Json list = Json::array();
    for (const T& item : items) list.push_back(infoOf(item));
    return list;
}

Json objectsInfo(const Scene& scene) {
    Json list = Json::array();
    for (const Object& object : scene.objects) {
        const Box box = bounds(object);
        list.push_back({{"name", object.name},
                        {"material", scene.materials[object.material].name},
                        {"triangles", object.mesh->triangles.size()},
                        {"dynamic", object.dynamic},
                        {"min", decimal(box.min)},
                        {"max", decimal(box.max)}});
    }
    return list;
}

/// Sixteen numbers, column after column, as in glTF and OpenGL. They keep every digit.
Json matrixInfo(const mat4& matrix) {
    Json numbers = Json::array();
    for (int i = 0; i < 16; ++i) numbers.push_back(Json::parse(fmt::format("{}", matrix[i / 4][i % 4] + 0.0F)));
    return numbers;
}

/// The camera that the options choose, for another renderer to match. The projection is OpenGL's.
Json viewInfo(const Scene& scene, const Settings& settings) {
    const Camera camera = selectCamera(scene, settings);
    const ivec2 size = settings.size("size");
    const View view = View::of(camera, size, bounds(scene), focusBounds(scene).diagonal());
    const vec2 half = view.halfExtent * (view.orthographic ? 1 : view.near);
    const mat4 projection = view.orthographic ? glm::ortho(-half.x, half.x, -half.y, half.y, view.near, view.far)
                                              : glm::frustum(-half.x, half.x, -half.y, half.y, view.near, view.far);
    Json info = infoOf(camera);
    info.update(
        {{"up", decimal(camera.transform[1])},
         {"fov_horizontal", view.orthographic ? Json() : decimal(glm::degrees(2 * std::atan(view.halfExtent.x)))},
         {"size", {size.x, size.y}},
         {"near", decimal(view.near)},
         {"far", decimal(view.far)},
         {"camera_to_world", matrixInfo(camera.transform)},
         {"world_to_camera", matrixInfo(inverse(camera.transform))},
         {"projection", matrixInfo(projection)}});
    return info;
}

Json summaryOf(const Scene& scene, double duration) {
    size_t triangles = 0;
    for (const Object& object : scene.objects) triangles += object.mesh->triangles.size();
    std::set<const Image8*> images;
    size_t texels = 0;
    for (const Material& material : scene.materials) {
        for (const TextureRef& texture : material.textures) {
            if (texture.image && images.insert(texture.image.get()).second) texels += texture.image->values.size() / 4;
        }
    }
    const Box box = bounds(scene);
    return {{"triangles", triangles},
            {"textures", images.size()},
            {"texels", texels},
            {"size", decimal(box.size())},
            {"min", decimal(box.min)},
            {"max", decimal(box.max)},
            {"duration", decimal(static_cast<float>(duration))}};
}

std::string cellText(const Json& value) {
    if (value.is_null()) return "-";
    if (value.is_string()) return value.get<std::string>();
    if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
    if (value.is_number_float())
        return fmt::format("{:.4g}", std::abs(value.get<double>()) < 1e-6 ? 0 : value.get<double>());
    if (!value.is_array()) return value.dump();
    std::vector<std::string> parts;
    for (const Json& item : value) parts.push_back(item.is_array() ? '(' + cellText(item) + ')' : cellText(item));
    return fmt::format("{}", fmt::join(parts, " "));
}

std::string tableText(const Json& rows) {
    constexpr size_t mostRows = 100;
    Table table;
    for (const auto& column : rows.front().items()) table.columns.push_back(column.key());
    for (size_t row = 0; row < std::min(rows.size(), mostRows); ++row) {
        table.rows.emplace_back();
        for (const Json& cell : rows[row]) table.rows.back().push_back(cellText(cell));
    }
    return table.plain() + (rows.size() > mostRows ? "... and more, which --json lists\n" : "");
}

}  // namespace

Json sceneInfo(const LoadedScene& loaded, const Settings& settings) {
    Scene scene = loaded.at(settings.number("time"));
    scene.focus = findFocus(scene, selectCamera(scene, settings));
    Json inputs = Json::array();
    for (const auto& input : loaded.inputs) inputs.push_back(input.string());
    return {{"schema", 1},
            {"sources", loaded.sources},
            {"summary", summaryOf(scene, loaded.duration)},
            {"objects", objectsInfo(scene)},
            {"materials", infoOfEach(scene.materials)},
            {"cameras", infoOfEach(scene.cameras)},
            {"view", viewInfo(scene, settings)},
            {"lights", infoOfEach(scene.lights)},
            {"mirrors", infoOfEach(findPlanes(scene, settings))},
            {"probes", infoOfEach(chooseProbes(scene, settings).probes)},
            {"notes", loaded.notes},
            {"missing_textures", loaded.missingTextures},
            {"inputs", inputs}};
}

std::string sceneInfoText(const Json& info) {
    std::string text;
    for (const auto& section : info.items()) {
        const Json& value = section.value();
        if (!value.is_structured() || value.empty()) continue;
        text += fmt::format("{}{}{}\n", text.empty() ? "" : "\n", section.key(),
                            value.is_array() ? fmt::format(" ({})", value.size()) : "");
        if (value.is_object()) {
            for (const auto& entry : value.items())
                text += fmt::format("  {:<16} {}\n", entry.key(), cellText(entry.value()));
        } else if (value.front().is_object()) {
            text += tableText(value);
        } else {
            for (const Json& line : value) text += fmt::format("  {}\n", cellText(line));
        }
    }
    return text;
}

}  // namespace rl
