#include "core/experiment/compare/reference.hpp"

#include <algorithm>

#include "core/base/hash.hpp"
#include "core/base/log.hpp"
#include "core/base/renderer_identity.hpp"
#include "core/image/color_map.hpp"
#include "core/image/flip.hpp"
#include "core/image/metrics.hpp"
#include "core/io/files.hpp"
#include "core/options/declare.hpp"

namespace rl {
namespace {

/// Everything but the options that decides the pixels: the scene, the camera, the driver and this very program.
Hash subjectHash(const Shot& shot, const DeviceInfo& device) {
    const Camera& camera = shot.camera;
    Hash hash = Hash().text(rendererIdentity());
    hash.text(device.renderer).text(device.version).text(contentHash(shot.scene()));
    return hash.value(camera.transform).value(vec3(camera.yfov, camera.orthoHeight, camera.near));
}

/// A file that an option names counts by its content, and a cache folder not at all.
std::string frameKey(Hash subject, const Settings& settings) {
    for (const auto& [key, value] : settings.changed()) {
        const bool isPath = findOption(key)->type == Option::Type::path;
        if (key == "tonemap" || (isPath && !std::filesystem::is_regular_file(value))) continue;
        subject.text(key).text(isPath ? readFile(value) : value);
    }
    return subject.hex();
}

void mixInto(ImageF& mean, const ImageF& more, float weight) {
    if (mean.values.empty()) mean = more;
    std::ranges::transform(mean.values, more.values, mean.values.begin(),
                           [=](float a, float b) { return glm::mix(a, b, weight); });
}

class ReferenceTracer {
public:
    ReferenceTracer(Session& session, const RenderJob& job, const ReferenceOptions& options)
        : session_(&session),
          job_(referenceJob(job).with(MethodSpec::parse(options.method))),
          cache_(options.cacheFolder),
          keepsLinear_(options.keepsLinear) {
        Shot shot = plainShot();
        subject_ = subjectHash(shot, session.device().info()).text(options.method);
        reference.mask = shot.renderer().reflectiveMask(shot.camera);
        if (meanOf(reference.mask) == 0) reference.mask = {};
        reference.result = shot.result();
        reference.result.method = job_.method.text();
        reference.result.frames.emplace_back();
    }

    /// Brings each half to `rays` per sample. `progress` gets the number of those that are done.
    void refine(int rays, const Renderer::Progress& progress) {
        const int added = rays - rays_;
        for (size_t half = 0; half < 2; ++half) {
            const TracedFrame frame =
                trace(added, [&](double done) { progress(rays_ + added * (static_cast<double>(half) + done) / 2); });
            mixInto(halves_.at(half), frame.linear, static_cast<float>(added) / static_cast<float>(rays));
            addTimes(reference.result.frames[0], frame.passes);
        }
        rays_ = rays;

        ImageF mean = halves_[0];
        mixInto(mean, halves_[1], 0.5F);
        const Shot shot = plainShot();
        reference.image = shot.renderer().display(mean, shot.camera);
        reference.half = shot.renderer().display(halves_[0], shot.camera);
        if (keepsLinear_) reference.linear = mean;
        reference.noise = reference.score(reference.half);
        reference.rays = 2 * rays * job_.settings.integer("samples");
        log::debug("reference: {} rays a pixel, noise {:.4f}", reference.rays, reference.noise.flipReflective);
    }

    Reference reference;

private:
    /// For the mask and tone mapping, which need no BVH.
    Shot plainShot() { return session_->prepare(job_.with(MethodSpec::parse("none"))); }

    TracedFrame trace(int rays, const Renderer::Progress& progress) {
        RenderJob job = job_;
        const bool tracesPaths = job.method.uses("pathtraced.paths");
        job.settings.set(tracesPaths ? "pathtraced.paths" : "reflections.rays", std::to_string(rays))
            .set("seed", std::to_string(nextSeed_++));
        // Effects run on the mean, in `display`, so the cache holds none.
        for (const Option& option : declare::postOptions()) job.settings.set(option.key, option.fallback);
        const std::string key = frameKey(subject_, job.settings);
        if (auto frame = cache_.load(key)) return std::move(*frame);

        Shot shot = session_->prepare(job);
        shot.render(progress);
        const Result result = shot.result();
        addTimes(reference.result.setup, result.setup);
        reference.result.notes = result.notes;
        reference.cached = false;
        TracedFrame frame{shot.renderer().linearImage(), result.passes()};
        cache_.save(key, frame, session_->inputs());
        return frame;
    }

    Session* session_;
    RenderJob job_;
    ReferenceCache cache_;
    bool keepsLinear_;
    Hash subject_;
    std::array<ImageF, 2> halves_;
    int rays_ = 0;
    int nextSeed_ = 1000003;  ///< Far from the seeds that users give the methods under test.
};

}  // namespace

Score Reference::score(const Image8& test, Image8* errorMap) const {
    const ImageF errors = flipMap(image, test);
    if (errorMap != nullptr) *errorMap = heatMap(errors);
    return score(test, errors);
}

Score Reference::score(const Image8& test, const ImageF& errors) const {
    return {meanOf(errors), meanOf(errors, mask), rmse(image, test)};
}

int defaultMaxRays(const DeviceInfo& device, ivec2 size) {
    const int budget = device.software ? 16 * 960 * 540 : 1024 * 1920 * 1080;
    return std::clamp(budget / (size.x * size.y), 16, 1024);
}

RenderJob referenceJob(RenderJob job) {
    job.method = MethodSpec::parse("raytraced");
    for (const auto& [key, value] : job.settings.changed()) {
        if (isReflectionOption(key)) job.settings.set(key, findOption(key)->fallback);
    }
    return job;
}

RenderJob commonReferenceJob(const RenderJob& base, std::span<const RenderJob> jobs) {
    const auto smoothness = [](const Settings& settings) {
        const int samples = settings.integer("samples");
        const int coverage = !settings.is("msaa", "auto") ? std::stoi(settings.text("msaa")) : samples == 1 ? 4 : 1;
        return std::pair(samples * coverage, samples);
    };
    RenderJob common = base;
    for (const RenderJob& job : jobs) {
        const bool smoother = smoothness(job.settings) > smoothness(common.settings);
        for (const Override& option : job.method.options) {
            if (isSubjectOption(option.key)) common.settings.set(option.key, option.value);
        }
        if (smoother)
            common.settings.set("samples", job.settings.text("samples")).set("msaa", job.settings.text("msaa"));
    }
    return referenceJob(common);
}

double harmElsewhere(Session& session, const RenderJob& job, const RenderJob& reference, const ImageF& mask) {
    if (mask.values.empty() || referenceJob(job).settings == reference.settings) return 0;
    const auto plainPicture = [&](const RenderJob& of) {
        Shot shot = session.prepare(referenceJob(of).with(MethodSpec::parse("none")));
        shot.render();
        return shot.renderer().displayImage();
    };
    const ImageF errors = flipMap(plainPicture(reference), plainPicture(job));
    return std::max(meanOf(errors) / meanOf(mask) - meanOf(errors, mask), 0.0);
}

void noteSharedOptions(const RenderJob& job, const RenderJob& reference, Result& result) {
    for (const Option& option : optionTable()) {
        const std::string value = reference.settings.text(option.key);
        if (isReflectionOption(option.key) || job.settings.text(option.key) == value) continue;
        result.notes.push_back(
            fmt::format("the reference has {}='{}', and the difference counts as error", option.key, value));
    }
}

Reference traceReference(Session& session, const RenderJob& job, const ReferenceOptions& options,
                         const std::function<bool(const Reference&)>& enough, const Renderer::Progress& progress) {
    const int samples = job.settings.integer("samples");
    const int maxRays = options.rays.value_or(defaultMaxRays(session.device().info(), job.settings.size("size")));
    const int limit = std::max(maxRays / (2 * samples), 1);

    ReferenceTracer tracer(session, job, options);
    for (int rays = enough ? std::clamp(2 / samples, 1, limit) : limit;; rays = std::min(4 * rays, limit)) {
        tracer.refine(rays, [&](double done) {
            if (progress) progress(done / rays);
        });
        if (rays == limit || enough(tracer.reference)) return std::move(tracer.reference);
    }
}

}  // namespace rl
