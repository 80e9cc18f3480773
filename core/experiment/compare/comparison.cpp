#include "core/experiment/compare/comparison.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/progress.hpp"
#include "core/options/declare.hpp"

namespace rl {
namespace {

void rejectAnotherSubject(const MethodSpec& method) {
    static const std::vector<Option> ofScene = declare::sceneOptions();
    for (const Override& option : method.options) {
        if (option.key == "size" || std::ranges::count(ofScene, option.key, &Option::key) > 0) {
            throw InputError("{} changes {}, which compared methods must share. Give it with --set, or use `sweep`.",
                             method.text(), option.key);
        }
    }
}

bool isTheReference(const RenderJob& job) {
    const Settings exact = referenceJob(job).settings;
    return job.method.text() == "raytraced" && std::ranges::all_of(optionTable(), [&](const Option& option) {
               return !job.method.uses(option.key) || job.settings.text(option.key) == exact.text(option.key);
           });
}

void checkComparisonSize(std::span<const RenderJob> jobs) {
    constexpr double limit = 400e6;
    double pixels = 0;
    for (const RenderJob& job : jobs) {
        const glm::dvec2 size = job.settings.size("size");
        pixels += size.x * size.y;
    }
    if (pixels > limit) {
        throw InputError("{} pictures of this size are {:.0f} million pixels, over the limit of {:.0f} million.",
                         jobs.size(), pixels / 1e6, limit / 1e6);
    }
}

void renderContenders(Session& session, std::span<const RenderJob> jobs, const CompareOptions& options,
                      Comparison& comparison) {
    Progress progress("Methods");
    for (const RenderJob& job : jobs) {
        progress.update(static_cast<double>(comparison.results.size()) / static_cast<double>(jobs.size()),
                        job.method.text());
        Shot shot = session.prepare(job);
        options.time(shot);
        Contender& contender = comparison.contenders.emplace_back(Contender{shot.renderer().displayImage()});
        Result& result = comparison.results.emplace_back(shot.result());

        InspectionRequest request;
        if (job.method.chain.front() != "none") request.aovs.emplace_back("method");
        if (std::ranges::count(job.method.chain, "ssr") > 0) request.aovs.emplace_back("ssr-end");
        if (!request.aovs.empty()) contender.inspection = shot.renderer().inspect(shot.camera, request);
        for (auto& [name, aov] : contender.inspection.aovs) aov.values = {};
        result.takeShares(contender.inspection);
    }
}

/// Scores those that have the last reference.
void scoreContenders(Comparison& comparison) {
    for (size_t i = 0; i < comparison.results.size(); ++i) {
        Contender& contender = comparison.contenders[i];
        if (contender.reference + 1 != comparison.references.size()) continue;
        comparison.results[i].error = comparison.references.back().score(contender.image, &contender.errorMap);
    }
}

void addReference(Session& session, const RenderJob& job, const ReferenceOptions& options, Comparison& comparison) {
    constexpr double visibleNoise = 0.015;  // More shows as grain in the insets, however large the errors are.
    // Grain is worth the usual number of rays. Noise that could be taken for a method's error is worth many more.
    const int usualRays = defaultMaxRays(session.device().info(), job.settings.size("size"));
    ReferenceOptions patient = options;
    patient.rays = options.rays.value_or(std::min(16 * usualRays, 1024));
    const size_t index = comparison.references.size();
    Reference& latest = comparison.references.emplace_back();
    const auto scoreAgainst = [&](const Reference& reference) {
        if (reference.rays != latest.rays) {
            latest = reference;
            scoreContenders(comparison);
        }
        return !options.rays && comparison.converged(index) &&
               (reference.noise.flipReflective <= visibleNoise || reference.rays >= usualRays);
    };
    Progress progress("Reference");
    scoreAgainst(traceReference(session, job, patient, scoreAgainst, [&](double done) { progress.update(done); }));
}

}  // namespace

bool Comparison::converged(size_t reference) const {
    constexpr double invisible = 0.002;
    double lowest = 1;
    for (size_t i = 0; i < results.size(); ++i) {
        const auto& error = results[i].error;
        if (error && contenders[i].reference == reference) lowest = std::min(lowest, error->flipReflective);
    }
    return references[reference].noise.flipReflective <= std::max(noiseShare * lowest, invisible);
}

std::vector<RenderJob> comparedJobs(const RenderJob& base, std::vector<MethodSpec> methods, bool besideReference) {
    if (methods.empty()) {
        for (const char* text : {"none", "baked-probe", "realtime-probe", "ssr+baked-probe", "mirror+baked-probe"}) {
            methods.push_back(MethodSpec::parse(text));
        }
    }
    std::vector<RenderJob> jobs;
    for (const MethodSpec& method : methods) {
        rejectAnotherSubject(method);
        if (std::ranges::count(methods, method.text(), &MethodSpec::text) > 1)
            throw InputError("{} is given twice.", method.text());
        const RenderJob job = base.with(method);
        if (!besideReference || !isTheReference(job) || methods.size() == 1) jobs.push_back(job);
    }
    return jobs;
}

Comparison compareJobs(Session& session, std::span<const RenderJob> jobs, const CompareOptions& options) {
    checkComparisonSize(jobs);
    Comparison comparison;
    renderContenders(session, jobs, options, comparison);

    std::vector<RenderJob> subjects;
    for (size_t i = 0; i < jobs.size(); ++i) {
        const RenderJob wanted = referenceJob(jobs[i]);
        auto found = std::ranges::find(subjects, wanted.settings, &RenderJob::settings);
        if (found == subjects.end()) found = subjects.insert(found, wanted);
        comparison.contenders[i].reference = static_cast<size_t>(found - subjects.begin());
    }
    for (const RenderJob& subject : subjects) addReference(session, subject, options.reference, comparison);
    return comparison;
}

}  // namespace rl
