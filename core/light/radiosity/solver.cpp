#include "core/light/radiosity/solver.hpp"

#include <algorithm>

#include "core/light/radiosity/site_filter.hpp"

namespace rl {
namespace {

class LightSolver {
public:
    LightSolver(const SiteGraph& graph, Gatherer& gatherer, const SolverOptions& options,
                const std::function<void(double)>& progress)
        : graph_(graph),
          gatherer_(gatherer),
          options_(options),
          progress_(progress),
          filter_(graph.links),
          surfaces_(gatherer.evaluateSurfaces()),
          patchOfSite_(graph.sites.size()) {}

    SiteLight solve() {
        findPatches();
        findFormFactors();
        bounce();
        const std::vector<SiteStatistics> statistics = coarseStatistics();
        SiteLight light = gatherFinely(planSamples(relativeDeviations(statistics)));
        lightBuriedSites(statistics, light);
        return light;
    }

private:
    static constexpr unsigned coarseSamples = 8;
    static constexpr unsigned fewestSamples = 2;
    static constexpr double coarseShare = 0.15;  // Of the time.

    /// A leading site and those that it stands for.
    struct Patch {
        unsigned leader = 0;
        float siteCount = 0;
        SiteSurface surface;
        vec3 direct{0};
        vec3 light{0};
    };

    struct CoarseSample {
        int patch = -1;  ///< The one that the ray met.
        float direct = 0;
    };

    /// Of the luminance of one sample, over a site's surroundings.
    struct SiteStatistics {
        float mean = 0;
        float variance = 0;
        float openness = 0;
    };

    void findPatches() {
        for (unsigned site = 0; site < graph_.sites.size(); ++site) {
            const unsigned leader = graph_.leaders[site];
            patchOfSite_[site] = leader == site ? static_cast<unsigned>(patches_.size()) : patchOfSite_[leader];
            if (leader == site) {
                patches_.push_back({.leader = site});
                patchPositions_.push_back(graph_.sites[site].position);
            }
            Patch& patch = patches_[patchOfSite_[site]];
            const float share = 1 / ++patch.siteCount;
            patch.surface = {mix(patch.surface.albedo, surfaces_[site].albedo, share),
                             mix(patch.surface.radiance, surfaces_[site].radiance, share), surfaces_[site].diffuse};
        }
    }

    void findFormFactors() {
        coarse_.resize(coarseSamples * patches_.size());
        std::vector<GatherRequest> requests;
        for (const Patch& patch : patches_) {
            if (patch.surface.diffuse || maxComponent(patch.surface.albedo) > 0)
                requests.push_back({patch.leader, coarseSamples});
        }
        const auto keep = [&](unsigned site, std::span<const GatherSample> samples) {
            const unsigned patch = patchOfSite_[site];
            for (size_t i = 0; i < samples.size(); ++i) {
                const int hit = samples[i].hitSite;
                patches_[patch].direct += samples[i].direct / float{coarseSamples};
                coarse_[coarseSamples * patch + i] = {
                    hit < 0 ? -1 : static_cast<int>(patchOfSite_[static_cast<size_t>(hit)]),
                    luminance(samples[i].direct)};
            }
        };
        gatherer_.gather(requests, 0, keep, [&](double done) { progress_(coarseShare * done); });
    }

    [[nodiscard]] std::span<const CoarseSample> samplesOf(size_t patch) const {
        return std::span(coarse_).subspan(coarseSamples * patch, coarseSamples);
    }

    [[nodiscard]] std::vector<vec3> leavingPatches() const {
        std::vector<vec3> leaving(patches_.size());
        forEachSite(patches_.size(), [&](size_t i) { leaving[i] = patches_[i].surface.leaving(patches_[i].light); });
        return leaving;
    }

    /// The fine gather is the last pass.
    void bounce() {
        for (int pass = 1; pass < options_.passes; ++pass) {
            const std::vector<vec3> leaving = leavingPatches();
            forEachSite(patches_.size(), [&](size_t i) {
                vec3 sum(0);
                for (const CoarseSample& sample : samplesOf(i)) {
                    if (sample.patch >= 0) sum += leaving[static_cast<size_t>(sample.patch)];
                }
                patches_[i].light = patches_[i].direct + sum / float{coarseSamples};
            });
        }
    }

    [[nodiscard]] std::vector<vec4> spreadOverSites(const std::vector<vec4>& ofPatches, size_t levels) const {
        std::vector<vec4> values(patchOfSite_.size());
        forEachSite(values.size(), [&](size_t site) { values[site] = ofPatches[patchOfSite_[site]]; });
        return filter_.blurred(std::move(values), levels);
    }

    /// The share of a patch's rays that get far. It is near zero in the cavities between a model's parts, where stray
    /// light varies wildly but is never seen.
    [[nodiscard]] float openness(size_t patch) const {
        const vec3 origin = patchPositions_[patch];
        const auto getsFar = [&](const CoarseSample& sample) {
            return sample.patch < 0 ||
                   distance(origin, patchPositions_[static_cast<size_t>(sample.patch)]) > options_.cavitySize;
        };
        return static_cast<float>(std::ranges::count_if(samplesOf(patch), getsFar)) / coarseSamples;
    }

    [[nodiscard]] std::vector<SiteStatistics> coarseStatistics() const {
        const std::vector<vec3> leaving = leavingPatches();
        std::vector<vec4> moments(patches_.size());
        forEachSite(patches_.size(), [&](size_t i) {
            vec2 sums(0);
            for (const CoarseSample& sample : samplesOf(i)) {
                const float value =
                    sample.direct + (sample.patch < 0 ? 0 : luminance(leaving[static_cast<size_t>(sample.patch)]));
                sums += vec2(value, value * value) / float{coarseSamples};
            }
            moments[i] = {sums.x, std::max(sums.y - sums.x * sums.x, 0.0F), openness(i), 0};
        });
        std::vector<SiteStatistics> statistics;
        statistics.reserve(patchOfSite_.size());
        for (const vec4& moment : spreadOverSites(moments, 3)) statistics.push_back({moment.x, moment.y, moment.z});
        return statistics;
    }

    /// The standard deviation of one sample of each site's light, relative to the mean, and less in a cavity. It is
    /// negative for a site that needs no light or has none, as inside a closed object.
    [[nodiscard]] std::vector<float> relativeDeviations(const std::vector<SiteStatistics>& statistics) const {
        // Noise does not show in a place that is far darker than most.
        std::vector<float> means;
        for (const SiteStatistics& site : statistics) {
            if (site.mean > 0) means.push_back(site.mean);
        }
        if (means.empty()) return {};
        const auto middle = means.begin() + std::ssize(means) / 2;
        std::ranges::nth_element(means, middle);
        const float dark = 0.02F * *middle;

        std::vector<float> deviations(statistics.size(), -1);
        for (size_t site = 0; site < statistics.size(); ++site) {
            if (statistics[site].mean > 0 && surfaces_[site].diffuse)
                deviations[site] = std::sqrt(statistics[site].variance) / (statistics[site].mean + dark) *
                                   std::min(2 * statistics[site].openness, 1.0F);
        }
        return deviations;
    }

    /// The samples of each half of the fine gather. A site's follow its deviation, so open ground takes few. Their sum
    /// is kept between two bounds, so that a small scene is not starved and a cluttered one ends in time.
    [[nodiscard]] std::vector<GatherRequest> planSamples(const std::vector<float>& deviations) const {
        const auto most = static_cast<unsigned>(options_.mostRays / 4);  // Each sample is two rays.
        std::vector<GatherRequest> requests;
        const auto plan = [&](float deviationForMost) {
            requests.clear();
            double sum = 0;
            for (unsigned site = 0; site < deviations.size(); ++site) {
                if (deviations[site] < 0) continue;
                unsigned count = most;
                float bound = deviationForMost;
                while (bound > deviations[site] && count >= 2 * fewestSamples) {
                    count /= 2;
                    bound /= 2;
                }
                requests.push_back({site, count});
                sum += count;
            }
            return sum / most;
        };
        constexpr double fewestFullSites = 6'000;
        const double mostFullSites = std::max<double>(60'000, 0.05 * static_cast<double>(deviations.size()));
        float deviationForMost = 1;
        while (plan(deviationForMost) < fewestFullSites && deviationForMost > 0.05F) deviationForMost /= 1.4F;
        while (plan(deviationForMost) > mostFullSites && deviationForMost < 8) deviationForMost *= 1.2F;
        return requests;
    }

    [[nodiscard]] SiteLight gatherFinely(const std::vector<GatherRequest>& requests) {
        const size_t siteCount = graph_.sites.size();
        std::vector<vec4> coarseLight(patches_.size());
        forEachSite(patches_.size(), [&](size_t i) { coarseLight[i] = {patches_[i].light, 0}; });
        std::vector<vec4> leaving = spreadOverSites(coarseLight, 2);
        forEachSite(siteCount, [&](size_t site) { leaving[site] = {surfaces_[site].leaving(leaving[site]), 0}; });

        std::vector<vec4> direct(siteCount, vec4(0));
        std::vector<vec4> bounced = direct;
        std::vector<vec4> moments = direct;
        for (const unsigned half : {0U, 1U}) {
            const auto add = [&](unsigned site, std::span<const GatherSample> samples) {
                vec3 directSum(0);
                vec3 bouncedSum(0);
                vec3 moment(0);
                for (const GatherSample& sample : samples) {
                    const int hit = sample.hitSite;
                    const vec3 found = hit < 0 ? vec3(0) : vec3(leaving[static_cast<size_t>(hit)]);
                    directSum += sample.direct;
                    bouncedSum += found;
                    moment += sample.aimedMoment + luminance(sample.direct + found) * sample.slope;
                }
                const float share = 0.5F / static_cast<float>(samples.size());
                const float sign = half == 0 ? 1 : -1;
                direct[site] += share * vec4(directSum, sign * luminance(directSum));
                bounced[site] += share * vec4(bouncedSum, sign * luminance(bouncedSum));
                moments[site] += share * vec4(moment, luminance(directSum + bouncedSum));
            };
            gatherer_.gather(requests, 1 + half, add,
                             [&](double done) { progress_(coarseShare + (1 - coarseShare) * (half + done) / 2); });
        }

        SiteLight light{filter_.denoised(std::move(direct)), std::vector<vec3>(siteCount, vec3(0))};
        const std::vector<vec3> smoothBounced = filter_.denoised(std::move(bounced));
        moments = filter_.blurred(std::move(moments), 2);
        forEachSite(siteCount, [&](size_t site) {
            light.radiance[site] += smoothBounced[site];
            if (moments[site].w <= 0) return;
            const vec3 normal = graph_.sites[site].normal;
            const vec3 gradient = vec3(moments[site]) / moments[site].w;
            light.gradient[site] = gradient - normal * dot(normal, gradient);
        });
        return light;
    }

    /// A site inside a solid is black, and shows wherever a cut misses the solid's outline, as at its corners. It
    /// takes the light of the darkest of its neighbours outside.
    void lightBuriedSites(const std::vector<SiteStatistics>& statistics, SiteLight& light) const {
        constexpr float leastOpenness = 0.2F;
        std::vector<vec3> outside(statistics.size(), vec3(infinity));
        const auto offer = [&](unsigned from, unsigned to) {
            if (statistics[to].openness < leastOpenness && statistics[from].openness >= leastOpenness)
                outside[to] = glm::min(outside[to], light.radiance[from]);
        };
        for (const auto& [a, b] : graph_.parted) {
            offer(a, b);
            offer(b, a);
        }
        for (size_t site = 0; site < outside.size(); ++site) {
            if (outside[site].x == infinity) continue;
            light.radiance[site] = outside[site];
            light.gradient[site] = vec3(0);
        }
    }

    const SiteGraph& graph_;
    Gatherer& gatherer_;
    SolverOptions options_;
    const std::function<void(double)>& progress_;
    SiteFilter filter_;
    std::vector<SiteSurface> surfaces_;
    std::vector<unsigned> patchOfSite_;
    std::vector<Patch> patches_;
    std::vector<vec3> patchPositions_;
    std::vector<CoarseSample> coarse_;
};

}  // namespace

SiteLight solveLight(const SiteGraph& graph, Gatherer& gatherer, const SolverOptions& options,
                     const std::function<void(double)>& progress) {
    return LightSolver(graph, gatherer, options, progress).solve();
}

}  // namespace rl
