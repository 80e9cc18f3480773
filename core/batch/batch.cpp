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
    JobRenderer(const BatchRequest& request, Session& session, InputHasher& hasher)
        : request_(&request), session_(&session), hasher_(&hasher) {}

    Task::Finish render(const BatchJob& entry, Outcome& outcome) {
        session_->recoverDevice();
        const RenderJob job = makeJob(entry.request, {});
        if (request_->resume && skip(entry, job, outcome)) return {};
        prepareImageOutput(entry.output, session_->inputs());
        Shot shot = session_->prepare(job);
        if (request_->outputs.reportsTimes()) shot.warmUp();
        JobStamp stamp{.job = jobKey(job), .inputs = hasher_->ofJob(job, shot.source()), .timedOn = deviceName()};
        shot.render();
        if (request_->outputs.reportsTimes()) shot.countWork();
        outcome.result = shot.result();
        stamp.work = outcome.result.work;
        // Without a warm-up the times include shader compilation, so a later report must not use them.
        if (request_->outputs.reportsTimes()) stamp.passes = outcome.result.passes();
        // A job with a missing texture is never skipped, so that its warning is repeated.
        if (!shot.source().missingTextures.empty()) stamp.job.clear();
        return [&entry, stamp, inputs = &session_->inputs(), picture = shot.picture(entry.output)](Outcome& finished) {
            writePicture(entry.output, picture, *inputs);
            writeStamp(entry.output, stamp, *inputs);
            finished.result.image = entry.output.string();
            finished.status = "rendered";
        };
    }

private:
    [[nodiscard]] std::string deviceName() const {
        return session_->device().info().renderer + ", " + session_->device().info().version;
    }

    bool skip(const BatchJob& entry, const RenderJob& job, Outcome& outcome) {
        const auto stamp = readStamp(entry.output);
        const auto unchanged = [this](const auto& input) { return hasher_->hashOf(input.first) == input.second; };
        if (!stamp || stamp->job != jobKey(job) || !std::ranges::all_of(stamp->inputs, unchanged)) return false;
        for (const auto& input : stamp->inputs) {
            if (input.first.searchedName.empty()) session_->inputs().add(input.first.path);
        }
        outcome.status = "skipped";
        outcome.result = {.method = job.method.text(),
                          .image = entry.output.string(),
                          .settings = job.settings.changed(),
                          .work = stamp->work};
        if (!stamp->passes.empty() && stamp->timedOn == deviceName()) outcome.result.frames = {stamp->passes};
        return true;
    }

    const BatchRequest* request_;
    Session* session_;
    InputHasher* hasher_;
};

}  // namespace

RunSummary runBatch(const BatchRequest& request, Session& session) {
    if (request.jobs.empty()) throw InputError("there are no jobs to render.");
    prepareRunOutputs(request.outputs, session.inputs());
    const DeviceInfo device = session.device().info();
    protectSceneFiles(request, session);

    InputHasher hasher;
    JobRenderer renderer(request, session, hasher);
    Hash plan;
    std::set<fs::path> claimed;
    for (const fs::path& file : {request.outputs.report, request.outputs.junit}) claimed.insert(resolvedPath(file));
    std::vector<Task> tasks;
    for (size_t index = 0; index < request.jobs.size(); ++index) {
        const BatchJob& job = request.jobs[index];
        std::string error = job.error;
        if (error.empty()) addToPlan(plan, job.name, job.request);
        if (error.empty() && request.outputs.reportsTimes()) hasher.addNamedFiles(job.request);
        if (error.empty() && !claimed.insert(resolvedPath(job.output)).second) {
            error = fmt::format("{} is already an output of this batch.", job.output.string());
        }
        if (!request.shard.takes(index)) continue;
        tasks.push_back({index, job.name, job.request.scene, [&, error](Outcome& outcome) {
                             if (!error.empty()) throw InputError("{}", error);
                             return renderer.render(job, outcome);
                         }});
    }
    if (request.outputs.reportsTimes()) {
        for (const fs::path& file : session.inputs().list()) hasher.hashOf({file});
    }
    const std::vector<Outcome> outcomes = runTasks(std::move(tasks), !request.outputs.reportsTimes());
    const RunHeader header{"batch", request.command, device, request.shard, plan.hex(), request.list, hasher.all()};
    return publishRun(header, outcomes, request.outputs, session.inputs());
}

}  // namespace rl
