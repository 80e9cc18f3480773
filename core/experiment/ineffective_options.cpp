#include "core/experiment/ineffective_options.hpp"

#include <algorithm>

#include "core/base/error.hpp"

namespace rl {
namespace {

bool isSameJob(const RenderJob& a, const RenderJob& b) {
    return a.method.chain == b.method.chain && a.settings == b.settings;
}

RenderJob withValue(RenderJob job, std::string_view key, const std::string& value) {
    job.settings.set(key, value);
    return job;
}

bool setsItself(const RenderJob& job, std::string_view key) {
    return std::ranges::contains(job.method.allOptions(), key, &Override::key);
}

/// Whether the option was tried on some of the jobs, and changed none. `unset` is the value that it has if not given.
bool changesNothing(std::string_view key, const std::string& unset, std::span<const RenderJob> jobs,
                    const std::function<bool(const RenderJob&)>& hasOption, const OutcomeOf& outcomeOf) {
    bool tried = false;
    for (const RenderJob& job : jobs) {
        if (!hasOption(job)) continue;
        const std::string value = job.settings.text(key);
        std::vector<RenderJob> alternatives;
        std::ranges::copy_if(jobs, std::back_inserter(alternatives), [&](const RenderJob& other) {
            return other.settings.text(key) != value && isSameJob(withValue(other, key, value), job);
        });
        if (alternatives.empty() && value != unset) alternatives.push_back(withValue(job, key, unset));
        for (const RenderJob& other : alternatives) {
            const auto outcome = outcomeOf(other);
            if (!outcome || outcome != outcomeOf(job)) return false;
            tried = true;
        }
    }
    return tried;
}

}  // namespace

std::string outcomeHash(Hash pixels, const PassTimes& passes) {
    for (const PassTime& pass : passes) pixels.text(pass.name);
    return pixels.hex();
}

std::vector<std::string> ineffectiveOptions(const SceneRequest& request, std::span<const RenderJob> jobs,
                                            const OutcomeOf& outcomeOf) {
    std::vector<std::string> sentences;
    const auto report = [&](std::string_view key, std::string_view where) {
        sentences.push_back(fmt::format("{} has no effect on {}: no pixel changes with it. Its help says: {}", key,
                                        where, findOption(key)->help));
    };
    const Settings shared = resolveSettings(request);
    std::set<std::pair<std::string, std::string>> seen;
    for (const RenderJob& job : jobs) {
        for (const Override& option : job.method.options) {
            const auto hasOption = [&](const RenderJob& other) {
                return other.method.chain == job.method.chain && setsItself(other, option.key);
            };
            if (seen.emplace(job.method.chainText(), option.key).second &&
                changesNothing(option.key, shared.text(option.key), jobs, hasOption, outcomeOf))
                report(option.key, job.method.chainText() + " here");
        }
    }

    const Settings withoutFlags = resolveSettings({request.scene, {request.options.preset, request.options.config}});
    for (const Override& flag : request.options.flags) {
        const Option& option = *findOption(flag.key);
        // The options outside any section, such as the size, always apply, and a path may name a cache.
        if (!option.key.contains('.') || option.type == Option::Type::path) continue;
        const auto hasOption = [&](const RenderJob& job) {
            return job.method.uses(option.key) && !setsItself(job, option.key);
        };
        if (seen.emplace("", option.key).second &&
            changesNothing(option.key, withoutFlags.text(option.key), jobs, hasOption, outcomeOf))
            report(option.key, "any method here");
    }
    return sentences;
}

std::vector<std::string> ineffectiveOptions(Session& session, const SceneRequest& request,
                                            std::span<const RenderJob> jobs, const Comparison& comparison,
                                            const TimingOptions& timing) {
    std::vector<std::pair<RenderJob, std::string>> known;
    for (size_t i = 0; i < std::min(jobs.size(), comparison.contenders.size()); ++i) {
        known.emplace_back(jobs[i], outcomeHash(Hash().values(comparison.contenders[i].image.values),
                                                comparison.results[i].frames.back()));
    }
    const auto baked = [&](std::string_view key) {
        const std::string bake = fmt::format("{}/bake", key.substr(0, key.find('.')));
        return std::ranges::any_of(comparison.results, [&](const Result& result) {
            return std::ranges::contains(result.setup, bake, &PassTime::name);
        });
    };
    // Such flags are mostly given to make a bake quick, and the bake without them could take far longer than the run.
    const auto undoesBakeFlag = [&](const RenderJob& job) {
        return std::ranges::any_of(request.options.flags, [&](const Override& flag) {
            const std::string_view key = findOption(flag.key)->key;
            return baked(key) && !setsItself(job, key) && Settings(job.settings).set(key, flag.value) != job.settings;
        });
    };
    return ineffectiveOptions(request, jobs, [&](const RenderJob& job) -> std::optional<std::string> {
        for (const auto& [other, outcome] : known) {
            if (isSameJob(job, other)) return outcome;
        }
        if (undoesBakeFlag(job)) return std::nullopt;
        try {
            Shot shot = session.prepare(job);
            if (job.hasHistory()) {
                shot.bench(timing.framesToPicture(job));
            } else {
                shot.render();
            }
            const Hash pixels = Hash().values(shot.renderer().displayImage().values);
            return known.emplace_back(job, outcomeHash(pixels, shot.result().frames.back())).second;
        } catch (const InputError&) {
            return std::nullopt;  // The job cannot be drawn without the option, which therefore matters.
        }
    });
}

}  // namespace rl
