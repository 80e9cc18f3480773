#include "core/describe/schemas/vocabulary.hpp"
#include "core/io/scene_file/placement.hpp"

namespace rl::schema {
namespace {

Json coordinate() { return number(-largestLength, largestLength); }
Json point() { return tupleOf(3, coordinate()); }
Json extent() { return number(1e-9, largestLength); }
Json fraction() { return number(0, 1); }
Json oneOrThree(const Json& value) { return either({value, tupleOf(3, value)}); }
Json color(double max) {
    return either({oneOrThree(number(0, max)), Json{{"type", "string"}, {"pattern", "^#[0-9a-fA-F]{6}$"}}});
}

Keys materialKeys() {
    const Json repeat = number(-1e6, 1e6);
    return {{"color", color(1), "Base colour: linear [r, g, b], one number for grey, or sRGB as #rrggbb."},
            {"color_texture", any("string")},
            {"roughness", fraction(), "As in glTF."},
            {"roughness_texture", any("string"), "Its green channel is read."},
            {"metallic", fraction()},
            {"metallic_texture", any("string"), "Its blue channel is read."},
            {"ior", number(1, 1000), "Sets what a non-metal reflects head-on: 4% at 1.5."},
            {"specular", fraction(), "Scales a non-metal's reflection."},
            {"emissive", color(1e6), "Radiance."},
            {"emissive_texture", any("string")},
            {"emissive_strength", number(0, 1e6)},
            {"normal_texture", any("string"), "Tangent space, with green up."},
            {"normal_scale", number(0, 100)},
            {"texture_repeat", either({repeat, tupleOf(2, repeat)}), "Tiles every texture."},
            {"alpha", fraction(), "Below 1 blends."},
            {"alpha_mode", choice({"opaque", "mask", "blend"})},
            {"transmission", fraction(), "Thin glass, without refraction."},
            {"unlit", any("boolean")},
            {"double_sided", any("boolean")}};
}

Keys placementKeys(Placeable kind) {
    const Keys pose{
        {"position", point()},
        {"rotation", point(), "Degrees about X, then Y, then Z."},
        kind == Placeable::body ? Key{"scale", oneOrThree(coordinate())} : Key{"target", point(), "A point to face."}};
    const Key period{"period", number(-1e6, 1e6), "In seconds."};
    const Key axis{"axis", choice({"x", "y", "z"})};
    Keys keys = pose + Keys{{"spin", table({period, axis}, {"period"}), "Turns about its own axis."},
                            {"orbit", table({{"center", point()}, period, axis}, {"center", "period"})},
                            {"swing", table({{"offset", point()}, period}, {"offset", "period"}), "Out and back."},
                            {"keys", oneOrList(table(pose + Keys{{"time", number(0, 1e6)}}, {"time"})), "Keyframes."},
                            {"interpolation", choice({"step", "linear", "smooth"})},
                            {"loop", any("boolean"), "Repeats the keyframes."},
                            {"name", any("string")}};
    if (kind == Placeable::viewpoint) keys.push_back({"direction", point(), "The way to face."});
    return keys;
}

Keys objectKeys() {
    return {{"material", either({any("string"), table(materialKeys())}), "A material's name, or a new material."},
            {"dynamic", any("boolean"), "Leaves it out of bakes."},
            {"mirror", any("boolean"), "Whether its flat faces get planar mirrors."},
            {"shadow", any("boolean")}};
}

Json modelTable() {
    const Json options = table(optionKeys())["properties"];
    const Keys keys{{"file", any("string")}, {"animation", options["animation"]}, {"up_axis", options["up_axis"]}};
    return table(keys + objectKeys() + placementKeys(Placeable::body), {"file"});
}

Json shapeTable() {
    const Keys keys{{"type", choice({"plane", "quad", "box", "sphere", "cylinder", "torus"})},
                    {"size", either({oneOrThree(extent()), tupleOf(2, extent())}), "Of a plane, quad or box."},
                    {"radius", extent()},
                    {"segments", integer(3, 4096)},
                    {"height", extent(), "Of a cylinder."},
                    {"tube_radius", extent(), "Of a torus."}};
    return table(keys + objectKeys() + placementKeys(Placeable::body), {"type"});
}

Json cameraTable() {
    const Keys keys{{"fov", number(0.1, 170), "The vertical angle, in degrees."},
                    {"ortho_height", extent(), "The height of an orthographic view."},
                    {"near", extent()}};
    return table(keys + placementKeys(Placeable::viewpoint));
}

Json lightTable() {
    const Keys keys{{"type", choice({"directional", "point", "spot"})},
                    {"intensity", number(0, 1e18), "Irradiance; for point and spot, at a distance of 1."},
                    {"color", color(1)},
                    {"range", extent(), "Where a point or spot light ends."},
                    {"inner_angle", number(0, 90), "A spot's half angle, in degrees."},
                    {"outer_angle", number(0.1, 90), "A spot's half angle, in degrees."},
                    {"shadow", any("boolean")}};
    return table(keys + placementKeys(Placeable::viewpoint), {"type", "intensity"});
}

}  // namespace

Json sceneFile() {
    const Json patterns = oneOrList(any("string"));
    const Json options = table(optionKeys());
    const Keys tables{
        {"model", modelTable()},
        {"shape", shapeTable()},
        {"material", table(materialKeys() + Keys{{"name", any("string"), "Defines a material."},
                                                 {"match", patterns, "Changes the materials that match."}})},
        {"object",
         table(objectKeys() + Keys{{"match", patterns}, {"match_material", patterns}, {"hidden", any("boolean")}})},
        {"camera", cameraTable()},
        {"light", lightTable()},
        {"probe", table({{"position", point()}, {"box", tupleOf(2, point()), "Two opposite corners."}}, {"position"})}};
    Keys keys{{"version", integer(1, 1)}, {"options", options}, {"environment", options["properties"]["environment"]}};
    for (const Key& key : tables) keys.push_back({key.name, oneOrList(defined(key.name))});
    Json file = table(keys);
    file["definitions"] = record(tables)["properties"];
    return file;
}

}  // namespace rl::schema
