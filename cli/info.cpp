#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/shared_flags.hpp"
#include "core/describe/scene_info.hpp"
#include "core/job/render_job.hpp"

namespace rl::cli {

ExitCode infoCommand(CommandLine& line) {
    SceneRequest request;
    bool asJson = false;
    addSceneArguments(line, request);
    line.flag("--json", "Print one JSON object", asJson);
    line.example("reflectlab info room.glb");
    line.parse();

    const Settings settings = resolveSettings(request);
    const Json info = sceneInfo(loadScene(request.scene, settings), settings);
    fmt::print("{}", asJson ? jsonText(info) : sceneInfoText(info));
    return ExitCode::success;
}

}  // namespace rl::cli
