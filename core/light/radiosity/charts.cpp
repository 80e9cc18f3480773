#include "core/light/radiosity/charts.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <span>

namespace rl {
namespace {

using glm::dvec2;
using glm::dvec3;

/// For each vertex, the triangles that have a corner at its position.
class TrianglesAtVertices {
public:
    explicit TrianglesAtVertices(const WorldMesh& mesh) : welded_(mesh.positions.size()), starts_(welded_.size() + 2) {
        std::vector<unsigned> order(welded_.size());
        std::iota(order.begin(), order.end(), 0U);
        const auto key = [&](unsigned i) {
            return std::tie(mesh.positions[i].x, mesh.positions[i].y, mesh.positions[i].z);
        };
        std::ranges::sort(order, {}, key);
        for (size_t i = 0; i < order.size(); ++i)
            welded_[order[i]] = i > 0 && key(order[i]) == key(order[i - 1]) ? welded_[order[i - 1]] : order[i];

        for (const uvec3 triangle : mesh.triangles) {
            for (int corner = 0; corner < 3; ++corner) ++starts_[welded_[triangle[corner]] + 2];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        triangles_.resize(starts_.back());
        for (unsigned i = 0; i < mesh.triangles.size(); ++i) {
            for (int corner = 0; corner < 3; ++corner)
                triangles_[starts_[welded_[mesh.triangles[i][corner]] + 1]++] = i;
        }
    }

    /// The one vertex that stands for all at the same position.
    [[nodiscard]] unsigned welded(unsigned vertex) const { return welded_[vertex]; }
    [[nodiscard]] std::span<const unsigned> at(unsigned weldedVertex) const {
        return {triangles_.data() + starts_[weldedVertex], triangles_.data() + starts_[weldedVertex + 1]};
    }

private:
    std::vector<unsigned> welded_;
    std::vector<unsigned> starts_;
    std::vector<unsigned> triangles_;
};

int dominantAxis(vec3 direction) {
    const vec3 size = abs(direction);
    return size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
}

/// Grows patches from the largest triangles outward, as far as the surface faces their axis and has no crease.
std::vector<Chart> growPatches(const WorldMesh& mesh) {
    constexpr float leastFacing = 0.5F;
    constexpr float creaseCosine = 0.8F;
    const TrianglesAtVertices neighbours(mesh);
    std::vector<vec3> normals;
    std::vector<float> facingAreas;
    for (const uvec3 triangle : mesh.triangles) {
        const vec3 area = areaVector(mesh.corners(triangle));
        normals.push_back(normalizeOr(area, vec3(0)));
        facingAreas.push_back(maxComponent(abs(area)));
    }
    std::vector<unsigned> seeds(normals.size());
    std::iota(seeds.begin(), seeds.end(), 0U);
    std::ranges::stable_sort(seeds, std::greater{}, [&](unsigned i) { return facingAreas[i]; });

    std::vector<Chart> patches;
    std::vector<bool> taken(normals.size());
    std::vector<size_t> visitedBy(mesh.positions.size());
    for (const unsigned seed : seeds) {
        if (taken[seed]) continue;
        taken[seed] = true;
        Chart& patch = patches.emplace_back(Chart{.axis = dominantAxis(normals[seed]), .triangles = {seed}});
        const float side = glm::sign(normals[seed][patch.axis]);
        for (size_t next = 0; next < patch.triangles.size(); ++next) {
            const unsigned from = patch.triangles[next];
            for (int corner = 0; corner < 3; ++corner) {
                const unsigned vertex = neighbours.welded(mesh.triangles[from][corner]);
                if (std::exchange(visitedBy[vertex], patches.size()) == patches.size()) continue;
                for (const unsigned other : neighbours.at(vertex)) {
                    if (taken[other] || side * normals[other][patch.axis] < leastFacing ||
                        dot(normals[other], normals[from]) < creaseCosine)
                        continue;
                    taken[other] = true;
                    patch.triangles.push_back(other);
                }
            }
        }
    }
    return patches;
}

/// The weights of the corners at the point of a triangle that is nearest to `point`. Doubles keep a point near the
/// camera exact on a triangle that reaches the horizon.
dvec3 nearestInTriangle(const std::array<dvec2, 3>& corners, dvec2 point) {
    const auto area = [](dvec2 a, dvec2 b) { return a.x * b.y - a.y * b.x; };
    const dvec2 a = corners[0] - point;
    const dvec2 b = corners[1] - point;
    const dvec2 c = corners[2] - point;
    const dvec3 areas(area(b, c), area(c, a), area(a, b));
    const double whole = areas.x + areas.y + areas.z;
    if (whole != 0 && all(greaterThanEqual(areas * whole, dvec3(0)))) return areas / whole;

    dvec3 weights(1, 0, 0);
    double least = infinity;
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        const dvec2 start = corners[static_cast<size_t>(from)] - point;
        const dvec2 edge = corners[static_cast<size_t>(to)] - point - start;
        const double along = std::clamp(-dot(start, edge) / std::max(dot(edge, edge), 1e-300), 0.0, 1.0);
        const dvec2 nearest = start + along * edge;
        if (dot(nearest, nearest) >= least) continue;
        least = dot(nearest, nearest);
        weights = dvec3(0);
        weights[from] = 1 - along;
        weights[to] = along;
    }
    return weights;
}

class ChartMaker {
public:
    ChartMaker(const WorldMesh& mesh, const LightmapSpace& space, float texelSize)
        : mesh_(mesh), space_(space), texelSize_(texelSize) {}

    void add(Chart patch) {
        Box box;
        for (const unsigned triangle : patch.triangles) box.add(boundsOf(triangle));
        if (maxComponent(box.size()) < texelSize_) return addSpeck(std::move(patch), box);
        fitTexels(patch, box);
        if (findSamples(patch, box.center()) || patch.triangles.size() < 2) return charts_.push_back(std::move(patch));

        // The patch passes over itself, as a spiral ramp does, so its lower and upper halves part.
        std::ranges::stable_sort(patch.triangles, {}, [&](unsigned i) { return boundsOf(i).center()[patch.axis]; });
        const auto middle = patch.triangles.begin() + std::ssize(patch.triangles) / 2;
        add({.axis = patch.axis, .triangles = {patch.triangles.begin(), middle}});
        add({.axis = patch.axis, .triangles = {middle, patch.triangles.end()}});
    }

    std::vector<Chart> take() { return std::move(charts_); }

private:
    [[nodiscard]] std::array<vec3, 3> cornersOf(unsigned triangle) const {
        return mesh_.corners(mesh_.triangles[triangle]);
    }

    [[nodiscard]] Box boundsOf(unsigned triangle) const {
        Box box;
        for (const vec3 corner : cornersOf(triangle)) box.add(corner);
        return space_.fromWorld(box);
    }

    [[nodiscard]] Chart::Sample sampleAt(unsigned triangle, dvec3 weights) const {
        const auto [a, b, c] = cornersOf(triangle);
        return {static_cast<int>(triangle), vec2(weights.y, weights.z),
                vec3(weights.x * dvec3(a) + weights.y * dvec3(b) + weights.z * dvec3(c))};
    }

    [[nodiscard]] Chart::Sample sampleNear(const Chart& chart, unsigned triangle, vec2 worldPoint) const {
        const auto [a, b, c] = cornersOf(triangle);
        return sampleAt(triangle,
                        nearestInTriangle({chart.project(a), chart.project(b), chart.project(c)}, worldPoint));
    }

    /// Specks that face the same way in one cell share the texel of the first, which is the largest.
    void addSpeck(Chart patch, const Box& box) {
        const glm::ivec3 cell(floor(box.center() / texelSize_));
        const bool facesBack = areaVector(cornersOf(patch.triangles[0]))[patch.axis] < 0;
        const auto [entry, isNew] =
            specks_.try_emplace({cell.x, cell.y, cell.z, 2 * patch.axis + (facesBack ? 1 : 0)}, charts_.size());
        if (!isNew) {
            std::ranges::copy(patch.triangles, std::back_inserter(charts_[entry->second].triangles));
            return;
        }
        patch.samples = {sampleAt(patch.triangles[0], dvec3(1 / 3.0))};
        charts_.push_back(std::move(patch));
    }

    void fitTexels(Chart& chart, const Box& box) const {
        // The margins absorb rounding. They differ so that no texel's centre falls exactly in a wall that halves a
        // room.
        constexpr float lowMargin = 0.02F;
        constexpr float highMargin = 0.047F;
        const vec2 extent = chart.project(box.size());
        for (int i = 0; i < 2; ++i) {
            // Light changes fastest across narrow faces, such as a window's reveal, so those get finer texels.
            const float texels = extent[i] / texelSize_;
            constexpr float narrowTexels = 4;
            const float narrow = extent[1 - i] > 4 * texelSize_ ? std::min(2 * texels, narrowTexels) : 0;
            chart.size[i] = static_cast<int>(std::lround(std::max(texels, narrow))) + 1;
            if (chart.size[i] == 1) continue;
            chart.scale[i] = (static_cast<float>(chart.size[i] - 1) - lowMargin - highMargin) / extent[i];
            chart.offset[i] = lowMargin - chart.project(box.min)[i] * chart.scale[i];
        }
    }

    /// Where a point of the chart lies in the world, along the chart's two axes.
    [[nodiscard]] vec2 toWorld(const Chart& chart, vec2 texel, vec3 middle) const {
        vec3 point = middle;
        for (int i = 0; i < 2; ++i) {
            if (chart.size[i] > 1) point[chart.axes()[i]] = (texel[i] - chart.offset[i]) / chart.scale[i];
        }
        return chart.project(space_.toWorld(point));
    }

    /// Returns false if two layers of the patch cover one texel.
    bool findSamples(Chart& chart, vec3 middle) const {
        constexpr float covered = 1e-3F;
        chart.samples.assign(chart.indexOf(chart.size - 1) + 1, {});
        // A triangle reads the texels whose centres are within a diagonal of it.
        std::vector<float> distances(chart.samples.size(), 1.5F);
        bool flat = true;
        for (const unsigned triangle : chart.triangles) {
            const Box box = boundsOf(triangle);
            const ivec2 first = glm::max(ivec2(floor(chart.toTexels(box.min))), 0);
            const ivec2 last = glm::min(ivec2(ceil(chart.toTexels(box.max))), chart.size - 1);
            for (int y = first.y; y <= last.y; ++y) {
                for (int x = first.x; x <= last.x; ++x) {
                    const vec2 center = toWorld(chart, vec2(x, y), middle);
                    const Chart::Sample sample = sampleNear(chart, triangle, center);
                    const vec3 found = space_.fromWorld(sample.position);
                    // Across a chart that is one texel wide, the distance is from its middle line.
                    const vec2 sideways =
                        vec2(equal(chart.size, ivec2(1))) * chart.project(found - middle) / texelSize_;
                    const float away = length(chart.toTexels(found) - vec2(x, y) + sideways);
                    const size_t index = chart.indexOf({x, y});
                    if (away < covered && distances[index] < covered &&
                        distance(found, space_.fromWorld(chart.samples[index].position)) > texelSize_)
                        flat = false;
                    if (away >= distances[index]) continue;
                    distances[index] = away;
                    chart.samples[index] = sample;
                }
            }
        }
        for (size_t i = 0; i < distances.size(); ++i) {
            if (chart.samples[i].triangle >= 0 && distances[i] >= covered) moveOffTheEdge(chart, chart.samples[i]);
        }
        return flat;
    }

    /// A point on the edge of a floor lies in the wall too, and would see both sides of it.
    void moveOffTheEdge(const Chart& chart, Chart::Sample& sample) const {
        const auto triangle = static_cast<unsigned>(sample.triangle);
        const vec2 center = chart.project(sampleAt(triangle, dvec3(1 / 3.0)).position);
        const vec2 point = chart.project(sample.position);
        const vec2 step = glm::clamp(center - point, -0.2F * texelSize_, 0.2F * texelSize_);
        sample = sampleNear(chart, triangle, point + step);
        // The step may have left a thin triangle on its other side, so a last, short one is toward the middle.
        const float share = std::min(0.1F, 0.1F * texelSize_ / std::max(distance(center, point), 1e-30F));
        sample = sampleNear(chart, triangle, mix(chart.project(sample.position), center, share));
    }

    const WorldMesh& mesh_;
    const LightmapSpace& space_;
    float texelSize_;
    std::vector<Chart> charts_;
    std::map<std::array<int, 4>, size_t> specks_;
};

}  // namespace

std::vector<Chart> makeCharts(const WorldMesh& mesh, const LightmapSpace& space, float texelSize) {
    ChartMaker maker(mesh, space, texelSize);
    for (Chart& patch : growPatches(mesh)) maker.add(std::move(patch));
    return maker.take();
}

}  // namespace rl
