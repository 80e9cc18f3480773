#include "core/io/scene_file/tables.hpp"

#include "core/base/text.hpp"
#include "core/io/scene_file/material_table.hpp"

namespace rl::scene_file {
namespace {

constexpr int formatVersion = 1;

ValueType<TomlValue> namePatterns() { return deferred(listOf(text()).schema); }

Fields<ObjectKeys> objectKeyFields() {
    const auto material = deferred([] { return schema::either({text().schema(), materialSchema()}); });
    return {{"material", material, &ObjectKeys::material, "A material's name, or a new material."},
            {"dynamic", boolean(), &ObjectKeys::dynamic, "Leaves it out of bakes."},
            {"mirror", boolean(), &ObjectKeys::mirror, "Whether its flat faces get planar mirrors."},
            {"shadow", boolean(), &ObjectKeys::castsShadow}};
}

/// Adds the keys that models and shapes share.
template <class Body>
ValueType<Body> bodyTable(const Fields<Body>& own) {
    return table(including(including(own, &Body::object, objectKeyFields()), &Body::placement,
                           placementFields(Placeable::body)));
}

template <class Viewpoint>
ValueType<Viewpoint> viewpointTable(const Fields<Viewpoint>& own) {
    return table(including(own, &Viewpoint::placement, placementFields(Placeable::viewpoint)));
}

ValueType<ModelTable> modelTable() {
    return bodyTable<ModelTable>({
        {"file", required(path()), &ModelTable::file},
        {"name", text(), &ModelTable::name},
        {"animation", option("animation"), &ModelTable::animation, "As the option of this name."},
        {"variant", option("variant"), &ModelTable::variant, "As the option of this name."},
        {"up_axis", option("up_axis"), &ModelTable::upAxis, "As the option of this name."},
    });
}

ValueType<ShapeTable> shapeTable() {
    using enum ShapeType;
    const auto is = [](auto... types) {
        return [=](const ShapeTable& shape) { return ((shape.type == types) || ...); };
    };
    const auto setType = [](ShapeTable& shape, const Located<ShapeType>& type) {
        shape.type = type.value;
        shape.name = lowercase(type.source.text());
    };
    const auto twoSides = oneOrTwo(smallestLength, largestLength);
    const auto threeSides = oneOrThree(smallestLength, largestLength);
    const auto size = deferred(
        [three = threeSides.schema] { return schema::either({three(), schema::tupleOf(2, extent().schema())}); });
    const auto setSize = [readTwo = twoSides.read, readThree = threeSides.read](ShapeTable& shape,
                                                                                const TomlValue& value) {
        shape.size = shape.type == box ? readThree(value) : vec3(readTwo(value), 0);
    };
    return bodyTable<ShapeTable>({
        {"type", required(located(choice<ShapeType>({"plane", "quad", "box", "sphere", "cylinder", "torus"}))),
         setType},
        {"name", text(), &ShapeTable::name},
        {"size", size, setSize, "Of a plane, quad or box.", is(plane, quad, box)},
        {"radius", extent(), &ShapeTable::radius, "Of a sphere, cylinder or torus.", is(sphere, cylinder, torus)},
        {"segments", integer(3, 4096), &ShapeTable::segments, "Of a sphere, cylinder or torus.",
         is(sphere, cylinder, torus)},
        {"height", extent(), &ShapeTable::height, "Of a cylinder.", is(cylinder)},
        {"tube_radius", extent(), &ShapeTable::tubeRadius, "Of a torus.", is(torus)},
    });
}

ValueType<MaterialTable> materialTable() {
    ValueType<MaterialTable> type = table<MaterialTable>({
        {"name", located(text()), &MaterialTable::name, "Defines a material."},
        {"match", namePatterns(), &MaterialTable::match, "Changes the materials that match."},
    });
    type.schema = [own = type.schema] {
        schema::Json all = own();
        all["properties"].update(materialSchema()["properties"]);
        return all;
    };
    return type;
}

ValueType<ObjectTable> objectTable() {
    const Fields<ObjectTable> fields{
        {"match", namePatterns(), &ObjectTable::match},
        {"match_material", namePatterns(), &ObjectTable::matchMaterial},
        {"hidden", boolean(), &ObjectTable::hidden},
    };
    return table(including(fields, &ObjectTable::object, objectKeyFields()));
}

ValueType<CameraTable> cameraTable() {
    return viewpointTable<CameraTable>({
        {"name", text(), &CameraTable::givenName},
        {"fov", angle(0.1, 170), &CameraTable::givenFov, "The vertical angle, in degrees."},
        {"ortho_height", extent(), &Camera::orthoHeight, "The height of an orthographic view."},
        {"near", extent(), &Camera::near},
    });
}

ValueType<LightTable> lightTable() {
    enum class Kind { directional, point, spot, rectangle, disc };
    const auto setKind = [](LightTable& light, Kind kind) {
        if (kind <= Kind::spot) light.type = static_cast<LightType>(kind);
        if (kind > Kind::spot) light.shape = kind == Kind::disc ? AreaLight::Shape::disc : AreaLight::Shape::rectangle;
    };
    const auto hasShape = [](std::optional<AreaLight::Shape> shape) {
        return [=](const LightTable& light) { return light.shape == shape; };
    };
    const auto setRadius = [](LightTable& light, float radius) { light.size = vec2(2 * radius); };
    const auto isLocal = [](const LightTable& light) { return !light.shape && light.type != LightType::directional; };
    const auto isSpot = [](const Light& light) { return light.type == LightType::spot; };
    const auto scaleIntensity = [](Light& light, auto factor) { light.intensity *= factor; };
    const auto setInnerCone = [](Light& light, const Located<float>& cone) {
        if (cone.value > light.outerCone)
            cone.source.fail("inner_angle must not be larger than outer_angle, which is 45 by default.");
        light.innerCone = cone.value;
    };
    return viewpointTable<LightTable>({
        {"type", required(choice<Kind>({"directional", "point", "spot", "rectangle", "disc"})), setKind},
        {"name", text(), &LightTable::givenName},
        {"intensity", required(number(0, 1e18)), scaleIntensity,
         "Irradiance; unless directional, times the squared distance."},
        {"color", color(1), scaleIntensity},
        {"range", extent(), &Light::range, "Where a point or spot light ends.", isLocal},
        {"outer_angle", angle(0.1, 90), &Light::outerCone, "A spot's half angle, in degrees.", isSpot},
        {"inner_angle", located(angle(0, 90)), setInnerCone, "A spot's half angle, in degrees.", isSpot},
        {"size", oneOrTwo(smallestLength, largestLength), &LightTable::size, "Of a rectangle.",
         hasShape(AreaLight::Shape::rectangle)},
        {"radius", extent(), setRadius, "Of a disc.", hasShape(AreaLight::Shape::disc)},
        {"shadow", boolean(), &Light::castsShadow, "Of a directional, point or spot light.", hasShape(std::nullopt)},
    });
}

ValueType<Probe> probeTable() {
    const auto setBox = [readCorner = point().read](Probe& probe, const TomlValue& corners) {
        if (corners.list().size() != 2) corners.fail("box must be two opposite corners: [[x, y, z], [x, y, z]]");
        for (const TomlValue& corner : corners.list()) probe.box.add(readCorner(corner));
        if (!probe.boxContains(probe.position)) corners.fail("box must contain the probe's position");
    };
    const auto checkRotation = [](const Probe& probe, const TomlValue& source) {
        if (probe.rotation != 0 && probe.box.empty())
            source.fail("rotation turns the probe's box, so give a box too. A fitted box turns by itself.");
    };
    const ValueType<Probe> type = table<Probe>({
        {"position", required(point()), &Probe::position},
        {"rotation", angle(-360, 360), &Probe::rotation, "Degrees about Y, by which the box turns about its centre."},
        {"box", deferred([] { return schema::tupleOf(2, point().schema()); }), setBox, "Two opposite corners."},
    });
    return checked(type, checkRotation);
}

const Fields<SceneTables>& sceneTableFields() {
    static const Fields<SceneTables> fields{
        {"model", listOf(located(modelTable())), &SceneTables::models},
        {"shape", listOf(located(shapeTable())), &SceneTables::shapes},
        {"material", listOf(located(materialTable())), &SceneTables::materials},
        {"object", listOf(located(objectTable())), &SceneTables::objects},
        {"camera", listOf(located(cameraTable())), &SceneTables::cameras},
        {"light", listOf(located(lightTable())), &SceneTables::lights},
        {"probe", listOf(probeTable()), &SceneTables::probes},
    };
    return fields;
}

/// These are read before the rest, since the options decide how the models are loaded.
Fields<Overrides> makeOptionFields() {
    const auto checkVersion = [](Overrides&, const TomlValue& version) {
        if (version.integer(1, 1'000'000) <= formatVersion) return;
        version.fail(fmt::format("this release reads scene files up to version {}", formatVersion));
    };
    const auto setOptions = [](Overrides& overrides, const TomlValue& given) { overrides = given.options(); };
    const auto addEnvironment = [](Overrides& overrides, const TomlValue& environment) {
        for (const auto& [key, value] : environment.entries()) overrides.push_back(value.option("environment." + key));
    };
    const auto options = [] { return schema::table(schema::optionKeys()); };
    return {{"version", deferred(integer(1, formatVersion).schema), checkVersion},
            {"options", deferred(options), setOptions},
            {"environment", deferred([=]() -> schema::Json { return options()["properties"]["environment"]; }),
             addEnvironment}};
}

const Fields<Overrides>& optionFields() {
    static const Fields<Overrides> fields = makeOptionFields();
    return fields;
}

}  // namespace

SceneTables readSceneTables(const TomlValue& file) {
    SceneTables tables;
    readFields(sceneTableFields(), file, tables);
    return tables;
}

Overrides readOptionTables(const TomlValue& file) {
    Overrides overrides;
    readFields(optionFields(), file, overrides);
    return overrides;
}

schema::Json schemaOfTables() {
    schema::Json file = schemaOf(optionFields());
    // A table may stand alone or in a list. Its schema is written once, as a definition that both forms refer to.
    for (const Field<SceneTables>& field : sceneTableFields()) {
        file["definitions"][field.name] = field.schema()["anyOf"][0];
        file["properties"][field.name] = schema::oneOrList(schema::defined(field.name));
    }
    return file;
}

}  // namespace rl::scene_file
