#include "core/describe/scene_export.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/log.hpp"
#include "core/io/files.hpp"
#include "core/io/gltf/export.hpp"
#include "core/io/image_file.hpp"
#include "core/io/scene_loader.hpp"
#include "core/job/render_job.hpp"
#include "core/scene/staging/studio.hpp"

namespace rl {
namespace {

/// With its intensity and its rotation applied.
ImageF environmentAsLit(const Environment& environment) {
    const ImageF& map = environment.map ? *environment.map : skyEnvironment();
    ImageF lit(map.width, map.height, 3);
    const float turn = glm::fract(environment.rotation / (2 * pi)) * static_cast<float>(map.width);
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            const int from = x + static_cast<int>(turn);
            for (int c = 0; c < 3; ++c) {
                lit.pixel(x, y)[c] =
                    environment.intensity * std::lerp(map.pixel(from % map.width, y)[c],
                                                      map.pixel((from + 1) % map.width, y)[c], glm::fract(turn));
            }
        }
    }
    return lit;
}

}  // namespace

void exportScene(const SceneRequest& request, const std::filesystem::path& file, ProtectedInputs& inputs) {
    if (extensionOf(file) != ".glb")
        throw InputError("{}: a scene is exported as glTF, to a name that ends in .glb.", file.string());
    const std::filesystem::path environment = std::filesystem::path(file).replace_extension(".environment.exr");
    const Settings settings = resolveSettings(request);
    Scene scene = loadScene(request.scene, settings, &inputs).at(settings.number("time"));
    prepareOutputs({file, environment}, inputs);

    const Camera chosen = selectCamera(scene, settings);
    if (const auto same = std::ranges::find(scene.cameras, chosen.name, &Camera::name); same != scene.cameras.end())
        scene.cameras.erase(same);
    scene.cameras.insert(scene.cameras.begin(), chosen);
    if (std::ranges::any_of(scene.materials, &Material::rippled))
        log::warning("glTF has no ripples, so the water is exported still");

    const vec2 size = settings.size("size");
    writeFile(file, encodeGlb(scene, size.x / size.y), inputs);
    writeImage(environment, environmentAsLit(scene.environment), inputs);
    log::info("wrote {} and {}", file.string(), environment.string());
}

}  // namespace rl
