#include "core/experiment/motion/motion.hpp"

#include <algorithm>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/log.hpp"
#include "core/base/progress.hpp"
#include "core/base/text.hpp"
#include "core/experiment/camera_path.hpp"
#include "core/experiment/motion/adaptive_quality.hpp"
#include "core/io/image_file.hpp"
#include "core/report/figure/canvas.hpp"
#include "core/report/result_files.hpp"

namespace rl {
namespace {

struct Keyframe {
    int number;
    double time;
    Camera camera;
};

std::vector<Keyframe> planFrames(const LoadedScene& source, const Settings& settings, const MotionOptions& options) {
    const size_t count = options.frames.count();
    const bool still = source.duration == 0 && options.keyCameras.empty();
    const float orbit = options.orbitDegrees.value_or(still ? 0.5F * static_cast<float>(count) : 0);
    if (still && !options.orbitDegrees)
        log::info("nothing in the scene moves, so the camera orbits by {} degrees", orbit);

    std::vector<Keyframe> frames;
    std::optional<vec3> pivot;
    for (int number = options.frames.first; number <= options.frames.last; ++number) {
        // Rounded as the option is, through which the reference gets it.
        const double time = static_cast<float>(settings.number("time") + number / options.fps);
        const Scene scene = source.at(time);
        std::vector<Camera> keys;
        for (const std::string& name : options.keyCameras)
            keys.push_back(selectCamera(scene, Settings(settings).set("camera", name)));
        if (keys.empty()) keys.push_back(selectCamera(scene, settings));

        const auto index = static_cast<float>(frames.size());
        Camera camera =
            keys.size() == 1 ? keys[0] : cameraBetween(keys, index / std::max(static_cast<float>(count - 1), 1.0F));
        if (orbit != 0 && !pivot) pivot = orbitPivot(scene, camera);
        // The last frame stops one step short, so that a full turn loops.
        if (pivot) camera = orbited(camera, *pivot, orbit * index / static_cast<float>(count));
        frames.push_back({number, time, camera});
    }
    return frames;
}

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

class MotionRenderer {
public:
    MotionRenderer(Session& session, const RenderJob& subject, const MotionOptions& options,
                   std::filesystem::path folder)
        : session_(&session),
          options_(&options),
          folder_(std::move(folder)),
          frames_(planFrames(session.load(subject), subject.settings, options)) {}

    Sequence traceReferences(RenderJob job, ReferenceOptions options) {
        if (!options.rays) options.rays = defaultMaxRays(session_->device().info(), job.settings.size("size")) / 4;
        Progress progress("Reference");
        Sequence sequence{"reference"};
        for (const Keyframe& frame : frames_) {
            job.settings.set("time", fmt::format("{}", frame.time));
            job.camera = frame.camera;
            Reference& reference = references_.emplace_back(traceReference(*session_, job, options));
            sequence.errors.push_back(reference.noise.flipReflective);
            sequence.meter.add(std::exchange(reference.half, {}), reference.image, reference.mask);
            keep(sequence, reference.image);
            progress.update(done(sequence));
        }
        return sequence;
    }

    Result render(const RenderJob& job, Sequence& sequence) {
        Progress progress(job.method.text());
        Result total{.method = job.method.text(), .image = sequence.stem + ".gif", .settings = job.settings.changed()};
        AdaptiveQuality quality(options_->budgetMs.value_or(0));
        std::optional<Shot> shot;
        for (const Keyframe& frame : frames_) {
            const int level = levelFor(total.method, sequence.previews.size(), quality);
            if (!shot || level != sequence.levels.back()) {
                if (shot) addResult(total, shot->result());
                RenderJob leveled = job;
                leveled.settings = AdaptiveQuality::settingsAt(level, job.settings);
                shot.reset();
                shot.emplace(session_->prepare(leveled));
                shot->warmUp();
            }
            sequence.levels.push_back(level);
            shot->seek(frame.time);
            shot->camera = frame.camera;
            const double ms = shot->render();
            if (options_->budgetMs) quality.record(ms);

            const Image8 image = resized(shot->renderer().displayImage(), job.settings.size("size"));
            if (!references_.empty()) score(sequence, image, total);
            keep(sequence, image);
            progress.update(done(sequence));
        }
        if (shot) addResult(total, shot->result());
        if (!options_->budgetMs && options_->replayedLevels.empty()) sequence.levels.clear();
        return total;
    }

private:
    static void addResult(Result& total, const Result& part) {
        total.frames.insert(total.frames.end(), part.frames.begin(), part.frames.end());
        addTimes(total.setup, part.setup);
        total.notes = part.notes;
    }

    [[nodiscard]] double done(const Sequence& sequence) const {
        return static_cast<double>(sequence.previews.size()) / static_cast<double>(frames_.size());
    }

    [[nodiscard]] int levelFor(const std::string& method, size_t index, const AdaptiveQuality& quality) const {
        return options_->replayedLevels.empty() ? quality.level() : options_->replayedLevels.at(method)[index];
    }

    void score(Sequence& sequence, const Image8& image, Result& total) const {
        const size_t index = sequence.errors.size();
        const Reference& reference = references_[index];
        const Score score = reference.score(image);
        const Score sum = total.error.value_or(Score{});
        const auto count = static_cast<double>(frames_.size());
        total.error = {sum.flip + score.flip / count, sum.flipReflective + score.flipReflective / count,
                       sum.rmse + score.rmse / count};
        sequence.errors.push_back(score.flipReflective);
        sequence.meter.add(image, reference.image, reference.mask);
        if (sequence.meter.popping().back() == sequence.meter.worstPopping()) {
            sequence.worstFrame = index;
            sequence.worstPair = {image, reference.image};
        }
    }

    /// Writes the frame before the next is drawn, since encoding beside it would slow the frames that are timed.
    void keep(Sequence& sequence, const Image8& image) const {
        writeImage(folder_ / frameFile(sequence.stem, frames_[sequence.previews.size()].number), image);
        sequence.previews.push_back(resized(image, previewSize(image.size())));
    }

    Session* session_;
    const MotionOptions* options_;
    std::filesystem::path folder_;
    std::vector<Keyframe> frames_;
    std::vector<Reference> references_;
};

void checkMotionJobs(std::span<const RenderJob> jobs, const MotionOptions& options) {
    if (options.reference && options.frames.count() < 2)
        throw InputError("flicker needs two frames or more. For one, add --no-reference.");
    for (const RenderJob& job : jobs) {
        const std::string method = job.method.text();
        if (options.reference && referenceJob(job).settings != referenceJob(jobs[0]).settings) {
            throw InputError("{} and {} differ in more than reflection options, so they cannot share a reference.",
                             jobs[0].method.text(), method);
        }
        const auto levels = options.replayedLevels.find(method);
        const bool recorded = levels != options.replayedLevels.end() && levels->second.size() == options.frames.count();
        if (!options.replayedLevels.empty() && !recorded) {
            throw InputError("--replay: the report has no levels for {} frames of {}.", options.frames.count(), method);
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
    return {first, last};
}

std::string frameFile(std::string_view stem, int frame) { return fmt::format("{}/{:04}.png", stem, frame); }

Motion renderMotion(Session& session, std::span<const RenderJob> jobs, const MotionOptions& options,
                    const std::filesystem::path& folder) {
    checkMotionSize(jobs[0].settings.size("size"), jobs.size(), options);
    checkMotionJobs(jobs, options);
    MotionRenderer renderer(session, jobs[0], options, folder);

    std::vector<std::string> stems = methodStems(jobs);
    if (options.reference) stems.emplace_back("reference");
    std::vector<std::string> files{"motion.gif"};
    for (const std::string& stem : stems) {
        files.push_back(stem + ".gif");
        for (int frame = options.frames.first; frame <= options.frames.last; ++frame)
            files.push_back(frameFile(stem, frame));
    }
    prepareFolder(folder, files);

    Motion motion;
    if (options.reference) motion.reference = renderer.traceReferences(jobs[0], *options.reference);
    for (size_t i = 0; i < jobs.size(); ++i) {
        motion.results.push_back(renderer.render(jobs[i], motion.sequences.emplace_back(Sequence{stems[i]})));
    }
    return motion;
}

}  // namespace rl
