#include "core/batch/merge.hpp"

#include "cli/commands.hpp"
#include "cli/run_flags.hpp"

namespace rl::cli {

ExitCode mergeCommand(CommandLine& line) {
    std::vector<std::filesystem::path> shards;
    RunOutputs outputs;
    line.texts({"SHARDS", "", "Every shard's report, or the folder that holds its report.json", true}, shards);
    line.text({"-o,--output", "DIR", "Write what one run's folder would hold"}, outputs.folder);
    addJunitFlag(line, outputs);
    line.example("reflectlab merge out/shard-* -o out/all");
    line.parse();
    return conclude(mergeShards(shards, line.asTyped(), outputs));
}

}  // namespace rl::cli
