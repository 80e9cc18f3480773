#include "core/batch/batch.hpp"

#include <algorithm>

#include "core/base/log.hpp"
#include "core/batch/job_stamp.hpp"
#include "core/batch/job_table.hpp"
#include "core/batch/task_runner.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

/// A scene's models and textures are known only once it is loaded, which may be after another job has written. So if
/// any output would replace a file that no batch made, every scene is loaded first.
void protectSceneFiles(const BatchRequest& request, Session& session) {
    const auto foreign = [&](const BatchJob& job) {
        std::error_code ignored;
        return request.shard.takes(static_cast<size_t>(&job - request.jobs.data())) &&
               fs::exists(job.output, ignored) && !readStamp(job.output);
    };
    if (std::ranges::none_of(request.jobs, foreign)) return;
    std::set<std::string> loaded;
    for (const BatchJob& entry : request.jobs) {
        if (!entry.error.empty()) continue;
        try {
            const RenderJob job = makeJob(entry.request, {});
            if (loaded.insert(job.scene.string() + sceneSettingsKey(job.settings)).second) session.load(job);
        } catch (const InputError& error) {
            log::debug("{} will fail: {}", entry.name, error.what());
        }
    }
}

class JobRenderer {
public:
    JobRenderer(const BatchRequest& request, Session& session) : request_(&request), session_(&session) {}

    Task::Finish render(const BatchJob& entry, Outcome& outcome) {
        const RenderJob job = makeJob(entry.request, {});
        if (request_->resume && skip(entry, job, outcome)) return {};
        prepareImageOutput(entry.output);
        Shot shot = session_->prepare(job);
        if (!request_->outputs.report.empty()) shot.warmUp();
        JobStamp stamp{jobKey(job), hasher_.ofJob(job, shot.source().inputs)};
        shot.render();
        outcome.result = shot.result();
        stamp.passes = outcome.result.passes();
        // A missing texture may have come by the next run, and times that include compiling are not fit for a report.
        if (!shot.source().missingTextures.empty()) stamp.job.clear();
        if (request_->outputs.report.empty()) stamp.passes.clear();
        return [&entry, stamp, picture = shot.picture(entry.output)](Outcome& finished) {
            writePicture(entry.output, picture);
            writeStamp(entry.output, stamp);
            finished.result.image = entry.output.string();
            finished.status = "rendered";
        };
    }

private:
    bool skip(const BatchJob& entry, const RenderJob& job, Outcome& outcome) {
        const auto stamp = readStamp(entry.output);
        if (!stamp || stamp->job != jobKey(job) || !hasher_.unchanged(stamp->inputs)) return false;
        for (const auto& input : stamp->inputs) protectInput(input.first);
        outcome.status = "skipped";
        outcome.result = {
            .method = job.method.text(), .image = entry.output.string(), .settings = job.settings.changed()};
        if (!stamp->passes.empty()) outcome.result.frames = {stamp->passes};
        return true;
    }

    const BatchRequest* request_;
    Session* session_;
    InputHasher hasher_;
};

}  // namespace

RunSummary runBatch(const BatchRequest& request, Session& session) {
    if (request.jobs.empty()) throw InputError("there are no jobs to render.");
    prepareRunOutputs(request.outputs);
    const DeviceInfo& device = session.device().info();
    protectSceneFiles(request, session);

    JobRenderer renderer(request, session);
    Hash plan;
    std::set<fs::path> claimed;
    for (const fs::path& file : {request.outputs.report, request.outputs.junit}) claimed.insert(resolvedPath(file));
    std::vector<Task> tasks;
    for (size_t index = 0; index < request.jobs.size(); ++index) {
        const BatchJob& job = request.jobs[index];
        std::string error = job.error;
        if (error.empty()) addToPlan(plan, job.name, job.request);
        if (error.empty() && !claimed.insert(resolvedPath(job.output)).second) {
            error = fmt::format("{} is already an output of this batch.", job.output.string());
        }
        if (!request.shard.takes(index)) continue;
        tasks.push_back({index, job.name, job.request.scene, [&, error](Outcome& outcome) {
                             if (!error.empty()) throw InputError("{}", error);
                             return renderer.render(job, outcome);
                         }});
    }
    const RunHeader header{"batch", request.command, device, request.shard, plan.hex()};
    return publishRun(header, runTasks(std::move(tasks), true), request.outputs);
}

}  // namespace rl
