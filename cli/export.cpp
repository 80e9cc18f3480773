#include "cli/commands.hpp"
#include "cli/shared_flags.hpp"
#include "core/describe/scene_export.hpp"

namespace rl::cli {

ExitCode exportCommand(CommandLine& line) {
    SceneRequest request;
    std::filesystem::path file;
    line.text({"-o,--output", "FILE", "A .glb file. The environment goes beside it, as EXR", true}, file);
    addSceneArguments(line, request);
    line.example("reflectlab export room.toml --camera door -o room.glb");
    line.parse();

    exportScene(request, file, line.inputs());
    return ExitCode::success;
}

}  // namespace rl::cli
