#include "core/experiment/compare/equal_time.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/report/table.hpp"

namespace rl {

int samplesToFill(double ms, std::pair<int, double> earlier, std::pair<int, double> latest) {
    // Shadows and the like are drawn once a frame, so a sample costs at most the mean. Noise must not make it free.
    const double mean = latest.second / latest.first;
    const double slope =
        earlier.first == latest.first ? mean : (latest.second - earlier.second) / (latest.first - earlier.first);
    const double samples = latest.first + (ms - latest.second) / std::max(std::clamp(slope, 0.5 * mean, mean), 1e-6);
    return static_cast<int>(std::clamp(std::round(samples), 1.0, findOption("samples")->max));
}

std::vector<RenderJob> atEqualTime(Session& session, std::vector<RenderJob> jobs, std::optional<double> ms,
                                   const TimingOptions& timing, std::vector<std::string>& warnings) {
    constexpr int attempts = 3;
    const auto samplesOf = [](const RenderJob& job) { return job.settings.integer("samples"); };
    std::vector<std::pair<int, double>> earlier(jobs.size());
    Progress progress("Equal time");
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const std::vector<TimedJob> timed = timeInRounds(session, jobs, timing, {}, &progress);
        for (size_t i = 0; i < jobs.size() && attempt == 0; ++i)
            earlier[i] = {samplesOf(jobs[i]), timed[i].result.frameMs()};
        if (!ms) ms = std::ranges::max(earlier, {}, &std::pair<int, double>::second).second;

        bool settled = true;
        for (size_t i = 0; i < jobs.size(); ++i) {
            const std::pair latest(samplesOf(jobs[i]), timed[i].result.frameMs());
            const int samples = samplesToFill(*ms, std::exchange(earlier[i], latest), latest);
            if (samples == latest.first || std::abs(latest.second - *ms) < 0.05 * *ms) continue;
            jobs[i] = jobs[i].with(jobs[i].method.with({"samples", std::to_string(samples), "--equal-time"}));
            settled = false;
        }
        if (settled) break;
    }
    for (size_t i = 0; i < jobs.size(); ++i) {
        if (earlier[i].first != 1 || earlier[i].second < 1.2 * ms.value_or(0)) continue;
        warnings.push_back(fmt::format("{} takes {} ms with one sample, which is over the equal time of {} ms.",
                                       jobs[i].method.text(), msText(earlier[i].second), msText(ms.value_or(0))));
    }
    return jobs;
}

}  // namespace rl
