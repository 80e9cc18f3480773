#include "core/regression/check.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "core/base/hash.hpp"
#include "core/base/text.hpp"
#include "core/batch/job_table.hpp"
#include "core/io/files.hpp"
#include "core/regression/check_case.hpp"
#include "core/regression/orphans.hpp"

namespace rl {
namespace {

bool matchesAny(const std::vector<std::string>& globs, const std::string& name) {
    return globs.empty() || std::ranges::any_of(globs, [&](const std::string& glob) {
               return fnmatch(glob.c_str(), name.c_str(), 0) == 0;
           });
}

std::vector<const Case*> selectCases(const Suite& suite, const CheckRequest& request) {
    std::vector<const Case*> selected;
    std::vector<std::string_view> names;
    for (const Case& item : suite.cases) {
        names.push_back(item.name);
        if (matchesAny(request.filters, item.name)) selected.push_back(&item);
    }
    for (const std::string& glob : request.filters) {
        if (std::ranges::any_of(selected, [&](const Case* item) { return matchesAny({glob}, item->name); })) continue;
        throw InputError("--filter '{}' matches no case of {}.{}", glob, request.suite.string(),
                         suggestion(glob, names));
    }
    return selected;
}

void keepOutputsApart(const RunOutputs& outputs, const Suite& suite) {
    const auto overlaps = [&](std::string_view name) {
        return isWithin(outputs.folder / name, suite.references) || isWithin(suite.references, outputs.folder / name);
    };
    if (!outputs.folder.empty() && std::ranges::any_of(caseFolders, overlaps)) {
        throw InputError("the images in {} would be mixed with the references in {}.", outputs.folder.string(),
                         suite.references.string());
    }
    if (!outputs.junit.empty() && outputs.junit.extension() != ".xml" && isWithin(outputs.junit, suite.references)) {
        throw InputError("--junit {} could replace a reference.", outputs.junit.string());
    }
}

std::map<std::string, std::string> commandsFor(const CheckRequest& request, const std::string& name) {
    const std::string rerun = fmt::format("{} --filter={}", request.baseCommand, shellQuote(name));
    return {{"rerun", rerun}, {"accept", rerun + " --update"}};
}

void addOrphans(const CheckRequest& request, const Suite& suite, size_t firstIndex, std::vector<Outcome>& outcomes,
                const ProtectedInputs& inputs) {
    size_t index = firstIndex;
    for (const Orphan& orphan : findOrphans(suite, inputs)) {
        if (!matchesAny(request.filters, orphan.caseName)) continue;
        const std::filesystem::path file = suite.references / orphan.file;
        Outcome& outcome = outcomes.emplace_back(Outcome{.index = index++, .name = orphan.file.string()});
        if (request.prune && orphan.writtenBySuite) {
            std::filesystem::remove(file);
            outcome.status = "removed";
            continue;
        }
        outcome.fail(ExitCode::different, fmt::format("the reference {} is an orphan: no case uses it", file.string()));
        outcome.commands["accept"] =
            orphan.writtenBySuite ? request.baseCommand + " --prune" : "rm -- " + shellQuote(file.string());
    }
}

}  // namespace

std::vector<Case> listCases(const CheckRequest& request, ProtectedInputs& inputs) {
    const Suite suite = readSuite(request.suite, request.options, inputs);
    const std::vector<const Case*> selected = selectCases(suite, request);
    std::vector<Case> cases;
    for (size_t index = 0; index < selected.size(); ++index) {
        if (request.shard.takes(index)) cases.push_back(*selected[index]);
    }
    return cases;
}

RunSummary runCheck(const CheckRequest& request, Session& session) {
    const Suite suite = readSuite(request.suite, request.options, session.inputs());
    const std::vector<const Case*> selected = selectCases(suite, request);
    keepOutputsApart(request.outputs, suite);
    prepareRunOutputs(request.outputs, session.inputs());

    const bool writesReport = request.outputs.reportsTimes();
    InputHasher hasher;
    if (writesReport) {
        for (const std::filesystem::path& file : session.inputs().list()) hasher.hashOf({file});
    }
    Hash plan = Hash().value(request.update).value(request.timings).value(request.work);
    std::vector<Task> tasks;
    for (size_t index = 0; index < selected.size(); ++index) {
        const Case& item = *selected[index];
        addToPlan(plan, item.name, item.request);
        if (writesReport) hasher.addNamedFiles(item.request);
        if (!request.shard.takes(index)) continue;
        tasks.push_back({index, item.name, item.request.scene, [&](Outcome& outcome) {
                             outcome.commands = commandsFor(request, item.name);
                             return renderCase(request, suite, item, session, hasher, outcome);
                         }});
    }
    const DeviceInfo device = session.device().info();
    std::vector<Outcome> outcomes = runTasks(std::move(tasks), !request.timings && !writesReport);
    if (request.shard.number == 1) addOrphans(request, suite, selected.size(), outcomes, session.inputs());
    const RunHeader header{"check", request.command, device, request.shard, plan.hex(), request.suite, hasher.all()};
    return publishRun(header, outcomes, request.outputs, session.inputs());
}

}  // namespace rl
