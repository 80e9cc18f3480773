#include "core/batch/batch.hpp"

#include <unistd.h>

#include <iostream>
#include <sstream>

#include "cli/commands.hpp"
#include "cli/run_flags.hpp"
#include "cli/shared_flags.hpp"
#include "core/base/text.hpp"
#include "core/io/files.hpp"

namespace rl::cli {
namespace {

std::vector<BatchJob> readJobs(const std::filesystem::path& file, const JobListContext& context,
                               ProtectedInputs& inputs) {
    if (file.empty() && isatty(STDIN_FILENO) != 0) throw InputError("name a file of jobs, or pipe JSON lines in.");
    if (file.empty() || file == "-") return readJobLines(std::cin, "stdin", context, inputs);
    if (extensionOf(file) != ".jsonl") return readJobFile(file, context, inputs);
    inputs.add(file);
    std::istringstream lines(readFile(file));
    return readJobLines(lines, file, context, inputs);
}

}  // namespace

ExitCode batchCommand(CommandLine& line) {
    BatchRequest request;
    JobListContext context;
    DeviceRequest device;
    line.text({"JOBS", "", "A TOML file of jobs, or a .jsonl file. With - or none, JSON lines on standard input"},
              request.list);
    line.text({"-o,--output", "DIR", "Take the jobs' outputs from this folder, and keep them within it"},
              context.outputFolder);
    line.report("Write each job's status and timings as JSON", request.outputs.report);
    addJunitFlag(line, request.outputs);
    addShardFlag(line, request.shard);
    line.flag("--resume", "Skip finished jobs whose inputs and options are unchanged", request.resume);
    addOptionFlags(line, context.commandLine);
    addDeviceFlags(line, device);
    line.example("reflectlab batch jobs.toml --resume --report out/report.json");
    line.example(R"(echo '{"scene": "room.glb", "method": "ssr", "output": "room.png"}' | reflectlab batch)");
    line.parse();
    request.command = line.asTyped();
    request.jobs = readJobs(request.list, context, line.inputs());

    Session session(device, line.inputs());
    return conclude(runBatch(request, session));
}

}  // namespace rl::cli
