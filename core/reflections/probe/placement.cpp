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
constexpr size_t mostRooms = 8;
constexpr size_t fewestTracedProbes = 4;

/// Greedy set cover: each probe goes where it sees the most that the ones before it do not.
class Coverage {
public:
    Coverage(const Surveyor& surveyor, const Settings& settings)
        : surveyor_(surveyor),
          traced_(settings.is("probe.parallax", "depth")),
          emptied_(settings.is("probe.contents", "walls")),
          count_(static_cast<size_t>(settings.integer("probe.count"))),
          targets_(surveyor.targets()),
          covered_(targets_.size()),
          places_(Surveyor::candidateCount) {
        parallelFor(places_.size(), [&](size_t i) { places_[i] = survey(surveyor_.candidate(i)); });
    }

    ProbeLayout place() {
        placeOneInEachRoom(count_ > 0 ? count_ : mostRooms);
        const size_t rooms = probes_.size();
        // Box projection gains little from a second probe in a room; tracing does, behind the furniture.
        if (count_ > 0) {
            placeInGaps(count_, 0.001F);
        } else if (traced_) {
            placeInGaps(std::max(fewestTracedProbes, rooms + 1), 0.015F);
        }
        return {probes_, traced_ ? rooms : probes_.size()};
    }

private:
    struct Place {
        vec3 position{0};
        Surveyor::Surroundings around;
        std::vector<float> sights;  ///< Of each target.
    };

    void placeOneInEachRoom(size_t most) {
        constexpr float leastGain = 0.04F;
        const auto meritOutsideRooms = [&](const Place& place) {
            const auto holdsPlace = [&](const Probe& probe) { return probe.boxContains(place.position); };
            return std::ranges::any_of(probes_, holdsPlace) ? 0 : merit(place, 0.5F);
        };
        while (probes_.size() < most) {
            const Place& best = *std::ranges::max_element(places_, {}, meritOutsideRooms);
            if (!probes_.empty() && (meritOutsideRooms(best) == 0 || gain(best) <= leastGain)) break;
            Probe probe = surveyor_.roomAround(best.position);
            probe.position = centred(best, probe);
            add(probe, emptied_ && !traced_ ? best : survey(probe.position));
        }
    }

    void placeInGaps(size_t most, float leastGain) {
        while (probes_.size() < most) {
            const Place& best =
                *std::ranges::max_element(places_, {}, [&](const Place& at) { return merit(at, 0.2F); });
            if (gain(best) <= leastGain) break;
            add(surveyor_.roomAround(best.position), best);
        }
    }

    void add(const Probe& probe, const Place& place) {
        probes_.push_back(probe);
        for (size_t i = 0; i < place.sights.size(); ++i) covered_[i] = std::max(covered_[i], place.sights[i]);
    }

    [[nodiscard]] Place survey(vec3 position) const {
        Place place{position, surveyor_.surroundings(position)};
        if (place.around.openness == 0) return place;
        for (const SurfacePoint& target : targets_) place.sights.push_back(surveyor_.sight(position, target));
        return place;
    }

    /// As a share of all the targets.
    [[nodiscard]] float gain(const Place& place) const {
        const auto improvement = [](float sight, float before) { return std::max(sight - before, 0.0F); };
        return std::inner_product(place.sights.begin(), place.sights.end(), covered_.begin(), 0.0F, std::plus{},
                                  improvement) /
               static_cast<float>(std::max<size_t>(targets_.size(), 1));
    }

    [[nodiscard]] float merit(const Place& place, float opennessPower) const {
        return (gain(place) + 1e-6F) * std::pow(place.around.openness, opennessPower) *
               (0.25F + place.around.enclosure);
    }

    /// The middle of a room sees its walls most evenly, so the probe goes as near it as the furniture allows.
    [[nodiscard]] vec3 centred(const Place& place, const Probe& room) const {
        vec3 middle = surveyor_.middleOf(room);
        if (!surveyor_.hasCeiling(room)) middle.y = std::min(middle.y, place.position.y);
        if (emptied_ && !traced_) return middle;
        for (const float share : {1.0F, 0.75F, 0.5F, 0.25F}) {
            const vec3 position = mix(place.position, middle, share);
            if (merit(survey(position), 0.5F) > (traced_ ? 0.95F : 0.8F) * merit(place, 0.5F)) return position;
        }
        return place.position;
    }

    const Surveyor& surveyor_;
    bool traced_;
    bool emptied_;
    size_t count_;
    std::vector<SurfacePoint> targets_;
    std::vector<float> covered_;
    std::vector<Place> places_;
    std::vector<Probe> probes_;
};

}  // namespace

ProbeLayout chooseProbes(const Scene& scene, const Settings& settings) {
    if (scene.probes.size() > mostProbes)
        throw InputError("the scene has {} probes; the most is {}", scene.probes.size(), mostProbes);
    const Scene still = withoutDynamicObjects(scene);
    const Surveyor surveyor(still, focusBounds(scene));
    if (scene.probes.empty()) return Coverage(surveyor, settings).place();
    std::vector<Probe> probes = scene.probes;
    for (Probe& probe : probes) {
        if (probe.box.empty()) probe = surveyor.roomAround(probe.position);
    }
    return {probes, probes.size()};
}

}  // namespace rl
