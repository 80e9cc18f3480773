#include "core/light/sampling/light_guide.hpp"

#include <algorithm>
#include <bitset>
#include <random>

#include "core/base/parallel.hpp"
#include "core/light/sampling/quadtree.hpp"
#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

constexpr float guideCells = 700;
constexpr float mostCellsAcross = 20;
constexpr float pointsPerCellFace = 48;
constexpr int raysPerEmitterGroup = 24;
constexpr int raysPerSkyBin = 2;
constexpr int raysPerOpening = 24;

struct GuidePoint {
    vec3 position;
    vec3 normal;
};

/// Gives the same numbers with any standard library.
class GuideRandom {
public:
    explicit GuideRandom(size_t seed) : engine_(static_cast<unsigned>(seed) * 2654435761U) {}
    float number() { return static_cast<float>(engine_() >> 7U) / 16777216.0F; }
    size_t below(size_t count) { return engine_() % count; }
    vec2 pair() { return vec2{number(), number()}; }
    vec3 pointOn(const std::array<vec3, 3>& corners) {
        const vec2 random = pair();
        return mix(corners[0], mix(corners[1], corners[2], random.x), std::sqrt(random.y));
    }

private:
    std::minstd_rand engine_;
};

/// As guideRowAt in sampling/lights.glsl.
std::optional<size_t> patchOf(const LightGuide& guide, const GuidePoint& point) {
    const vec3 place = floor((point.position - guide.gridOrigin) * guide.cellsPerUnit);
    if (!Box{vec3(0), vec3(guide.cellCounts - 1)}.contains(place)) return std::nullopt;
    const glm::ivec3 cell(place);
    const vec3 size = abs(point.normal);
    const int axis = size.x == maxComponent(size) ? 0 : size.y >= size.z ? 1 : 2;
    return 6 * (cell.x + guide.cellCounts.x * (cell.y + guide.cellCounts.y * cell.z)) + 2 * axis +
           (point.normal[axis] < 0 ? 1 : 0);
}

/// Points spread evenly over the lit static surfaces, by patch.
std::vector<std::vector<GuidePoint>> pointsOfPatches(const LightGuide& guide, const Scene& scene) {
    constexpr float mostPerTriangle = 50'000;  // A ground may reach far beyond the grid.
    std::vector<std::vector<GuidePoint>> patches(guide.patchRows.size());
    GuideRandom random(1);
    float owed = 0;
    for (const Object& object : scene.objects) {
        const Material& material = scene.materials[object.material];
        if (object.dynamic || material.unlit) continue;
        const WorldMesh mesh(object);
        for (const uvec3 triangle : mesh.triangles) {
            const vec3 area = areaVector(mesh.corners(triangle)) * guide.cellsPerUnit * guide.cellsPerUnit;
            owed += std::min(pointsPerCellFace * length(area), mostPerTriangle);
            while (owed >= 1) {
                --owed;
                const vec3 position = random.pointOn(mesh.corners(triangle));
                for (const float side : {1.0F, -1.0F}) {
                    const vec3 normal = side * normalizeOr(area, vec3(0, 1, 0));
                    const GuidePoint point{position + normal * (1e-3F / guide.cellsPerUnit), normal};
                    if (const auto patch = patchOf(guide, point); patch && (side > 0 || material.doubleSided))
                        patches[*patch].push_back(point);
                }
            }
        }
    }
    return patches;
}

/// What some rays have found of one light, or of one bin of the sky. Each gives an estimate of its irradiance.
struct RayTally {
    int rays = 0;
    int arrived = 0;
    int blocked = 0;
    double sumOfSquares = 0;   ///< Of the rays that arrived.
    double unshadowedSum = 0;  ///< Of all.

    /// Samples give the least variance in proportion to this, and not to the mean.
    [[nodiscard]] float rootMeanSquare() const {
        return static_cast<float>(std::sqrt(sumOfSquares / std::max(rays, 1)));
    }
    [[nodiscard]] float unshadowed() const { return static_cast<float>(unshadowedSum / std::max(rays, 1)); }
};

/// The weights of some choices for one patch.
template <size_t count>
struct GuideWeights {
    std::array<float, count> seen{};
    std::array<float, count> unshadowed{};
    std::array<float, count> anywhere{};

    /// A few rays miss some of the light, so a part of the samples goes where there might be any.
    [[nodiscard]] std::vector<vec4> quadtree() const {
        GuideWeights shares = *this;
        scaleToTotal(shares.seen, 0.95F);
        scaleToTotal(shares.unshadowed, 0.04F);
        scaleToTotal(shares.anywhere, 0.01F);
        for (size_t i = 0; i < count; ++i) shares.seen[i] += shares.unshadowed[i] + shares.anywhere[i];
        scaleToTotal(shares.seen, 1);
        return quadtreeOf(shares.seen);
    }
};

using SkyBins = std::bitset<SkyTable::binCount>;

/// Learns the row of one patch.
class PatchSurvey {
public:
    PatchSurvey(const EmbreeScene& embree, const Emitters& emitters, const SkyTable& sky,
                std::vector<GuidePoint> points, size_t patch)
        : embree_(embree), emitters_(emitters), sky_(sky), points_(std::move(points)), random_(patch + 1) {}

    /// Casts a few rays at everything, and returns the bins in which it saw the sky.
    SkyBins glance() {
        for (size_t group = 0; group < emitters_.groups.size(); ++group) surveyGroup(group);
        SkyBins seen;
        for (size_t bin = 0; bin < SkyTable::binCount && sky_.power > 0; ++bin) {
            surveyBin(bin, raysPerSkyBin + static_cast<int>(64 * sky_.bins[bin].power / sky_.power));
            seen[bin] = bins_[bin].arrived > 0;
        }
        return seen;
    }

    /// Casts many rays into the given bins, and follows any opening that it finds there to its edges.
    void outlineOpenings(SkyBins suspected) {
        std::vector<size_t> waiting;
        for (size_t bin = 0; bin < SkyTable::binCount; ++bin) {
            if (suspected[bin]) waiting.push_back(bin);
        }
        while (!waiting.empty()) {
            const size_t bin = waiting.back();
            waiting.pop_back();
            if (bins_[bin].blocked > 0 || bins_[bin].arrived < 2) surveyBin(bin, raysPerOpening);
            for (const size_t neighbour : SkyTable::neighbours(bin)) {
                if (bins_[bin].arrived == 0 || suspected[neighbour]) continue;
                suspected.set(neighbour);
                waiting.push_back(neighbour);
            }
        }
    }

    [[nodiscard]] std::vector<vec4> row() const {
        GuideWeights<LightGuide::lightCount> lights;
        GuideWeights<SkyTable::binCount> bins;
        for (size_t group = 0; group < emitters_.groups.size(); ++group) {
            lights.seen[group] = groups_[group].rootMeanSquare();
            lights.unshadowed[group] = groups_[group].unshadowed();
            lights.anywhere[group] = 1;
        }
        for (size_t bin = 0; bin < SkyTable::binCount && sky_.power > 0; ++bin) {
            lights.seen.back() += bins.seen[bin] = bins_[bin].rootMeanSquare();
            lights.unshadowed.back() += bins.unshadowed[bin] = bins_[bin].unshadowed();
            lights.anywhere.back() = static_cast<float>(std::max<size_t>(emitters_.groups.size(), 1));
            bins.anywhere[bin] = sky_.bins[bin].power;
        }
        std::vector<vec4> texels = lights.quadtree();
        std::ranges::copy(bins.quadtree(), std::back_inserter(texels));
        return texels;
    }

private:
    const GuidePoint& anyPoint() { return points_[random_.below(points_.size())]; }

    void cast(RayTally& tally, const GuidePoint& from, vec4 direction, float headOnIrradiance) {
        ++tally.rays;
        const float cosine = dot(from.normal, vec3(direction));
        const double irradiance = headOnIrradiance * cosine;
        if (!(cosine > 0 && irradiance > 0 && std::isfinite(irradiance))) return;
        crossings_.clear();
        const bool blocked = embree_.blocked({from.position, 0}, direction, Blockers::visibleSides, false, crossings_);
        ++(blocked ? tally.blocked : tally.arrived);
        tally.unshadowedSum += irradiance;
        if (!blocked) tally.sumOfSquares += irradiance * irradiance;
    }

    void surveyGroup(size_t index) {
        const Emitters::Group& group = emitters_.groups[index];
        for (int ray = 0; ray < raysPerEmitterGroup; ++ray) {
            const GuidePoint& from = anyPoint();
            const Emitters::Triangle& triangle = emitters_.pick(group, random_.number());
            const vec3 offset = random_.pointOn(triangle.corners) - from.position;
            const vec3 area = areaVector(triangle.corners);
            const float facing = -dot(normalize(area), normalize(offset));
            // The area keeps one very near point from outweighing all the others.
            const float falloff =
                (triangle.doubleSided ? std::abs(facing) : facing) / (dot(offset, offset) + 0.25F * length(area));
            cast(groups_[index], from, {normalize(offset), 0.999F * length(offset)}, group.power * falloff);
        }
    }

    void surveyBin(size_t index, int rays) {
        const SkyTable::Bin& bin = sky_.bins[index];
        for (int ray = 0; ray < rays; ++ray) {
            const vec2 place = random_.number() < bin.peakShare ? bin.peak : random_.pair();
            cast(bins_[index], anyPoint(), {SkyTable::direction(index, place), infinity}, bin.power);
        }
    }

    const EmbreeScene& embree_;
    const Emitters& emitters_;
    const SkyTable& sky_;
    std::vector<GuidePoint> points_;
    GuideRandom random_;
    std::array<RayTally, Emitters::mostGroups> groups_;
    std::array<RayTally, SkyTable::binCount> bins_;
    std::vector<vec4> crossings_;
};

}  // namespace

LightGuide::LightGuide(const Scene& scene, const Box& space, const EmbreeScene& embree, const Emitters& emitters,
                       const SkyTable& sky) {
    const float longest = std::max(maxComponent(space.size()), 1e-12F);
    const vec3 shape = space.size() / longest;
    const float cellSize = longest * std::max(std::cbrt(shape.x * shape.y * shape.z / guideCells), 1 / mostCellsAcross);
    cellsPerUnit = 1 / cellSize;
    cellCounts = glm::ivec3(space.size() * cellsPerUnit + 1.1F);
    // The odd shift keeps the walls of a symmetric scene off the borders of the cells.
    gridOrigin = space.center() - (0.5F * vec3(cellCounts) + 0.0137F) * cellSize;
    patchRows.resize(6 * static_cast<size_t>(cellCounts.x * cellCounts.y * cellCounts.z));

    std::vector<PatchSurvey> surveys{PatchSurvey(embree, emitters, sky, {}, 0)};
    std::vector<size_t> patches;  // Those with a row, which is their place here plus one.
    if (sky.power > 0 || emitters.groups.size() > 1) {
        std::vector<std::vector<GuidePoint>> points = pointsOfPatches(*this, scene);
        for (size_t patch = 0; patch < points.size(); ++patch) {
            if (points[patch].empty()) continue;
            patchRows[patch].x = static_cast<unsigned>(surveys.size());
            patches.push_back(patch);
            surveys.emplace_back(embree, emitters, sky, std::move(points[patch]), patch);
        }
    }
    std::vector<SkyBins> seen(patchRows.size());
    parallelFor(patches.size(), [&](size_t i) { seen[patches[i]] = surveys[i + 1].glance(); });
    // A small window may escape the glance of one patch, but seldom those of all its neighbours.
    parallelFor(patches.size(), [&](size_t i) {
        SkyBins suspected = seen[patches[i]];
        for (const int cells : {1, cellCounts.x, cellCounts.x * cellCounts.y}) {
            const size_t step = 6 * static_cast<size_t>(cells);
            if (patches[i] >= step) suspected |= seen[patches[i] - step];
            if (patches[i] + step < seen.size()) suspected |= seen[patches[i] + step];
        }
        surveys[i + 1].outlineOpenings(suspected);
    });
    for (const PatchSurvey& survey : surveys) std::ranges::copy(survey.row(), std::back_inserter(rows));
}

}  // namespace rl
