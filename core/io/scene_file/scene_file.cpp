#include "core/io/scene_file/scene_file.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/io/files.hpp"
#include "core/io/model/limits.hpp"
#include "core/io/scene_file/material_table.hpp"
#include "core/io/scene_file/placement.hpp"
#include "core/scene/shapes.hpp"

namespace rl {
namespace {

constexpr int formatVersion = 1;

float numberOr(const TomlValue& table, const char* key, float fallback, float min = smallestLength,
               float max = largestLength) {
    const auto value = table.find(key);
    return value ? value->number(min, max) : fallback;
}

std::string nameOr(const TomlValue& table, const std::string& fallback) {
    const auto name = table.find("name");
    return name ? name->text() : fallback;
}

/// The indices of the names that match a pattern, or any of a list. A pattern that matches nothing is a mistake.
std::vector<size_t> matching(const TomlValue& patterns, std::string_view kind,
                             const std::vector<std::string_view>& names) {
    std::vector<size_t> found;
    for (const TomlValue& item : patterns.list()) {
        const std::string pattern = item.text();
        const size_t before = found.size();
        for (size_t index = 0; index < names.size(); ++index) {
            const std::string name(names[index]);
            if (name == pattern || fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0) found.push_back(index);
        }
        if (found.size() > before) continue;
        item.fail(fmt::format("no {} matches '{}'.{} 'reflectlab info MODEL' lists the names.", kind, pattern,
                              suggestion(pattern, names)));
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

template <class Items, class NameOf>
std::vector<std::string_view> namesOf(const Items& items, const NameOf& nameOf) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const auto& item : items) names.emplace_back(std::invoke(nameOf, item));
    return names;
}

Mesh readShapeMesh(const TomlValue& table) {
    enum class Shape { plane, quad, box, sphere, cylinder, torus };
    const auto shape =
        static_cast<Shape>(table.at("type").choice({"plane", "quad", "box", "sphere", "cylinder", "torus"}));
    if (shape <= Shape::box) {
        const auto size = table.find("size");
        if (shape == Shape::box) return boxMesh(size ? readTriple(*size, smallestLength, largestLength) : vec3(1));
        const vec2 sides =
            size && size->isList() ? size->vector<2>(smallestLength, largestLength) : vec2(numberOr(table, "size", 1));
        return shape == Shape::plane ? planeMesh(sides) : quadMesh(sides);
    }
    const float radius = numberOr(table, "radius", 0.5F);
    const auto given = table.find("segments");
    const auto segments = static_cast<unsigned>(given ? given->integer(3, 4096) : 48);
    if (shape == Shape::sphere) return sphereMesh(radius, segments);
    if (shape == Shape::cylinder) return cylinderMesh(radius, numberOr(table, "height", 1), segments);
    return torusMesh(radius, numberOr(table, "tube_radius", radius / 4), segments);
}

Camera readCameraTable(const TomlValue& table, size_t index) {
    Camera camera{.name = nameOr(table, fmt::format("camera {}", index)),
                  .yfov = glm::radians(numberOr(table, "fov", 45, 0.1F, 170)),
                  .orthoHeight = numberOr(table, "ortho_height", 0),
                  .near = numberOr(table, "near", 0)};
    if (table.find("fov") && camera.orthoHeight > 0) table.fail("give only one of fov and ortho_height");
    return camera;
}

Light readLightTable(const TomlValue& table, size_t index) {
    const auto color = table.find("color");
    Light light{.name = nameOr(table, fmt::format("light {}", index)),
                .type = static_cast<LightType>(table.at("type").choice({"directional", "point", "spot"})),
                .intensity = (color ? readColor(*color, 1) : vec3(1)) * table.at("intensity").number(0, 1e18F),
                .direction = {0, 0, -1}};
    if (const auto shadow = table.find("shadow")) light.castsShadow = shadow->boolean();
    const bool aimed = table.find("target") || table.find("direction") || table.find("rotation") || table.find("keys");
    if (light.type != LightType::point && !aimed) table.fail("this light needs a target, direction or rotation");
    if (light.type != LightType::directional) light.range = numberOr(table, "range", infinity);
    if (light.type == LightType::spot) {
        const float outer = numberOr(table, "outer_angle", 45, 0.1F, 90);
        light.outerCone = glm::radians(outer);
        light.innerCone = glm::radians(numberOr(table, "inner_angle", 0, 0, outer));
    }
    return light;
}

Probe readProbeTable(const TomlValue& table) {
    Probe probe{table.at("position").vector<3>(-largestLength, largestLength)};
    const auto box = table.find("box");
    if (!box) return probe;
    if (box->list().size() != 2) box->fail("box must be two opposite corners: [[x, y, z], [x, y, z]]");
    for (const TomlValue& corner : box->list()) probe.box.add(corner.vector<3>(-largestLength, largestLength));
    if (!probe.box.contains(probe.position)) box->fail("box must contain the probe's position");
    return probe;
}

class SceneBuilder {
public:
    SceneBuilder(const TomlValue& file, ModelOptions defaults, LoadRecord& record)
        : defaults_(std::move(defaults)), record_(record), textures_(record) {
        // The file's own cameras come first, so that one of them is the default.
        for (const TomlValue& table : file.list("camera")) addCamera(table);
        for (const TomlValue& table : file.list("light")) {
            graph_.lights.push_back(
                {readLightTable(table, graph_.lights.size()), readPlacement(table, Placeable::viewpoint, graph_)});
        }
        for (const TomlValue& table : file.list("probe")) graph_.probes.push_back(readProbeTable(table));
        for (const TomlValue& table : file.list("material")) requestTextures(table, textures_);
        for (const TomlValue& table : file.list("material")) defineMaterial(table);
        for (const TomlValue& table : file.list("model")) addModel(table);
        for (const TomlValue& table : file.list("shape")) addShape(table);
        for (const TomlValue& table : file.list("material")) overrideMaterials(table);
        for (const TomlValue& table : file.list("object")) overrideObjects(table);
        rejectShadowedDefinitions();
    }

    SceneGraph take() { return std::move(graph_); }

private:
    void addCamera(const TomlValue& table) {
        const Camera camera = readCameraTable(table, graph_.cameras.size());
        if (std::ranges::any_of(graph_.cameras,
                                [&](const CameraMount& other) { return other.camera.name == camera.name; })) {
            table.fail(fmt::format("there is already a camera named '{}'", camera.name));
        }
        graph_.cameras.push_back({camera, readPlacement(table, Placeable::viewpoint, graph_)});
    }

    size_t addMaterial(const std::string& name, const std::optional<TomlValue>& table) {
        Material material{.name = name, .baseColor = {0.8F, 0.8F, 0.8F, 1}};
        if (table) applyMaterialTable(*table, textures_, material);
        graph_.materials.push_back(std::move(material));
        return graph_.materials.size() - 1;
    }

    void defineMaterial(const TomlValue& table) {
        const auto name = table.find("name");
        if (name.has_value() == table.find("match").has_value()) {
            table.fail("a material needs either 'name', to define one, or 'match', to change a model's");
        }
        if (!name) return;
        if (!definitions_.emplace(name->text(), std::pair(*name, addMaterial(name->text(), table))).second) {
            name->fail(fmt::format("there is already a material named '{}'", name->text()));
        }
    }

    /// The name of a material, or a table that describes a new one.
    size_t chooseMaterial(const TomlValue& value, const std::string& owner) {
        if (value.isTable()) return addMaterial(owner, value);
        const auto names = namesOf(graph_.materials, &Material::name);
        const auto found = std::ranges::find(names, value.text());
        if (found == names.end()) {
            value.fail(fmt::format("there is no material '{}'.{}", value.text(), suggestion(value.text(), names)));
        }
        return static_cast<size_t>(found - names.begin());
    }

    /// What [[model]], [[shape]] and [[object]] have in common.
    void applyObjectKeys(const TomlValue& table, const std::vector<size_t>& parts) {
        if (parts.empty()) return;
        const auto choice = table.find("material");
        const size_t material = choice ? chooseMaterial(*choice, graph_.parts[parts[0]].object.name) : 0;
        for (const size_t part : parts) {
            Object& object = graph_.parts[part].object;
            if (choice) object.material = material;
            if (const auto value = table.find("dynamic")) object.dynamic = value->boolean();
            if (const auto value = table.find("shadow")) object.castsShadow = value->boolean();
            if (const auto value = table.find("mirror")) object.mirror = value->boolean();
        }
    }

    SceneGraph importOnce(const TomlValue& table) {
        const TomlValue file = table.at("file");
        if (extensionOf(file.path()) == ".toml") file.fail("a scene file cannot include another");
        ModelOptions options = defaults_;
        options.mayBeStill = !table.find("animation");
        if (const auto value = table.find("animation")) options.animation = value->text();
        if (const auto value = table.find("up_axis"))
            options.upAxis = Settings().apply({value->option("up_axis")}).text("up_axis");
        const std::array key{file.path().string(), options.animation, options.upAxis};
        try {
            if (!models_.contains(key)) models_[key] = importModel(file.path(), options, record_);
        } catch (const InputError& error) {
            file.fail(error.what());
        }
        return models_[key];
    }

    void addModel(const TomlValue& table) {
        SceneGraph model = importOnce(table);
        std::vector<size_t> parts;
        for (Part& part : model.parts) {
            if (const auto name = table.find("name")) part.object.name = name->text() + '/' + part.object.name;
            parts.push_back(graph_.parts.size() + parts.size());
        }
        const auto scale = table.find("scale");
        const size_t node = readPlacement(table, Placeable::body, graph_);
        graph_.graft(std::move(model), node, scale ? maxComponent(abs(readTriple(*scale, -infinity, infinity))) : 1);
        applyObjectKeys(table, parts);
    }

    void addShape(const TomlValue& table) {
        auto geometry = std::make_shared<RestMesh>(RestMesh{readShapeMesh(table)});
        triangleLimit.check(shapeTriangles_ += geometry->mesh.triangles.size());
        Object object{.name = nameOr(table, lowercase(table.at("type").text()))};
        if (!table.find("material")) object.material = addMaterial(object.name, std::nullopt);
        graph_.parts.push_back({object, readPlacement(table, Placeable::body, graph_), std::move(geometry)});
        applyObjectKeys(table, {graph_.parts.size() - 1});
    }

    void overrideMaterials(const TomlValue& table) {
        const auto patterns = table.find("match");
        if (!patterns) return;
        for (const size_t index : matching(*patterns, "material", namesOf(graph_.materials, &Material::name))) {
            applyMaterialTable(table, textures_, graph_.materials[index]);
        }
    }

    void overrideObjects(const TomlValue& table) {
        const auto byName = table.find("match");
        const auto byMaterial = table.find("match_material");
        if (byName.has_value() == byMaterial.has_value())
            table.fail("an object needs either 'match' or 'match_material'");
        const auto nameOf = [&](const Part& part) -> const std::string& {
            return byName ? part.object.name : graph_.materials[part.object.material].name;
        };
        const auto parts =
            matching(byName ? *byName : *byMaterial, byName ? "object" : "material", namesOf(graph_.parts, nameOf));
        applyObjectKeys(table, parts);
        if (const auto hidden = table.find("hidden"); hidden && hidden->boolean()) {
            for (const size_t part : parts) graph_.parts[part].geometry = nullptr;
            std::erase_if(graph_.parts, [](const Part& part) { return !part.geometry; });
        }
    }

    /// `name` in place of `match` would otherwise leave a model's material as it was, in silence.
    void rejectShadowedDefinitions() const {
        for (const auto& [name, definition] : definitions_) {
            const auto uses = [&, index = definition.second](const Part& part) {
                return part.object.material == index;
            };
            if (std::ranges::count(graph_.materials, name, &Material::name) > 1 &&
                std::ranges::none_of(graph_.parts, uses)) {
                definition.first.fail(
                    fmt::format("nothing uses this material. To change the model's, write match = \"{}\"", name));
            }
        }
    }

    ModelOptions defaults_;
    LoadRecord& record_;
    TextureSet textures_;
    SceneGraph graph_;
    std::map<std::array<std::string, 3>, SceneGraph> models_;  // Copies of a model share its meshes and images.
    std::map<std::string, std::pair<TomlValue, size_t>> definitions_;
    size_t shapeTriangles_ = 0;
};

}  // namespace

Overrides sceneFileOptions(const TomlValue& file) {
    if (const auto version = file.find("version"); version && version->integer(1, 1'000'000) > formatVersion) {
        version->fail(fmt::format("this release reads scene files up to version {}", formatVersion));
    }
    Overrides overrides;
    if (const auto options = file.find("options")) overrides = options->options();
    if (const auto environment = file.find("environment")) {
        for (const auto& [key, value] : environment->entries()) overrides.push_back(value.option("environment." + key));
    }
    return overrides;
}

SceneGraph readSceneFile(const TomlValue& file, const ModelOptions& defaults, LoadRecord& record) {
    sceneFileOptions(file);  // They are in the settings already, but must count as read.
    SceneBuilder builder(file, defaults, record);
    file.rejectUnread();
    return builder.take();
}

}  // namespace rl
