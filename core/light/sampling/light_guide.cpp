#include "core/light/sampling/light_guide.hpp"

#include <algorithm>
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
constexpr int raysPerSkyBin = 4;

struct GuidePoint {
    vec3 position;
    vec3 normal;
};

/// Gives the same numbers with any standard library.
class GuideRandom {
public:
    explicit GuideRandom(size_t seed) : engine_(static_cast<unsigned>(seed) * 2654435761U) {}
    float number() { return static_cast<float>(engine_() >> 7U) / 16777216.0F; }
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
            for (; owed >= 1; --owed) {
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

/// The irradiance that each of some choices gives to a patch.
template <size_t count>
struct GuideTally {
    std::array<float, count> seen{};
    std::array<float, count> unshadowed{};

    /// A few rays miss some of the light, so a part of the samples goes where there might be any.
    [[nodiscard]] std::array<float, count> chances(std::array<float, count> anywhere) const {
        GuideTally shares = *this;
        scaleToTotal(shares.seen, 0.92F);
        scaleToTotal(shares.unshadowed, 0.06F);
        scaleToTotal(anywhere, 0.02F);
        for (size_t i = 0; i < count; ++i) anywhere[i] += shares.seen[i] + shares.unshadowed[i];
        scaleToTotal(anywhere, 1);
        return anywhere;
    }
};

/// Learns the row of one patch.
class PatchSurvey {
public:
    PatchSurvey(const EmbreeScene& embree, const Emitters& emitters, const SkyTable& sky,
                std::span<const GuidePoint> points, size_t seed)
        : embree_(embree), emitters_(emitters), sky_(sky), points_(points), random_(seed) {}

    std::vector<vec4> row() {
        std::array<float, LightGuide::lightCount> lightsThatShine{};
        std::array<float, SkyTable::binCount> binPowers{};
        for (size_t group = 0; group < emitters_.groups.size(); ++group) {
            lightsThatShine[group] = 1;
            if (!points_.empty()) surveyGroup(group);
        }
        for (size_t bin = 0; bin < SkyTable::binCount && sky_.power > 0; ++bin) {
            lightsThatShine.back() = static_cast<float>(std::max<size_t>(emitters_.groups.size(), 1));
            binPowers[bin] = sky_.bins[bin].power;
            if (!points_.empty() && binPowers[bin] > 0) surveyBin(bin);
            lights_.seen.back() += bins_.seen[bin];
            lights_.unshadowed.back() += bins_.unshadowed[bin];
        }
        std::vector<vec4> texels = quadtreeOf(lights_.chances(lightsThatShine));
        std::ranges::copy(quadtreeOf(bins_.chances(binPowers)), std::back_inserter(texels));
        return texels;
    }

private:
    const GuidePoint& anyPoint() {
        return points_[std::min(static_cast<size_t>(random_.number() * static_cast<float>(points_.size())),
                                points_.size() - 1)];
    }

    void cast(auto& tally, size_t choice, const GuidePoint& from, vec4 direction, float light) {
        light *= dot(from.normal, vec3(direction));
        if (!(light > 0 && std::isfinite(light))) return;
        tally.unshadowed[choice] += light;
        crossings_.clear();
        if (!embree_.blocked({from.position, 0}, direction, Blockers::visibleSides, false, crossings_))
            tally.seen[choice] += light;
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
            if (falloff > 0) {
                cast(lights_, index, from, {normalize(offset), 0.999F * length(offset)},
                     group.power * falloff / raysPerEmitterGroup);
            }
        }
    }

    void surveyBin(size_t index) {
        const SkyTable::Bin& bin = sky_.bins[index];
        const int rays = raysPerSkyBin + static_cast<int>(64 * bin.power / sky_.power);
        for (int ray = 0; ray < rays; ++ray) {
            const vec2 place = random_.number() < bin.peakShare ? bin.peak : random_.pair();
            cast(bins_, index, anyPoint(), {SkyTable::direction(index, place), infinity},
                 bin.power / static_cast<float>(rays));
        }
    }

    const EmbreeScene& embree_;
    const Emitters& emitters_;
    const SkyTable& sky_;
    std::span<const GuidePoint> points_;
    GuideRandom random_;
    GuideTally<LightGuide::lightCount> lights_;
    GuideTally<SkyTable::binCount> bins_;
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

    std::vector<std::vector<GuidePoint>> pointsOfRows(1);
    if (sky.power > 0 || emitters.groups.size() > 1) {
        std::vector<std::vector<GuidePoint>> patches = pointsOfPatches(*this, scene);
        for (size_t patch = 0; patch < patches.size(); ++patch) {
            if (patches[patch].empty()) continue;
            patchRows[patch].x = static_cast<unsigned>(pointsOfRows.size());
            pointsOfRows.push_back(std::move(patches[patch]));
        }
    }
    std::vector<std::vector<vec4>> learnt(pointsOfRows.size());
    parallelFor(learnt.size(),
                [&](size_t row) { learnt[row] = PatchSurvey(embree, emitters, sky, pointsOfRows[row], row).row(); });
    for (const std::vector<vec4>& row : learnt) rows.insert(rows.end(), row.begin(), row.end());
}

}  // namespace rl
