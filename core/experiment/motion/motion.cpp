#include "core/experiment/motion/motion.hpp"

#include <algorithm>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/log.hpp"
#include "core/base/progress.hpp"
#include "core/base/text.hpp"
#include "core/experiment/camera_path.hpp"
#include "core/experiment/compare/registration.hpp"
#include "core/experiment/motion/adaptive_quality.hpp"
#include "core/experiment/motion/frame_files.hpp"
#include "core/experiment/motion/outside_frames.hpp"
#include "core/experiment/motion/settling.hpp"
#include "core/image/flip.hpp"
#include "core/io/image_file.hpp"
#include "core/report/figure/canvas.hpp"
#include "core/report/result_files.hpp"

namespace rl {
namespace {

struct Keyframe {
    double time;
    Camera camera;
};

/// Where the camera is in each frame of the whole run, whichever of them are rendered.
class CameraPlan {
public:
    CameraPlan(LoadedScene source, Settings settings, const MotionOptions& options)
        : source_(std::move(source)),
          settings_(std::move(settings)),
          options_(&options),
          length_(options.length.value_or(options.frames.last + 1)) {
        const bool still = source_.duration == 0 && options.keyCameras.empty();
        if (options.orbitDegrees) {
            // The last frame stops one step short, so that a full turn loops.
            degreesPerFrame_ = *options.orbitDegrees / static_cast<float>(length_);
        } else if (still) {
            degreesPerFrame_ = 0.5F;
            log::info("nothing in the scene moves, so the camera orbits by half a degree a frame");
        }
        if (spansTheRun() && !options.frames.whole && !options.length) {
            log::warning("the camera's path spans frames 0..{}. If the run is longer, give its frames with --length.",
                         length_ - 1);
        }
        if (degreesPerFrame_ != 0) pivot_ = orbitPivot(source_.at(timeOf(0)), onPath(0));
    }

    [[nodiscard]] Keyframe at(int frame) const {
        const Camera camera = onPath(frame);
        return {timeOf(frame),
                pivot_ ? orbited(camera, *pivot_, degreesPerFrame_ * static_cast<float>(frame)) : camera};
    }

    /// Equal for runs whose frames of one number show the same thing.
    [[nodiscard]] Hash identity() const {
        Hash hash;
        hash.text(contentHash(source_.at(timeOf(0)))).value(options_->fps).value(degreesPerFrame_);
        for (const std::string& name : options_->keyCameras) hash.text(name);
        return hash.value(at(0).camera.transform).value(spansTheRun() ? length_ : 0);
    }

private:
    [[nodiscard]] bool spansTheRun() const {
        return options_->orbitDegrees.value_or(0) != 0 || options_->keyCameras.size() > 1;
    }

    /// Rounded as the option is, through which the reference gets it.
    [[nodiscard]] double timeOf(int frame) const {
        return static_cast<float>(settings_.number("time") + frame / options_->fps);
    }

    [[nodiscard]] Camera onPath(int frame) const {
        const Scene scene = source_.at(timeOf(frame));
        std::vector<Camera> keys;
        keys.reserve(options_->keyCameras.size());
        for (const std::string& name : options_->keyCameras)
            keys.push_back(selectCamera(scene, withCamera(settings_, name)));
        if (keys.empty()) return selectCamera(scene, settings_);
        if (keys.size() == 1) return keys[0];
        return cameraBetween(keys, static_cast<float>(frame) / static_cast<float>(std::max(length_ - 1, 1)));
    }

    LoadedScene source_;
    Settings settings_;
    const MotionOptions* options_;
    int length_;
    float degreesPerFrame_ = 0;
    std::optional<vec3> pivot_;
};

ivec2 previewSize(ivec2 size) {
    constexpr int longest = 640;
    return glm::max(size * longest / std::max({size.x, size.y, longest}), 1);
}

void checkMotionSize(ivec2 size, size_t methods, const MotionOptions& options) {
    constexpr double limit = 4e9;
    const auto area = [](glm::dvec2 sides) { return sides.x * sides.y; };
    const double bytes =
        static_cast<double>(options.frames.count()) *
        (6 * static_cast<double>(methods + 1) * area(previewSize(size)) + (options.reference ? 7 * area(size) : 0));
    if (bytes > limit) {
        throw InputError(
            "these frames would need {:.1f} GB of memory, over the limit of {:.0f} GB. Render them in several ranges.",
            bytes / 1e9, limit / 1e9);
    }
}

/// Takes one sequence's frames in order, scores them and writes them.
class SequenceRecorder {
public:
    SequenceRecorder(std::string stem, const FrameRange& frames, std::filesystem::path folder)
        : sequence{std::move(stem)}, frames_(frames), folder_(std::move(folder)) {}

    /// The frame before the range is only there to measure the first one's change from.
    void score(int frame, const Image8& image, const Reference& reference, double harm = 0) {
        ImageF errors = flipMap(reference.image, image);
        const Score score = reference.score(image, errors).charged(harm);
        const Unsteadiness change = meter_.add(image, reference.image, std::move(errors), reference.mask);
        if (frame < frames_.first) return;

        const auto count = static_cast<double>(frames_.count());
        meanScore.add(score, 1 / count);
        const double changes = frames_.first == 0 ? count - 1 : count;
        sequence.overall = {sequence.overall.flicker + change.flicker / changes,
                            sequence.overall.drain + change.drain / changes,
                            std::max(sequence.overall.popping, change.popping)};
        sequence.errors.push_back(score.flipReflective);
        sequence.changes.push_back(change);
        const auto badness = [&](size_t i) { return std::pair(sequence.changes[i].popping, sequence.errors[i]); };
        if (const size_t latest = sequence.errors.size() - 1;
            latest == 0 || badness(latest) > badness(sequence.worstFrame)) {
            sequence.worstFrame = latest;
        }
    }

    /// Writes the frame before the next is drawn, since encoding beside it would slow the frames that are timed.
    void keep(int frame, const Image8& image, const ProtectedInputs& inputs) {
        if (frame < frames_.first) return;
        writeImage(folder_ / frameFile(sequence.stem, frame), image, inputs);
        sequence.previews.push_back(resized(image, previewSize(image.size())));
        sequence.pixels.values(image.values);
    }

    Sequence sequence;
    Score meanScore;

private:
    FrameRange frames_;
    std::filesystem::path folder_;
    FlickerMeter meter_;
};

/// Draws one method's frames in order, at the quality that adaptive quality or a replay asks for.
class MethodPlayer {
public:
    MethodPlayer(Session& session, const RenderJob& job, const MotionOptions& options, SequenceRecorder recorder)
        : recorder(std::move(recorder)),
          session_(&session),
          job_(&job),
          options_(&options),
          quality_(options.budgetMs.value_or(0)) {}

    /// Sets the renderer up for the frame, if its level differs from the last one's.
    Shot& shotFor(int frame) {
        const int level = levelFor(frame);
        if (shot_ && level == level_) return *shot_;
        retireShot();
        level_ = level;
        warm_ = false;
        RenderJob leveled = *job_;
        leveled.settings = AdaptiveQuality::settingsAt(level, job_->settings);
        shot_.emplace(session_->prepare(leveled)).claimSetupTimes();
        return *shot_;
    }

    /// A frame before the range is drawn only for what it leaves behind, and is not timed.
    Image8 draw(int frame, const Keyframe& key) {
        Shot& shot = shotFor(frame);
        if (!std::exchange(warm_, true)) {
            shot.warmUp();
            shot.claimSetupTimes();
        }
        shot.seek(key.time);
        shot.camera = key.camera;
        if (frame < options_->frames.first) {
            shot.renderer().render(shot.camera);
        } else {
            const double ms = shot.renderForComparison();
            if (options_->budgetMs) quality_.record(ms);
            if (options_->budgetMs || !options_->replayedLevels.empty()) recorder.sequence.levels.push_back(level_);
        }
        lastImage_ = resized(shot.renderer().displayImage(), job_->settings.size("size"));
        return lastImage_;
    }

    /// Holds the last frame, and counts those that the method takes to settle. One without history takes none.
    void settle(const Reference& reference) {
        if (!job_->hasHistory() || !shot_) return;
        std::vector<double> errors{reference.score(lastImage_).flipReflective};
        for (int held = 0; held < heldFrames; ++held) {
            shot_->renderer().render(shot_->camera);
            const Image8 image = resized(shot_->renderer().displayImage(), job_->settings.size("size"));
            errors.push_back(reference.score(image).flipReflective);
        }
        recorder.sequence.settlingFrames = framesToSettle(errors);
    }

    Result finish() {
        if (shot_) shot_->countWork();
        retireShot();
        total_.image = recorder.sequence.stem + ".gif";
        total_.settings = job_->settings.changed();
        if (options_->reference) total_.error = recorder.meanScore;
        return total_;
    }

    SequenceRecorder recorder;

private:
    [[nodiscard]] int levelFor(int frame) const {
        if (options_->replayedLevels.empty()) return quality_.level();
        const std::map<int, int>& levels = options_->replayedLevels.at(job_->method.text());
        return levels.contains(frame) ? levels.at(frame) : AdaptiveQuality::nativeLevel;
    }

    void retireShot() {
        if (!shot_) return;
        Result part = shot_->result();
        shot_.reset();
        part.frames.insert(part.frames.begin(), total_.frames.begin(), total_.frames.end());
        part.waitedMs.insert(part.waitedMs.begin(), total_.waitedMs.begin(), total_.waitedMs.end());
        addTimes(part.setup, total_.setup);
        total_ = std::move(part);
    }

    Session* session_;
    const RenderJob* job_;
    const MotionOptions* options_;
    AdaptiveQuality quality_;
    std::optional<Shot> shot_;
    int level_ = 0;
    bool warm_ = false;
    Image8 lastImage_;
    Result total_;
};

class MotionRenderer {
public:
    MotionRenderer(Session& session, const CameraPlan& plan, const MotionOptions& options, std::filesystem::path folder)
        : session_(&session),
          plan_(&plan),
          options_(&options),
          folder_(std::move(folder)),
          firstSeen_(std::max(options.frames.first - (options.reference ? 1 : 0), 0)) {}

    /// `job` is the reference's, and `scored` are those that it will score.
    Sequence traceReferences(const RenderJob& job, std::span<const RenderJob> scored, ReferenceOptions options) {
        if (!options.rays) options.rays = defaultMaxRays(session_->device().info(), job.settings.size("size")) / 4;
        Progress progress("Reference");
        SequenceRecorder recorder("reference", options_->frames, folder_);
        for (int frame = firstSeen_; frame <= options_->frames.last; ++frame) {
            const Keyframe key = plan_->at(frame);
            const auto posed = [&](RenderJob still) {
                still.settings.set("time", fmt::format("{}", key.time));
                still.camera = key.camera;
                return still;
            };
            Reference& reference = references_.emplace_back(traceReference(*session_, posed(job), options));
            for (const RenderJob& other : scored)
                harms_[other.method.text()].push_back(
                    harmElsewhere(*session_, posed(other), posed(job), reference.mask));
            recorder.score(frame, std::exchange(reference.half, {}), reference);
            recorder.keep(frame, reference.image, session_->inputs());
            progress.update(done(frame, firstSeen_));
        }
        return std::move(recorder.sequence);
    }

    /// The jobs take turns at each frame, so that drift falls on all their times alike.
    void render(std::span<const RenderJob> jobs, std::span<const std::string> stems, Motion& motion) {
        // A method with history needs every earlier frame to give the pictures of the whole run.
        const auto startOf = [&](const RenderJob& job) { return job.hasHistory() ? 0 : firstSeen_; };
        std::vector<MethodPlayer> players;
        players.reserve(jobs.size());
        int start = firstSeen_;
        for (size_t i = 0; i < jobs.size(); ++i) {
            players.emplace_back(*session_, jobs[i], *options_, SequenceRecorder(stems[i], options_->frames, folder_))
                .shotFor(startOf(jobs[i]));
            start = std::min(start, startOf(jobs[i]));
        }
        Progress progress(jobs.size() == 1 ? jobs[0].method.text() : "Methods");
        for (int frame = start; frame <= options_->frames.last; ++frame) {
            const Keyframe key = plan_->at(frame);
            for (size_t turn = 0; turn < jobs.size(); ++turn) {
                const size_t i = (turn + static_cast<size_t>(frame)) % jobs.size();
                if (frame < startOf(jobs[i])) continue;
                const Image8 image = players[i].draw(frame, key);
                if (options_->reference && frame >= firstSeen_) {
                    const auto seen = static_cast<size_t>(frame - firstSeen_);
                    players[i].recorder.score(frame, image, references_[seen], harms_.at(jobs[i].method.text())[seen]);
                }
                players[i].recorder.keep(frame, image, session_->inputs());
            }
            progress.update(done(frame, start));
        }
        for (MethodPlayer& player : players) {
            if (options_->reference) player.settle(references_.back());
            motion.results.push_back(player.finish());
            motion.sequences.push_back(std::move(player.recorder.sequence));
        }
    }

    /// Scores another renderer's frames as if `job` had drawn them.
    void addOutside(const OutsidePicture& picture, const RenderJob& job, const std::string& stem, Motion& motion) {
        const std::vector<std::filesystem::path> files = outsideFrames(picture.file, options_->frames);
        SequenceRecorder recorder(stem, options_->frames, folder_);
        Result& result = motion.results.emplace_back(picture.result());
        for (int frame = firstSeen_; frame <= options_->frames.last; ++frame) {
            const Image8 image =
                showOutsidePicture(*session_, job,
                                   readOutsidePicture(files[static_cast<size_t>(frame)], job, session_->inputs()))
                    .image;
            recorder.keep(frame, image, session_->inputs());
            if (!options_->reference) continue;
            const Reference& reference = references_[static_cast<size_t>(frame - firstSeen_)];
            recorder.score(frame, image, reference);
            // A camera that takes another path may agree at one end.
            if (!result.notes.empty() || (frame != options_->frames.first && frame != options_->frames.last)) continue;
            for (const std::string& fault : registerPicture(reference.image, image, reference.mask).faults()) {
                result.notes.push_back(
                    fmt::format("frame {} of {} {}, and that counts as error", frame, picture.label, fault));
                motion.omissions.push_back(result.notes.back());
                motion.warnings.push_back(result.notes.back() + '.');
            }
        }
        result.image = stem + ".gif";
        if (options_->reference) result.error = recorder.meanScore;
        motion.sequences.push_back(std::move(recorder.sequence));
    }

private:
    [[nodiscard]] double done(int frame, int start) const {
        return static_cast<double>(frame + 1 - start) / (options_->frames.last + 1 - start);
    }

    Session* session_;
    const CameraPlan* plan_;
    const MotionOptions* options_;
    std::filesystem::path folder_;
    int firstSeen_;  ///< The range's first frame or, where change is measured, the one before it.
    std::vector<Reference> references_;
    std::map<std::string, std::vector<double>> harms_;  ///< `harmElsewhere` beside each reference, by method.
};

void checkMotionJobs(std::span<const RenderJob> jobs, const MotionOptions& options) {
    if (options.reference && options.frames.last == 0)
        throw InputError("flicker needs two frames or more. For one, add --no-reference.");
    if (options.length && options.frames.last >= *options.length)
        throw InputError("--length: a run of {} frames has no frame {}.", *options.length, options.frames.last);
    if (options.labels.size() > jobs.size())
        throw InputError("there are {} labels for {} methods.", options.labels.size(), jobs.size());
    if (options.replayedLevels.empty()) return;
    for (const RenderJob& job : jobs) {
        const auto levels = options.replayedLevels.find(job.method.text());
        for (int frame = options.frames.first; frame <= options.frames.last; ++frame) {
            if (levels == options.replayedLevels.end() || !levels->second.contains(frame))
                throw InputError("--replay: the report has no level for frame {} of {}.", frame, job.method.text());
        }
    }
}

}  // namespace

FrameRange FrameRange::parse(std::string_view text) {
    constexpr int limit = 99999;
    const auto number = [](std::string_view part) { return parseWholeNumber(part, 0, limit + 1).value_or(-1); };
    const size_t dots = text.find("..");
    const bool counted = dots == std::string_view::npos;
    const int first = counted ? 0 : number(text.substr(0, dots));
    const int last = counted ? number(text) - 1 : number(text.substr(dots + 2));
    if (first < 0 || last < first || last > limit) {
        throw InputError("--frames must be a count, or a range such as 24..47 within 0..{}, not '{}'.", limit, text);
    }
    return {first, last, counted};
}

Motion renderMotion(Session& session, const RenderJob& base, std::span<const RenderJob> jobs,
                    const MotionOptions& options, const std::filesystem::path& folder) {
    checkMotionSize(base.settings.size("size"), jobs.size() + options.pictures.size(), options);
    checkMotionJobs(jobs, options);
    for (const OutsidePicture& picture : options.pictures) {
        for (const auto& file : outsideFrames(picture.file, options.frames))
            readOutsidePicture(file, base, session.inputs());
    }
    Motion motion{.omissions = session.load(base).notes};
    const CameraPlan plan(session.load(base), base.settings, options);

    std::vector<std::string> stems = methodStems(jobs);
    stems.append_range(outsideStems(options.pictures));
    if (options.reference) stems.emplace_back("reference");
    std::vector<std::string> files{"motion.gif"};
    if (!options.video.empty()) files.push_back("motion." + options.video);
    for (const std::string& stem : stems) {
        files.push_back(stem + ".gif");
        if (!options.video.empty()) files.push_back(stem + '.' + options.video);
        for (int frame = options.frames.first; frame <= options.frames.last; ++frame)
            files.push_back(frameFile(stem, frame));
    }
    prepareFolder(folder, files, session.inputs());

    MotionRenderer renderer(session, plan, options, folder);
    const RenderJob common = commonReferenceJob(base, jobs);
    if (options.reference) motion.reference = renderer.traceReferences(common, jobs, *options.reference);
    // Methods that change their size as they go would, by taking turns, keep scratch textures of every size.
    const size_t together = options.budgetMs || !options.replayedLevels.empty() ? 1 : jobs.size();
    for (size_t first = 0; first < jobs.size(); first += together)
        renderer.render(jobs.subspan(first, together), std::span(stems).subspan(first, together), motion);
    for (size_t i = 0; options.reference && i < jobs.size(); ++i) noteSharedOptions(jobs[i], common, motion.results[i]);
    for (size_t i = 0; i < options.labels.size(); ++i) motion.results[i].label = options.labels[i];
    for (size_t i = 0; i < options.pictures.size(); ++i)
        renderer.addOutside(options.pictures[i], common, stems[jobs.size() + i], motion);

    for (size_t i = 0; i < stems.size(); ++i) {
        Hash run = plan.identity();
        for (const auto& [key, value] : (i < jobs.size() ? jobs[i] : common).settings.changed())
            run.text(key).text(value);
        removeStaleFrames(folder, stems[i], options.frames, run.hex(), session.inputs());
    }
    return motion;
}

}  // namespace rl
