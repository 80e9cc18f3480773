#include "cli/commands.hpp"
#include "cli/shared_flags.hpp"
#include "core/describe/views/views_folder.hpp"

namespace rl::cli {

ExitCode viewsCommand(CommandLine& line) {
    SceneRequest request;
    DeviceRequest device;
    std::optional<MethodSpec> method;
    std::filesystem::path folder;
    int count = 9;
    line.text({"-o,--output", "DIR", "For the plan, the sheet and cameras.toml", true}, folder);
    line.number({"--count", "N", "The most cameras to propose. Default: 9"}, count, 1, 64);
    line.once({"-m,--method", "METHOD", "What draws the pictures. Default: the option 'method'"},
              [&](const std::string& text) { method = MethodSpec::parse(text); });
    addSceneArguments(line, request);
    addDeviceFlags(line, device);
    line.example("reflectlab views room.glb -o out/views");
    line.parse();

    Session session(device, line.inputs());
    writeViews(session, makeJob(request, method), count, folder).print();
    return ExitCode::success;
}

}  // namespace rl::cli
