#include "core/regression/check.hpp"

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/run_flags.hpp"
#include "cli/shared_flags.hpp"
#include "core/io/files.hpp"

namespace rl::cli {

ExitCode checkCommand(CommandLine& line) {
    CheckRequest request;
    DeviceRequest device;
    line.text({"SUITE", "", "A TOML file of cases", true}, request.suite);
    line.text({"-o,--output", "DIR", "Write the images, report.json, junit.xml, summary.md and index.html"},
              request.outputs.folder);
    addJunitFlag(line, request.outputs);
    line.texts({"--filter", "GLOB", "Run only the cases whose names match"}, request.filters);
    addShardFlag(line, request.shard);
    line.flag("--update", "Write the references that are missing or would fail", request.update);
    line.flag("--prune", "Delete the references that this suite wrote and no case uses", request.prune);
    line.flag("--timings", "Also check each pass's time against this device's baseline", request.timings);
    line.flag("--work", "Also check each pass's counts of work against a baseline, which has no noise", request.work);
    bool json = false;
    bool list = false;
    line.flag("--json", "Print the report, in place of the summary", json);
    line.flag("--list", "Only print the names of the cases that would run", list);
    addOptionFlags(line, request.options);
    addDeviceFlags(line, device);
    line.example("reflectlab check suite.toml --update");
    line.example("reflectlab check suite.toml -o out/check --filter 'lobby-*'");
    line.parse();
    if (list) {
        const std::vector<Case> cases = listCases(request, line.inputs());
        Json all = Json::array();
        for (const Case& item : cases) {
            if (!json) fmt::print("{}\n", item.name);
            all.push_back({{"name", item.name},
                           {"scene", item.request.scene.string()},
                           {"method", makeJob(item.request, {}).method.text()}});
        }
        if (json) fmt::print("{}", jsonText({{"schema", 1}, {"cases", all}}));
        return ExitCode::success;
    }
    if (json) request.outputs.report = standardOutput;
    request.command = line.asTyped();
    request.baseCommand = line.asTyped({"--output", "--junit", "--filter", "--shard", "--update", "--prune", "--json"});

    Session session(device, line.inputs());
    return conclude(runCheck(request, session));
}

}  // namespace rl::cli
