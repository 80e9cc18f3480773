#include "core/reflections/probe/placement.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/reflections/probe/surveyor.hpp"
#include "core/scene/focus.hpp"

namespace rl {
namespace {

constexpr size_t mostProbes = 64;
constexpr int automaticProbes = 6;
constexpr size_t candidateCount = 192;

/// Greedy set cover: each probe goes where it sees the most that the ones before it do not.
class Coverage {
public:
    Coverage(const Surveyor& surveyor, const Settings& settings)
        : surveyor_(surveyor),
          traced_(settings.is("probe.parallax", "depth")),
          emptied_(settings.is("probe.contents", "walls")),
          count_(settings.integer("probe.count")),
          targets_(surveyor.targets()),
          covered_(targets_.size()) {}

    std::vector<Probe> place() {
        std::vector<Place> places(candidateCount);
        parallelFor(candidateCount, [&](size_t i) { places[i] = survey(surveyor_.candidate(i)); });
        // Box projection gains nothing from a second probe in a room; tracing does, behind the furniture.
        const bool onePerRoom = count_ == 0 && !traced_;
        const float leastGain = (onePerRoom ? 0.04F : 0.001F) * static_cast<float>(targets_.size());

        std::vector<Probe> probes;
        while (std::ssize(probes) < (count_ > 0 ? count_ : automaticProbes) && !places.empty()) {
            const Place best = *std::ranges::max_element(places, {}, [&](const Place& place) { return merit(place); });
            if (!probes.empty() && gain(best) <= leastGain) break;
            const Box room = surveyor_.roomAround(best.position);
            const bool firstInRoom =
                std::ranges::none_of(probes, [&](const Probe& probe) { return probe.box.contains(best.position); });
            probes.push_back({!traced_ && firstInRoom ? centred(best, room) : best.position, room});
            for (size_t i = 0; i < best.sights.size(); ++i) covered_[i] = std::max(covered_[i], best.sights[i]);
            if (onePerRoom) std::erase_if(places, [&](const Place& place) { return room.contains(place.position); });
        }
        return probes;
    }

private:
    struct Place {
        vec3 position{0};
        float openness = 0;
        std::vector<float> sights;  ///< Of each target.
    };

    [[nodiscard]] Place survey(vec3 position) const {
        Place place{position, surveyor_.openness(position)};
        if (place.openness == 0) return place;
        for (const SurfacePoint& target : targets_) place.sights.push_back(surveyor_.sight(position, target));
        return place;
    }

    [[nodiscard]] float gain(const Place& place) const {
        const auto improvement = [](float sight, float before) { return std::max(sight - before, 0.0F); };
        return std::inner_product(place.sights.begin(), place.sights.end(), covered_.begin(), 0.0F, std::plus{},
                                  improvement);
    }

    [[nodiscard]] float merit(const Place& place) const {
        return (gain(place) + 1e-3F) * std::pow(place.openness, traced_ ? 0.2F : 0.5F);
    }

    /// The middle of a room sees its walls most evenly, so the probe goes as near it as the furniture allows.
    [[nodiscard]] vec3 centred(const Place& place, const Box& room) const {
        const vec3 middle = surveyor_.middleOf(room);
        if (emptied_) return middle;
        for (const float share : {1.0F, 0.75F, 0.5F, 0.25F}) {
            const vec3 position = mix(place.position, middle, share);
            if (merit(survey(position)) > 0.8F * merit(place)) return position;
        }
        return place.position;
    }

    const Surveyor& surveyor_;
    bool traced_;
    bool emptied_;
    int count_;
    std::vector<SurfacePoint> targets_;
    std::vector<float> covered_;
};

}  // namespace

std::vector<Probe> chooseProbes(const Scene& scene, const Settings& settings) {
    if (scene.probes.size() > mostProbes)
        throw InputError("the scene has {} probes; the most is {}", scene.probes.size(), mostProbes);
    const Scene still = withoutDynamicObjects(scene);
    const Surveyor surveyor(still, focusBounds(scene));
    if (scene.probes.empty()) return Coverage(surveyor, settings).place();
    std::vector<Probe> probes = scene.probes;
    for (Probe& probe : probes) {
        if (probe.box.empty()) probe.box = surveyor.roomAround(probe.position);
    }
    return probes;
}

}  // namespace rl
