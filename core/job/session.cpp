#include "core/job/session.hpp"

#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <utility>

#include "core/base/log.hpp"
#include "core/base/stopwatch.hpp"
#include "core/io/image_file.hpp"
#include "core/job/auto_exposure.hpp"
#include "core/job/bake_folder.hpp"
#include "core/job/machine_load.hpp"
#include "core/scene/focus.hpp"

namespace rl {
namespace {

std::string sharedSettingsText(const Settings& settings) {
    std::string text;
    for (const auto& [key, value] : settings.changed()) {
        if (!isReflectionOption(key)) text += fmt::format("{}={}\n", key, value);
    }
    return text;
}

/// llvmpipe's textures are aligned blocks, and glibc cannot reuse a freed one once small blocks lie beside it, so the
/// heap would grow by megabytes a job. Its holes give their pages back. Once it has reached its working size, a large
/// block that fits no hole gets a mapping of its own, which is slower to fill but leaves no address space behind.
void limitHeapGrowth(size_t jobs) {
    if (jobs % 4 == 0) malloc_trim(0);
    if (jobs == 16) mallopt(M_MMAP_THRESHOLD, 128 << 10);
}

}  // namespace

/// A loaded scene, with its upload and its bakes.
struct ResidentScene {
    std::string key;
    LoadedScene source;
    std::unique_ptr<Renderer> renderer;
    std::optional<float> meteredExposure;
};

Shot::Shot(Session& session, const RenderJob& job, std::shared_ptr<ResidentScene> resident)
    : session_(&session),
      resident_(std::move(resident)),
      job_(job),
      result_{.method = job.method.text(),
              .settings = job.settings.changed(),
              .sharedSettings = sharedSettingsText(job.settings),
              .timedOnGpu = session.device().drivenAsGpu} {
    seek(job_.settings.number("time"));
    if (needsMetering(source(), scene_, job.settings)) {
        std::optional<float>& metered = resident_->meteredExposure;
        if (!metered) metered = meterExposure(source(), *resident_->renderer);
        automaticExposure_ = *metered;
        job_.settings.set("exposure", fmt::format("{}", *metered));
    }
    scene_.focus = findFocus(scene_, camera);
    resident_->renderer->pose(scene_);
    configuration_ = resident_->renderer->configure(job.method.chain, job_.settings,
                                                    bakeFolder(job.settings.text("bake.cache"), session.inputs()));
}

Renderer& Shot::renderer() const {
    resident_->renderer->resume(configuration_);
    return *resident_->renderer;
}

const LoadedScene& Shot::source() const { return resident_->source; }

void Shot::seek(double seconds) {
    // The focus stays where the job began, since the bakes were made for it.
    const std::optional<Focus> focus = scene_.focus;
    scene_ = source().at(seconds);
    scene_.focus = focus;
    camera = job_.camera ? *job_.camera : selectCamera(scene_, job_.settings);
    resident_->renderer->pose(scene_);
}

double Shot::render(const Renderer::Progress& progress) {
    return totalMs(result_.frames.emplace_back(renderer().render(camera, progress)));
}

double Shot::renderForComparison() {
    if (!session_->device().info().software) return render();
    const MachineLoad load;
    render();
    result_.waitedMs.push_back(load.removeWaiting(result_.frames.back()));
    return totalMs(result_.frames.back());
}

void Shot::rewind(int frames) {
    constexpr double frameSeconds = 1.0 / 60;
    const double duration = source().duration;
    if (duration > 0) {
        const double time = job_.settings.number("time") - frames * frameSeconds;
        seek(time < 0 ? duration + std::fmod(time, duration) : time);
    } else {
        renderer().pose(scene_);
    }
}

void Shot::bench(int frames, const Renderer::Progress& progress) {
    warmUp();
    for (int frame = 0; frame < frames; ++frame) {
        rewind(frames - 1 - frame);
        renderer().submit(camera, [&](double done) {
            if (progress) progress((frame + done) / frames);
        });
        // A few frames stay queued, as in an engine, so that the GPU need not go idle and slow its clocks.
        constexpr size_t framesInFlight = 3;
        std::ranges::move(renderer().collectTimes(frame + 1 < frames ? framesInFlight : 0),
                          std::back_inserter(result_.frames));
    }
}

Picture Shot::picture(const std::filesystem::path& file) const {
    if (isFloatFormat(file)) return renderer().linearImage();
    return renderer().displayImage();
}

void Shot::claimSetupTimes() {
    addTimes(result_.setup, std::exchange(session_->unreportedSetup_, {}));
    addTimes(result_.setup, renderer().takeSetupTimes());
}

Result Shot::result() {
    claimSetupTimes();
    result_.notes = source().notes;
    if (result_.looksUpInView()) {
        result_.notes.emplace_back(
            "the reflections have no time of their own, since reflections.lookup=forward makes them part of "
            "view/opaque");
    }
    if (result_.cpuBound()) {
        result_.notes.push_back(fmt::format(
            "the frame is bound by the processor, which takes {:.3g} ms to issue what the GPU draws in {:.3g} ms",
            result_.cpuMs(), result_.frameMs()));
    }
    std::vector<std::string> rendererNotes = renderer().notes();
    if (automaticExposure_ != 0)
        rendererNotes.push_back(
            fmt::format("the automatic exposure is {:+.2f} stops; --set exposure=N fixes it", automaticExposure_));
    for (const std::string& note : rendererNotes) {
        if (session_->loggedNotes_.insert(note).second) log::warning("{}", note);
        result_.notes.push_back(note);
    }
    return result_;
}

Session::Session() = default;

Session::Session(const DeviceRequest& request, const ProtectedInputs& alreadyRead) : request_(request) {
    for (const auto& file : alreadyRead.list()) inputs_.add(file);
}

Session::~Session() = default;

Device& Session::device() {
    if (!device_) {
        const Stopwatch clock;
        device_ = std::make_unique<Device>(request_);
        unreportedSetup_.push_back({"device", clock.ms()});
        log::info("device {}: {}", device_->info().index, device_->info().renderer);
    }
    return *device_;
}

void Session::recoverDevice() {
    if (!device_ || !Device::lost()) return;
    log::warning("device {} was lost, and is opened again", device_->info().index);
    // A GPU that does not come back must fail the jobs, and not leave them to a software renderer.
    request_.index = device_->info().index;
    request_.requireGpu = !device_->info().software;
    for (const auto& resident : residents_) resident->renderer.reset();
    device_.reset();
}

std::shared_ptr<ResidentScene> Session::findOrLoad(const RenderJob& job) {
    inputs_.add(job.scene);
    for (const auto& path : job.namedPaths()) {
        if (std::error_code missing; !is_directory(path, missing)) inputs_.add(path);
    }
    constexpr size_t keptScenes = 3;
    const std::string key =
        fmt::format("{}\n{}", job.scene.lexically_normal().string(), sceneSettingsKey(job.settings));
    if (const auto found = std::ranges::find(residents_, key, &ResidentScene::key); found != residents_.end()) {
        residents_.splice(residents_.begin(), residents_, found);
        return residents_.front();
    }
    if (residents_.size() == keptScenes) residents_.pop_back();

    // The context belongs to this thread, so it is the loading that moves to another.
    auto loading = std::async(std::launch::async, [this, &job] {
        const Stopwatch clock;
        LoadedScene source = loadScene(job.scene, job.settings, &inputs_);
        return std::pair(std::move(source), clock.ms());
    });
    device();
    auto [source, loadMs] = loading.get();
    addTimes(unreportedSetup_, {{"load", loadMs}});
    return residents_.emplace_front(std::make_shared<ResidentScene>(ResidentScene{key, std::move(source)}));
}

const LoadedScene& Session::load(const RenderJob& job) { return findOrLoad(job)->source; }

Shot Session::prepare(const RenderJob& job) {
    limitHeapGrowth(++preparedJobs_);
    const std::shared_ptr<ResidentScene> resident = findOrLoad(job);
    if (!resident->renderer) {
        resident->renderer = std::make_unique<Renderer>(device(), resident->source.at(job.settings.number("time")));
    }
    return {*this, job, resident};
}

}  // namespace rl
