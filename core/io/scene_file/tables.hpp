#pragma once

#include "core/io/model/area_light.hpp"
#include "core/io/scene_file/placement.hpp"

/// A scene file's tables, as they are written. tables.cpp declares their keys, and scene_file.cpp builds the scene.
namespace rl::scene_file {

/// The keys that [[model]], [[shape]] and [[object]] have in common.
struct ObjectKeys {
    std::optional<TomlValue> material;  ///< The name of a material, or a table that describes a new one.
    std::optional<bool> dynamic;
    std::optional<bool> mirror;
    std::optional<bool> castsShadow;
};

struct ModelTable {
    std::filesystem::path file;
    std::optional<std::string> name;
    std::optional<std::string> animation;
    std::optional<std::string> upAxis;
    std::optional<std::string> variant;
    ObjectKeys object;
    PlacementKeys placement;
};

enum class ShapeType { plane, quad, box, sphere, cylinder, torus };

struct ShapeTable {
    ShapeType type = ShapeType::box;
    std::string name;
    vec3 size{1};  ///< A plane or a quad uses the first two.
    float radius = 0.5F;
    int segments = 48;
    float height = 1;
    std::optional<float> tubeRadius;
    ObjectKeys object;
    PlacementKeys placement;
};

/// The table's other keys are applied later, to each material that it defines or matches.
struct MaterialTable {
    std::optional<Located<std::string>> name;
    std::optional<TomlValue> match;
};

struct ObjectTable {
    std::optional<TomlValue> match;
    std::optional<TomlValue> matchMaterial;
    bool hidden = false;
    ObjectKeys object;
};

struct CameraTable : Camera {
    std::optional<std::string> givenName;
    std::optional<float> givenFov;  ///< In radians.
    PlacementKeys placement;
};

struct LightTable : Light {
    std::optional<AreaLight::Shape> shape;  ///< Of a light that has one, which then ignores `type`.
    vec2 size{1};
    std::optional<std::string> givenName;
    PlacementKeys placement;
};

struct SceneTables {
    std::vector<Located<ModelTable>> models;
    std::vector<Located<ShapeTable>> shapes;
    std::vector<Located<MaterialTable>> materials;
    std::vector<Located<ObjectTable>> objects;
    std::vector<Located<CameraTable>> cameras;
    std::vector<Located<LightTable>> lights;
    std::vector<Probe> probes;
};

SceneTables readSceneTables(const TomlValue& file);

/// Reads `version`, [options] and [environment].
Overrides readOptionTables(const TomlValue& file);

/// The JSON Schema of what those two accept.
schema::Json schemaOfTables();

}  // namespace rl::scene_file
