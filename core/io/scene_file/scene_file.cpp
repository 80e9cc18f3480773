#include "core/io/scene_file/scene_file.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/io/files.hpp"
#include "core/io/model/limits.hpp"
#include "core/io/scene_file/material_table.hpp"
#include "core/io/scene_file/tables.hpp"
#include "core/scene/shapes.hpp"

namespace rl {
namespace scene_file {
namespace {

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

Mesh shapeMesh(const ShapeTable& shape) {
    const auto segments = static_cast<unsigned>(shape.segments);
    switch (shape.type) {
        case ShapeType::plane:
            return planeMesh(vec2(shape.size));
        case ShapeType::quad:
            return quadMesh(vec2(shape.size));
        case ShapeType::box:
            return boxMesh(shape.size);
        case ShapeType::sphere:
            return sphereMesh(shape.radius, segments);
        case ShapeType::cylinder:
            return cylinderMesh(shape.radius, shape.height, segments);
        case ShapeType::torus:
            break;
    }
    return torusMesh(shape.radius, shape.tubeRadius.value_or(shape.radius / 4), segments);
}

class SceneBuilder {
public:
    SceneBuilder(const SceneTables& tables, ModelOptions defaults, LoadRecord& record)
        : defaults_(std::move(defaults)), record_(record), textures_(record) {
        // The file's own cameras come first, so that one of them is the default.
        for (const auto& [table, source] : tables.cameras) addCamera(table, source);
        for (const auto& [table, source] : tables.lights) addLight(table, source);
        graph_.probes = tables.probes;
        for (const auto& material : tables.materials) requestTextures(material.source, textures_);
        for (const auto& [table, source] : tables.materials) defineMaterial(table, source);
        for (const auto& [table, source] : tables.models) addModel(table, source);
        for (const auto& [table, source] : tables.shapes) addShape(table, source);
        for (const auto& [table, source] : tables.materials) overrideMaterials(table, source);
        for (const auto& [table, source] : tables.objects) overrideObjects(table, source);
        rejectShadowedDefinitions();
    }

    SceneGraph take() { return std::move(graph_); }

private:
    void addCamera(const CameraTable& table, const TomlValue& source) {
        Camera camera = static_cast<const Camera&>(table);
        camera.name = table.givenName.value_or(fmt::format("camera {}", graph_.cameras.size()));
        camera.yfov = table.givenFov.value_or(glm::radians(45.0F));
        if (table.givenFov && camera.orthoHeight > 0) source.fail("give only one of fov and ortho_height");
        if (std::ranges::any_of(graph_.cameras,
                                [&](const AttachedCamera& other) { return other.camera.name == camera.name; })) {
            source.fail(fmt::format("there is already a camera named '{}'", camera.name));
        }
        graph_.cameras.push_back({camera, addPlacement(table.placement, source, graph_)});
    }

    void addLight(const LightTable& table, const TomlValue& source) {
        Light light = static_cast<const Light&>(table);
        light.name = table.givenName.value_or(fmt::format("light {}", graph_.lights.size() + graph_.parts.size()));
        light.direction = {0, 0, -1};  // In the space of its node, which the placement aims.
        if ((table.shape || light.type != LightType::point) && !table.placement.isAimed()) {
            source.fail("this light needs a target, direction or rotation");
        }
        const size_t channels = graph_.channels.size();
        const size_t node = addPlacement(table.placement, source, graph_);
        if (!table.shape) return graph_.lights.push_back({light, node});
        addAreaLight({light.name, *table.shape, table.size, light.intensity}, node, graph_);
        if (graph_.channels.size() > channels)
            record_.note("'{}' moves, so it is not baked, and only pathtraced lights matte surfaces by it", light.name);
    }

    size_t addMaterial(const std::string& name, const std::optional<TomlValue>& table) {
        Material material{.name = name, .baseColor = {0.8F, 0.8F, 0.8F, 1}};
        if (table) applyMaterialTable(*table, textures_, material);
        graph_.materials.push_back(std::move(material));
        return graph_.materials.size() - 1;
    }

    void defineMaterial(const MaterialTable& table, const TomlValue& source) {
        if (table.name.has_value() == table.match.has_value()) {
            source.fail("a material needs either 'name', to define one, or 'match', to change a model's");
        }
        if (!table.name) return;
        const auto& [name, nameSource] = *table.name;
        if (!definitions_.emplace(name, std::pair(nameSource, addMaterial(name, source))).second) {
            nameSource.fail(fmt::format("there is already a material named '{}'", name));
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

    void applyObjectKeys(const ObjectKeys& keys, const std::vector<size_t>& parts) {
        if (parts.empty()) return;
        const size_t material = keys.material ? chooseMaterial(*keys.material, graph_.parts[parts[0]].object.name) : 0;
        for (const size_t part : parts) {
            Object& object = graph_.parts[part].object;
            if (keys.material) object.material = material;
            if (keys.mirror) object.mirror = keys.mirror;
            object.dynamic = keys.dynamic.value_or(object.dynamic);
            object.castsShadow = keys.castsShadow.value_or(object.castsShadow);
        }
    }

    SceneGraph importOnce(const ModelTable& table, const TomlValue& source) try {
        if (extensionOf(table.file) == ".toml") throw InputError("a scene file cannot include another");
        ModelOptions options = defaults_;
        options.clipsOptional = !table.animation;
        options.animation = table.animation.value_or(options.animation);
        options.upAxis = table.upAxis.value_or(options.upAxis);
        options.variantsOptional = !table.variant;
        options.variant = table.variant.value_or(options.variant);
        const std::array key{table.file.string(), options.animation, options.upAxis, options.variant};
        if (!models_.contains(key)) models_[key] = importModel(table.file, options, record_);
        return models_[key];
    } catch (const InputError& error) {
        source.at("file").fail(error.what());
    }

    void addModel(const ModelTable& table, const TomlValue& source) {
        SceneGraph model = importOnce(table, source);
        objectLimit.check(graph_.parts.size() + model.parts.size());
        std::vector<size_t> parts;
        for (Part& part : model.parts) {
            if (table.name) part.object.name = *table.name + '/' + part.object.name;
            parts.push_back(graph_.parts.size() + parts.size());
        }
        const float scale = maxComponent(abs(table.placement.pose.scale.value_or(vec3(1))));
        graph_.attach(std::move(model), addPlacement(table.placement, source, graph_), scale);
        applyObjectKeys(table.object, parts);
    }

    void addShape(const ShapeTable& table, const TomlValue& source) {
        auto geometry = std::make_shared<RestMesh>(RestMesh{shapeMesh(table)});
        objectLimit.check(graph_.parts.size() + 1);
        triangleLimit.check(shapeTriangles_ += geometry->mesh.triangles.size());
        Object object{.name = table.name};
        if (!table.object.material) object.material = addMaterial(object.name, std::nullopt);
        graph_.parts.push_back({object, addPlacement(table.placement, source, graph_), std::move(geometry)});
        applyObjectKeys(table.object, {graph_.parts.size() - 1});
    }

    void overrideMaterials(const MaterialTable& table, const TomlValue& source) {
        if (!table.match) return;
        for (const size_t index : matching(*table.match, "material", namesOf(graph_.materials, &Material::name))) {
            applyMaterialTable(source, textures_, graph_.materials[index]);
        }
    }

    void overrideObjects(const ObjectTable& table, const TomlValue& source) {
        const bool byName = table.match.has_value();
        const std::optional<TomlValue>& patterns = byName ? table.match : table.matchMaterial;
        if (!patterns || (byName && table.matchMaterial))
            source.fail("an object needs either 'match' or 'match_material'");
        const auto nameOf = [&](const Part& part) -> const std::string& {
            return byName ? part.object.name : graph_.materials[part.object.material].name;
        };
        const auto parts = matching(*patterns, byName ? "object" : "material", namesOf(graph_.parts, nameOf));
        applyObjectKeys(table.object, parts);
        if (!table.hidden) return;
        for (const size_t part : parts) graph_.parts[part].geometry = nullptr;
        std::erase_if(graph_.parts, [](const Part& part) { return !part.geometry; });
    }

    /// Someone who writes `name` where they mean `match` defines an unused material, and the model's stays as it was.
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
    std::map<std::array<std::string, 4>, SceneGraph> models_;  // Copies of a model share its meshes and images.
    std::map<std::string, std::pair<TomlValue, size_t>> definitions_;
    size_t shapeTriangles_ = 0;
};

}  // namespace
}  // namespace scene_file

Overrides sceneFileOptions(const TomlValue& file) { return scene_file::readOptionTables(file); }

SceneGraph readSceneFile(const TomlValue& file, const ModelOptions& defaults, LoadRecord& record) {
    sceneFileOptions(file);  // They are in the settings already, but must count as read.
    scene_file::SceneBuilder builder(scene_file::readSceneTables(file), defaults, record);
    file.rejectUnread();
    return builder.take();
}

}  // namespace rl
