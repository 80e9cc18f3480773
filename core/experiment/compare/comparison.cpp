#include "core/experiment/compare/comparison.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "core/base/error.hpp"
#include "core/base/progress.hpp"
#include "core/experiment/compare/registration.hpp"
#include "core/image/metrics.hpp"
#include "core/image/ssim.hpp"
#include "core/options/effect_list.hpp"
#include "core/reflections/catalog.hpp"

namespace rl {
namespace {

void rejectAnotherSubject(const MethodSpec& method) {
    for (const Override& option : method.options) {
        if (isSubjectOption(option.key)) {
            throw InputError("{} changes {}, which compared methods must share. Give it with --set, or use `sweep`.",
                             method.text(), option.key);
        }
    }
}

bool isTheReference(const RenderJob& job, std::string_view referenceMethod) {
    const Settings exact = referenceJob(job).settings;
    return job.method.text() == referenceMethod && std::ranges::all_of(optionTable(), [&](const Option& option) {
               return !job.method.uses(option.key) || job.settings.text(option.key) == exact.text(option.key);
           });
}

/// The subject options in which the job differs from any other, such as "camera=low". Empty if all share a subject.
std::string groupOf(const RenderJob& job, std::span<const RenderJob> jobs) {
    std::vector<std::string> parts;
    for (const Option& option : optionTable()) {
        if (!isSubjectOption(option.key)) continue;
        const std::string value = job.settings.text(option.key);
        if (std::ranges::any_of(jobs, [&](const RenderJob& other) { return other.settings.text(option.key) != value; }))
            parts.push_back(fmt::format("{}={}", option.key, value));
    }
    return fmt::format("{}", fmt::join(parts, ","));
}

Inspection explainPicture(const RenderJob& job, const Shot& shot) {
    InspectionRequest request;
    if (job.method.chain.front() != "none") request.aovs.emplace_back("method");
    for (const std::string& method : job.method.chain) {
        for (const AovInfo& aov : findMethod(method).aovs) {
            if (aov.kind == AovInfo::Kind::classes) request.aovs.emplace_back(aov.name);
        }
    }
    Inspection inspection = request.aovs.empty() ? Inspection() : shot.renderer().inspect(shot.camera, request);
    for (auto& [name, aov] : inspection.aovs) aov.values = {};
    return inspection;
}

/// Draws and times the jobs of the group whose reference comes next. `places` are their indices in the comparison.
void renderGroup(Session& session, std::span<const RenderJob> jobs, std::span<const size_t> places,
                 TimingOptions options, Comparison& comparison) {
    const auto inspect = [&](size_t i, const Shot& shot) {
        comparison.contenders[places[i]].inspection = explainPicture(jobs[i], shot);
        for (const auto& notes : {shot.source().notes, shot.renderer().notes()}) {
            for (const std::string& note : notes) {
                if (!std::ranges::contains(comparison.omissions, note)) comparison.omissions.push_back(note);
            }
        }
    };
    Progress progress("Methods");
    options.settles = true;
    std::vector<TimedJob> timed = timeInRounds(session, jobs, options, inspect, &progress);
    for (size_t i = 0; i < jobs.size(); ++i) {
        Contender& contender = comparison.contenders[places[i]];
        contender.image = std::move(timed[i].image);
        contender.linear = std::move(timed[i].linear);
        contender.reference = comparison.references.size();
        comparison.results[places[i]] = std::move(timed[i].result);
        comparison.results[places[i]].takeShares(contender.inspection);
    }
}

/// Scores those that have the last reference.
void scoreContenders(Comparison& comparison) {
    for (size_t i = 0; i < comparison.results.size(); ++i) {
        Contender& contender = comparison.contenders[i];
        if (contender.image.values.empty() || contender.reference + 1 != comparison.references.size()) continue;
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

void addOutsidePictures(Session& session, const RenderJob& job, std::span<const OutsidePicture> pictures,
                        Comparison& comparison) {
    for (const OutsidePicture& picture : pictures) {
        auto [image, linear] =
            showOutsidePicture(session, job, readOutsidePicture(picture.file, job, session.inputs()));
        comparison.contenders.push_back({.image = std::move(image), .linear = std::move(linear)});
        comparison.results.push_back(picture.result());
    }
}

/// The mean of (test - reference)^2 / (reference^2 + 0.01) over all channels (Rousselle et al. 2011).
double relativeMseOf(const ImageF& reference, const ImageF& test) {
    double sum = 0;
    for (size_t i = 0; i < reference.values.size(); ++i) {
        const double expected = reference.values[i];
        sum += (test.values[i] - expected) * (test.values[i] - expected) / (expected * expected + 0.01);
    }
    return sum / static_cast<double>(reference.values.size());
}

/// What needs the finished reference, for the results that have the last one.
void finishScores(const CompareOptions& options, Comparison& comparison) {
    Reference& reference = comparison.references.back();
    for (auto&& [result, contender] : std::views::zip(comparison.results, comparison.contenders)) {
        if (!result.error || contender.reference + 1 != comparison.references.size()) continue;
        if (options.ssim) result.error->ssim = meanOf(ssimMap(reference.image, contender.image));
        if (options.relativeMse && !contender.linear.values.empty())
            result.error->relativeMse = relativeMseOf(reference.linear, contender.linear);
        contender.linear = {};
        if (result.measuredHere()) continue;
        for (const std::string& fault : registerPicture(reference.image, contender.image, reference.mask).faults()) {
            result.notes.push_back(fmt::format("{} {}, and that counts as error", result.method, fault));
            comparison.omissions.push_back(result.notes.back());
            comparison.warnings.push_back(result.notes.back() + '.');
        }
    }
    reference.linear = {};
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

std::vector<RenderJob> comparedJobs(const RenderJob& base, std::vector<MethodSpec> methods,
                                    std::string_view referenceMethod) {
    if (methods.empty()) {
        for (const char* text :
             {"none", "baked-probe", "realtime-probe", "ssr+baked-probe", "ssr+sdf", "mirror+baked-probe"}) {
            methods.push_back(MethodSpec::parse(text));
        }
    }
    std::vector<RenderJob> jobs;
    for (const MethodSpec& method : methods) {
        rejectAnotherSubject(method);
        if (std::ranges::count(methods, method.text(), &MethodSpec::text) > 1)
            throw InputError("{} is given twice.", method.text());
        const RenderJob job = base.with(method);
        if (!isTheReference(job, referenceMethod) || methods.size() == 1) jobs.push_back(job);
    }
    return jobs;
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

Comparison compareJobs(Session& session, const RenderJob& base, std::span<const RenderJob> jobs,
                       const CompareOptions& options, std::span<const OutsidePicture> pictures) {
    checkComparisonSize(jobs);
    const auto hasEffects = [](const RenderJob& job) {
        return !parseEffectList(job.settings.text(postChainKey)).empty();
    };
    if (options.relativeMse && std::ranges::any_of(jobs, hasEffects))
        throw InputError("the relative MSE is of light without effects, so it cannot go with {}.", postChainKey);
    TimingOptions timing = options.timing;
    ReferenceOptions tracing = options.reference;
    timing.keepsLinear = tracing.keepsLinear = options.relativeMse;
    std::vector<std::string> groups(jobs.size());
    std::ranges::transform(jobs, groups.begin(), [&](const RenderJob& job) { return groupOf(job, jobs); });

    Comparison comparison{std::vector<Result>(jobs.size()), std::vector<Contender>(jobs.size())};
    for (const std::string& group : groups) {
        if (&group != &*std::ranges::find(groups, group)) continue;
        std::vector<RenderJob> members;
        std::vector<size_t> places;
        for (size_t i = 0; i < jobs.size(); ++i) {
            if (groups[i] != group) continue;
            members.push_back(jobs[i]);
            places.push_back(i);
        }
        renderGroup(session, members, places, timing, comparison);
        const RenderJob common = commonReferenceJob(base, members);
        if (comparison.references.empty()) addOutsidePictures(session, common, pictures, comparison);
        addReference(session, common, tracing, comparison);
        finishScores(options, comparison);
        comparison.references.back().result.group = group;
        for (const size_t i : places) {
            Result& result = comparison.results[i];
            result.group = group;
            result.error = result.error.value_or(Score{}).charged(
                harmElsewhere(session, jobs[i], common, comparison.references.back().mask));
            noteSharedOptions(jobs[i], common, result);
        }
    }
    return comparison;
}

}  // namespace rl
