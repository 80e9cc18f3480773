#include "core/io/scene_loader.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"
#include "core/io/model/limits.hpp"
#include "core/io/scene_file/scene_file.hpp"
#include "core/scene/staging/auto_camera.hpp"
#include "core/scene/staging/studio.hpp"

namespace rl {
namespace {

bool isSceneFile(const std::filesystem::path& file) { return extensionOf(file) == ".toml"; }

bool wantsAutoCamera(const Settings& settings) { return lowercase(settings.text("camera")) == autoCameraName; }

std::optional<float> floorRoughness(const Settings& settings) {
    const std::string text = lowercase(settings.text("floor"));
    if (text == "off" || text == "false") return std::nullopt;
    const auto roughness = parseNumber(text);
    if (!roughness || *roughness < 0 || *roughness > 1) {
        throw InputError("floor must be a roughness from 0 to 1, or off, not '{}'", settings.text("floor"));
    }
    return static_cast<float>(*roughness);
}

Environment readEnvironment(const Settings& settings, LoadRecord& record) {
    Environment environment{.intensity = settings.number("environment.intensity"),
                            .rotation = glm::radians(settings.number("environment.rotation"))};
    const std::filesystem::path file = settings.text("environment.map");
    if (file.empty() && settings.is("backdrop", "studio"))
        environment.map = std::make_shared<ImageF>(studioEnvironment());
    if (file.empty()) return environment;
    record.addInput(file);
    const ImageF stored = readLinearImage(file);
    if (std::abs(stored.width - 2 * stored.height) > 1) {
        record.note("{} is not twice as wide as it is tall, so it may not be equirectangular",
                    file.filename().string());
    }
    auto map = std::make_shared<ImageF>(withChannels(stored, 3));
    // A sun that overflowed a half-float file is infinite, and would spread through every filtered level.
    constexpr float largestHalf = 65504;
    for (float& value : map->values) value = value == infinity ? largestHalf : value > 0 ? value : 0;
    environment.map = std::move(map);
    return environment;
}

/// Catches what only the assembled scene shows, before anything casts rays at it.
void checkScene(const std::filesystem::path& file, const Scene& scene) try {
    size_t triangles = 0;
    for (const Object& object : scene.objects) triangles += object.mesh->triangles.size();
    triangleLimit.check(triangles);

    constexpr float farthest = 1e12F;  // Cubes of lengths must fit in a float.
    const auto inRange = [](vec3 point) { return all(lessThan(abs(point), vec3(farthest))); };
    Box all;
    for (const Object& object : scene.objects) {
        const Box box = bounds(object);
        if (!inRange(box.min) || !inRange(box.max)) {
            throw InputError("object '{}' is not a number, or is more than {:g} units from the origin", object.name,
                             farthest);
        }
        all.add(box);
    }
    if (all.empty()) throw InputError("it has nothing to draw");
    if (all.diagonal() < 1 / farthest) throw InputError("all of its triangles are at one point");
    for (const Camera& camera : scene.cameras) {
        if (!inRange(camera.transform[3])) throw InputError("camera '{}' has no usable position", camera.name);
    }
} catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
}

std::optional<vec3> pointOption(const Settings& settings, std::string_view key) {
    const std::string text = settings.text(key);
    if (text.empty()) return std::nullopt;
    std::vector<std::string> words = split(withReplacements(text, {{',', " "}, {'[', ""}, {']', ""}}), ' ');
    std::erase(words, "");
    const auto isCoordinate = [](const std::string& word) { return std::abs(parseNumber(word).value_or(1e12)) < 1e12; };
    if (words.size() != 3 || !std::ranges::all_of(words, isCoordinate))
        throw InputError("{} must be three numbers, as in 0,1.6,-4, not '{}'", key, text);
    return vec3(parseNumber(words[0]).value_or(0), parseNumber(words[1]).value_or(0),
                parseNumber(words[2]).value_or(0));
}

Camera aimedByOptions(Camera camera, const Settings& settings) {
    const vec3 eye = pointOption(settings, "eye").value_or(vec3(camera.transform[3]));
    if (const auto target = pointOption(settings, "target")) {
        if (*target == eye) throw InputError("the camera's target is where its eye is, so it has no direction");
        camera.transform = mat4_cast(lookRotation(*target - eye));
    }
    camera.transform[3] = vec4(eye, 1);
    if (const float degrees = settings.number("fov"); degrees > 0) {
        camera.yfov = glm::radians(degrees);
        camera.orthoHeight = 0;
    }
    return camera;
}

}  // namespace

void applySceneOptions(const std::filesystem::path& file, Settings& settings) {
    if (isSceneFile(file)) settings.apply(sceneFileOptions(TomlValue::read(file)));
}

LoadedScene loadScene(const std::filesystem::path& file, const Settings& settings, ProtectedInputs* protection) {
    const Staging staging{.floorRoughness = floorRoughness(settings),
                          .autoCamera = wantsAutoCamera(settings),
                          .keepCamera = isSceneFile(file),
                          .autoLights = settings.is("lights", "auto"),
                          .lightBounces = settings.boolean("radiosity.enabled")};
    const ModelOptions options{settings.text("animation"), settings.text("up_axis"), settings.text("variant")};
    LoadedScene loaded;
    loaded.protection = protection;
    const auto graph = std::make_shared<SceneGraph>(
        isSceneFile(file) ? readSceneFile(TomlValue::read(file), options, loaded) : importModel(file, options, loaded));
    loaded.addInput(file);
    graph->environment = readEnvironment(settings, loaded);
    graph->finish();
    checkScene(file, graph->at(0));
    loaded.staged = stage(*graph, staging);
    for (const std::string& note : loaded.staged.notes) loaded.addNote(note);
    loaded.at = [graph](double seconds) { return graph->at(seconds); };
    loaded.duration = graph->duration();
    return loaded;
}

std::string sceneSettingsKey(const Settings& settings) {
    std::string key = wantsAutoCamera(settings) ? "auto" : "";
    for (const char* option : {"animation", "variant", "up_axis", "floor", "lights", "backdrop", "environment.map",
                               "environment.intensity", "environment.rotation", "radiosity.enabled"}) {
        key += '\n' + settings.text(option);
    }
    return key;
}

Camera selectCamera(const Scene& scene, const Settings& settings) {
    std::vector<std::string> names;
    names.reserve(scene.cameras.size());
    for (const Camera& camera : scene.cameras) names.push_back(camera.name);
    std::string wanted = settings.text("camera");
    if (wanted.empty()) wanted = names.back() == autoCameraName ? autoCameraName : names.front();
    const Camera& camera = scene.cameras.at(findByNameOrNumber("camera", wanted, names));
    return aimedByOptions(camera.name == autoCameraName ? fitToImage(camera, settings.size("size")) : camera, settings);
}

Settings withCamera(Settings settings, std::string_view name) {
    return settings.set("camera", name).set("eye", "").set("target", "").set("fov", "0");
}

}  // namespace rl
