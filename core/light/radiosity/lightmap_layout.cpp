#include "core/light/radiosity/lightmap_layout.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/parallel.hpp"
#include "core/render/gpu_scene.hpp"
#include "core/render/shelf_packing.hpp"
#include "core/scene/focus.hpp"

namespace rl {
namespace {

/// The area in lightmap space of the surfaces that are lit, and of those among them that are not level ground.
vec2 litAreas(const Scene& scene, const LightmapSpace& space) {
    std::vector<glm::dvec2> areas(scene.objects.size(), glm::dvec2(0));
    parallelFor(areas.size(), [&](size_t i) {
        const Object& object = scene.objects[i];
        if (object.dynamic || scene.materials[object.material].unlit) return;
        WorldMesh mesh(object);
        for (vec3& position : mesh.positions) position = space.fromWorld(position);
        for (const uvec3 triangle : mesh.triangles) areas[i] += length(glm::dvec3(areaVector(mesh.corners(triangle))));
        if (isLevel(bounds(object))) areas[i].y = 0;
    });
    return std::accumulate(areas.begin(), areas.end(), glm::dvec2(0));
}

float chooseTexelSize(const Scene& scene, const LightmapSpace& space, int resolution) {
    if (resolution > 0) return focusBounds(scene).diagonal() / static_cast<float>(resolution);
    constexpr float texelBudget = 200'000;
    const vec2 areas = litAreas(scene, space);
    const float diagonal = space.core.diagonal();
    // A room fills its bounds with surfaces and is seen from close by, so it gets more texels than a lone object.
    const float finest = std::clamp(250 * std::sqrt(areas.y) / diagonal, 128.0F, 300.0F);
    return std::max(std::sqrt(areas.x / texelBudget), diagonal / finest);
}

/// The mesh with each vertex in one chart only. It appends each vertex's chart to `chartOfVertex`.
Mesh splitAtSeams(const Mesh& mesh, const std::vector<Chart>& charts, std::vector<unsigned>& chartOfVertex) {
    constexpr unsigned none = ~0U;
    Mesh split = mesh;
    chartOfVertex.assign(mesh.positions.size(), none);
    std::vector<unsigned> latestCopy(mesh.positions.size());
    std::iota(latestCopy.begin(), latestCopy.end(), 0U);
    const auto copyFor = [&](unsigned vertex, unsigned chart) {
        unsigned& copy = latestCopy[vertex];
        if (chartOfVertex[copy] == none) chartOfVertex[copy] = chart;
        if (chartOfVertex[copy] == chart) return copy;
        copy = static_cast<unsigned>(chartOfVertex.size());
        chartOfVertex.push_back(chart);
        const auto append = [&](auto&... arrays) {
            ((arrays.empty() ? void() : arrays.push_back(arrays[vertex])), ...);
        };
        append(split.positions, split.normals, split.tangents, split.uvs[0], split.uvs[1], split.colors);
        return copy;
    };
    for (unsigned chart = 0; chart < charts.size(); ++chart) {
        for (const unsigned triangle : charts[chart].triangles) {
            for (int corner = 0; corner < 3; ++corner)
                split.triangles[triangle][corner] = copyFor(mesh.triangles[triangle][corner], chart);
        }
    }
    std::ranges::replace(chartOfVertex, none, 0U);
    return split;
}

/// As Chart in surface/baked_light.glsl.
std::array<vec4, 2> encode(const LightmapLayout::PlacedChart& placed) {
    const Chart& chart = placed.chart;
    const vec2 scale = glm::max(chart.scale, 1e-30F);
    return {vec4(mix(scale, -scale, equal(chart.axes(), ivec2(2))), chart.offset + vec2(placed.corner)),
            vec4(placed.corner, placed.corner + chart.size - 1)};
}

void pack(LightmapLayout& layout, bool doubleSided) {
    std::vector<ivec2> sizes;
    double texels = 0;
    for (const LightmapLayout::PlacedChart& placed : layout.charts) {
        sizes.push_back(placed.chart.size);
        texels += static_cast<double>(placed.chart.samples.size());
    }
    Packing packing;
    auto width = static_cast<int>(std::sqrt(texels)) + 1;
    do {
        width += width / 8 + 1;
        packing = packShelves(sizes, width);
    } while (packing.pages > 1);
    for (size_t i = 0; i < sizes.size(); ++i) layout.charts[i].corner = packing.corners[i];
    layout.backOffset = doubleSided ? packing.extent.x : 0;
    layout.size = packing.extent + ivec2(layout.backOffset, 0);
    layout.siteOfTexel.assign(layout.indexOf(layout.size - 1) + 1, LightmapLayout::noSite);
}

/// Gives each empty texel of a chart a nearby site, since a pixel's centre can lie far beyond a triangle's edge.
void fillGaps(LightmapLayout& layout, ivec2 corner, ivec2 size) {
    std::vector<ivec2> filled;
    const auto spreadFrom = [&](ivec2 from) {
        for (const ivec2 step : {ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)}) {
            const ivec2 to = glm::clamp(from + step, corner, corner + size - 1);
            if (layout.siteAt(to) != LightmapLayout::noSite) continue;
            layout.siteOfTexel[layout.indexOf(to)] = layout.siteAt(from);
            filled.push_back(to);
        }
    };
    for (int i = 0; i < size.x * size.y; ++i) {
        const ivec2 texel = corner + ivec2(i % size.x, i / size.x);
        if (layout.hasOwnSite(texel)) spreadFrom(texel);
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows during the loop.
    for (size_t next = 0; next < filled.size(); ++next) spreadFrom(filled[next]);
}

/// The sites of one object, whose triangles are numbered from `firstTriangle`.
class SiteMaker {
public:
    SiteMaker(const Object& object, int firstTriangle, float lift)
        : mesh_(object), normals_(worldNormals(object)), firstTriangle_(firstTriangle), lift_(lift) {}

    /// Writes sites from `next` on, and advances it.
    void addSide(LightmapLayout& layout, unsigned chartIndex, bool front, size_t& next) const {
        const auto& [chart, corner, object] = layout.charts[chartIndex];
        for (int y = 0; y < chart.size.y; ++y) {
            for (int x = 0; x < chart.size.x; ++x) {
                const Chart::Sample& sample = chart.samples[chart.indexOf({x, y})];
                if (sample.triangle < 0) continue;
                Site site = siteAt(sample, front ? 1 : -1);
                site.texel = corner + ivec2(x + (front ? 0 : layout.backOffset), y);
                layout.siteOfTexel[layout.indexOf(site.texel)] = static_cast<int>(next);
                layout.sites[next] = site;
                layout.chartOfSite[next++] = chartIndex;
            }
        }
        fillGaps(layout, corner + ivec2(front ? 0 : layout.backOffset, 0), chart.size);
    }

private:
    [[nodiscard]] Site siteAt(const Chart::Sample& sample, float side) const {
        const uvec3 triangle = mesh_.triangles[static_cast<size_t>(sample.triangle)];
        const vec2 weights = sample.barycentric;
        const vec3 faceNormal = normalizeOr(areaVector(mesh_.corners(triangle)), {0, 1, 0});
        const vec3 normal = normalizeOr((1 - weights.x - weights.y) * normals_[triangle.x] +
                                            weights.x * normals_[triangle.y] + weights.y * normals_[triangle.z],
                                        faceNormal);
        const auto [a, b, c] = mesh_.corners(triangle);
        const float rounding = 1e-6F * dot(abs(faceNormal), abs(a) + abs(b) + abs(c));
        return {.position = sample.position + side * (lift_ + rounding) * faceNormal,
                .triangle = firstTriangle_ + sample.triangle,
                .normal = side * (dot(normal, faceNormal) > 0 ? normal : faceNormal),
                .side = side,
                .faceNormal = side * faceNormal,
                .barycentric = weights};
    }

    WorldMesh mesh_;
    std::vector<vec3> normals_;
    int firstTriangle_;
    float lift_;
};

void makeSites(LightmapLayout& layout, const Scene& scene) {
    /// The charts of one object.
    struct Run {
        const Object* object;
        bool doubleSided;
        unsigned firstChart;
        unsigned endChart;
        int firstTriangle;
        size_t firstSite;
    };
    std::vector<Run> runs;
    int triangleCount = 0;
    size_t siteCount = 0;
    for (unsigned chart = 0; chart < layout.charts.size(); ++chart) {
        const Object& object = scene.objects[layout.charts[chart].object];
        if (runs.empty() || runs.back().object != &object) {
            runs.push_back(
                {&object, scene.materials[object.material].doubleSided, chart, chart, triangleCount, siteCount});
            triangleCount += static_cast<int>(object.mesh->triangles.size());
        }
        ++runs.back().endChart;
        const auto covered = std::ranges::count_if(layout.charts[chart].chart.samples,
                                                   [](const Chart::Sample& sample) { return sample.triangle >= 0; });
        siteCount += (runs.back().doubleSided ? 2 : 1) * static_cast<size_t>(covered);
    }
    layout.sites.resize(siteCount);
    layout.chartOfSite.resize(siteCount);

    // Sites stand above posters and rugs that lie just over a surface, which would otherwise get dark rims.
    const float lift = std::min(0.08F * layout.texelSize, 5e-4F * layout.space.core.diagonal());
    parallelFor(runs.size(), [&](size_t i) {
        const Run& run = runs[i];
        const SiteMaker maker(*run.object, run.firstTriangle, lift);
        size_t next = run.firstSite;
        for (unsigned chart = run.firstChart; chart < run.endChart; ++chart) {
            maker.addSide(layout, chart, true, next);
            if (run.doubleSided) maker.addSide(layout, chart, false, next);
            layout.charts[chart].chart.samples = {};
            layout.charts[chart].chart.triangles = {};
        }
    });
}

}  // namespace

LightmapLayout::LightmapLayout(Scene& scene, int resolution) {
    const Scene placed = recentred(scene, GpuScene::originOf(scene));
    space = LightmapSpace::of(placed);
    texelSize = chooseTexelSize(placed, space, resolution);

    const size_t objectCount = scene.objects.size();
    std::vector<std::vector<Chart>> chartsOfObject(objectCount);
    std::vector<std::vector<unsigned>> chartOfVertex(objectCount);
    parallelFor(objectCount, [&](size_t i) {
        const Object& object = placed.objects[i];
        if (object.dynamic || object.mesh->triangles.empty()) return;
        chartsOfObject[i] = makeCharts(WorldMesh(object), space, texelSize);
        scene.objects[i].mesh = std::make_shared<Mesh>(splitAtSeams(*object.mesh, chartsOfObject[i], chartOfVertex[i]));
    });
    for (size_t i = 0; i < objectCount; ++i) {
        for (Chart& chart : chartsOfObject[i]) charts.push_back({.chart = std::move(chart), .object = i});
    }
    const auto isDoubleSided = [&](const Object& object) { return scene.materials[object.material].doubleSided; };
    pack(*this, std::ranges::any_of(scene.objects, isDoubleSided));

    for (size_t index = 0, firstChart = 0; index < objectCount; ++index) {
        if (chartsOfObject[index].empty())
            vertexCharts.resize(vertexCharts.size() + 2 * placed.objects[index].mesh.atRest()->positions.size(),
                                vec4(0));
        for (const unsigned chart : chartOfVertex[index]) vertexCharts.append_range(encode(charts[firstChart + chart]));
        firstChart += chartsOfObject[index].size();
    }
    makeSites(*this, placed);
}

}  // namespace rl
