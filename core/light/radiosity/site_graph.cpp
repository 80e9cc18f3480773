#include "core/light/radiosity/site_graph.hpp"

#include <algorithm>

namespace rl {
namespace {

/// Where the segment between two sites meets a surface that stands on theirs.
struct Obstacle {
    vec3 position;
    vec3 normal;
};

class SiteLinker {
public:
    SiteLinker(const LightmapLayout& layout, const RayCaster& caster, SiteGraph& graph)
        : layout_(layout), caster_(caster), graph_(graph), crossings_(layout.sites.size(), vec4(SiteGraph::uncut)) {}

    /// Links a site to the next one along an axis of its chart, or notes where the way is blocked.
    void linkForward(size_t from, int axis) {
        const Site& site = layout_.sites[from];
        const LightmapLayout::PlacedChart& placed = layout_.charts[layout_.chartOfSite[from]];
        const Chart& chart = placed.chart;
        ivec2 step(0);
        step[axis] = 1;
        const ivec2 inChart = site.texel - placed.corner - ivec2(site.side < 0 ? layout_.backOffset : 0, 0);
        if (inChart[axis] + 1 == chart.size[axis] || !layout_.hasOwnSite(site.texel + step)) return;
        const auto to = static_cast<size_t>(layout_.siteAt(site.texel + step));
        const std::optional<Obstacle> obstacle = between(site, layout_.sites[to]);
        if (!obstacle) {
            link(from, 2 * static_cast<size_t>(axis) + 1, to);
            link(to, 2 * static_cast<size_t>(axis), from);
            return;
        }
        const auto inCell = [&](vec3 point) { return chart.toTexels(layout_.space.fromWorld(point)) - vec2(inChart); };
        const vec3 alongWall = normalizeOr(cross(obstacle->normal, site.faceNormal), vec3(0)) * layout_.texelSize;
        const vec2 point = inCell(obstacle->position);
        const vec2 run = inCell(obstacle->position + alongWall) - point;
        const float slope = std::abs(run[1 - axis]) > 1e-6F ? std::clamp(run[axis] / run[1 - axis], -8.0F, 8.0F) : 0;
        crossings_[from][2 * axis] = point[axis] - slope * point[1 - axis];
        crossings_[from][2 * axis + 1] = slope;
    }

    /// Joins the crossings of a cell's edges into lines. A wall that crosses one edge only is drawn on straight.
    void cutCells() const {
        for (size_t i = 0; i < layout_.sites.size(); ++i) {
            for (int axis = 0; axis < 2; ++axis) {
                const float at = crossings_[i][2 * axis];
                if (at == SiteGraph::uncut) continue;
                const float slope = crossings_[i][2 * axis + 1];
                const auto& [chart, corner, object] = layout_.charts[layout_.chartOfSite[i]];
                const ivec2 texel = layout_.sites[i].texel;
                const int row =
                    (texel - corner - ivec2(layout_.sites[i].side < 0 ? layout_.backOffset : 0, 0))[1 - axis];
                const auto beyond = static_cast<unsigned>(layout_.siteAt(texel + ivec2(1 - axis, axis)));
                graph_.parted.push_back({static_cast<unsigned>(i), beyond});
                vec4& after = graph_.cuts[layout_.indexOf(texel)];
                after[2 * axis] = at;
                after[2 * axis + 1] = at + slope;  // The site of the next row, which comes later, may know better.
                if (row == 0) continue;
                vec4& before = graph_.cuts[layout_.indexOf(texel - ivec2(axis, 1 - axis))];
                if (before[2 * axis] == SiteGraph::uncut) before[2 * axis] = at - slope;
                before[2 * axis + 1] = at;
            }
        }
    }

    /// Gives the sites at the borders of charts links to other charts, where the surface goes on smoothly.
    void stitchSeams() {
        std::vector<std::pair<uint64_t, unsigned>> border;
        for (unsigned i = 0; i < graph_.links.size(); ++i) {
            if (std::ranges::min(graph_.links[i].weight) == 0)
                border.emplace_back(cellKey(glm::ivec3(floor(inCells(i))), i), i);
        }
        std::ranges::sort(border);
        forEachSite(border.size(), [&](size_t entry) {
            const unsigned from = border[entry].second;
            std::array<std::pair<float, unsigned>, 2> nearest{{{layout_.texelSize, from}, {layout_.texelSize, from}}};
            const glm::ivec3 first(floor(inCells(from) - 0.5F));
            for (int column = 0; column < 4; ++column) {
                const uint64_t key = cellKey(first + glm::ivec3(column % 2, column / 2, 0), from);
                for (auto other = std::ranges::lower_bound(border, std::pair(key, 0U));
                     other != border.end() && other->first <= key + 1; ++other) {
                    const std::pair candidate(seamDistance(from, other->second), other->second);
                    if (candidate < nearest[1])
                        nearest = {std::min(candidate, nearest[0]), std::max(candidate, nearest[0])};
                }
            }
            for (const auto& [gap, to] : nearest) {
                const std::array<float, 4>& weights = graph_.links[from].weight;
                const auto slot = static_cast<size_t>(std::ranges::find(weights, 0.0F) - weights.begin());
                if (to != from && slot < 4 && !between(layout_.sites[from], layout_.sites[to])) link(from, slot, to);
            }
        });
    }

private:
    [[nodiscard]] vec3 inCells(size_t site) const {
        return layout_.space.fromWorld(layout_.sites[site].position) / (2 * layout_.texelSize);
    }

    /// Each side of each object has its own keys, since no seam joins two of those. Cells along Z are consecutive.
    [[nodiscard]] uint64_t cellKey(glm::ivec3 cell, size_t site) const {
        const glm::u64vec3 code(cell + (1 << 20));
        const uint64_t surface =
            2 * layout_.charts[layout_.chartOfSite[site]].object + (layout_.sites[site].side < 0 ? 1 : 0);
        return (code.x << 42U | code.y << 21U | code.z) + surface * 0x9e3779b97f4a7c15U;
    }

    [[nodiscard]] bool inOneObject(size_t a, size_t b) const {
        return layout_.charts[layout_.chartOfSite[a]].object == layout_.charts[layout_.chartOfSite[b]].object;
    }

    /// Infinite unless the sites lie in different charts of what looks like one surface.
    [[nodiscard]] float seamDistance(size_t from, size_t to) const {
        const Site& a = layout_.sites[from];
        const Site& b = layout_.sites[to];
        if (dot(a.normal, b.normal) < 0.85F || a.side != b.side || !inOneObject(from, to) ||
            layout_.chartOfSite[from] == layout_.chartOfSite[to])
            return infinity;
        const vec3 offset = b.position - a.position;
        return length(offset) + 2 * std::abs(dot(offset, a.normal + b.normal));
    }

    [[nodiscard]] std::optional<Obstacle> between(const Site& a, const Site& b) const {
        const float step = 0.01F * layout_.texelSize + 1e-6F * maxComponent(abs(a.position));
        vec3 from = a.position;
        const vec3 to = b.position;
        const vec3 direction = normalizeOr(to - from, a.faceNormal);
        const vec3 up = normalizeOr(a.faceNormal + b.faceNormal, a.faceNormal);
        // On a curved surface the segment dips under the surface itself, which is no obstacle.
        const float ownSurface = std::min(0.9F, dot(a.faceNormal, b.faceNormal) - 0.1F);
        for (int skipped = 0; skipped < 3; ++skipped) {
            const auto hit = caster_.cast(from, direction, std::max(dot(to - from, direction), 0.0F));
            if (!hit) break;
            from += hit->distance * direction;
            if (std::abs(dot(hit->normal, up)) < ownSurface) return Obstacle{from, hit->normal};
            from += step * direction;
        }
        return std::nullopt;
    }

    void link(size_t from, size_t slot, size_t to) {
        const float alike = std::max(dot(layout_.sites[from].normal, layout_.sites[to].normal), 0.1F);
        graph_.links[from].to[slot] = static_cast<unsigned>(to);
        graph_.links[from].weight[slot] = alike * alike * alike * alike;
    }

    const LightmapLayout& layout_;
    const RayCaster& caster_;
    SiteGraph& graph_;
    std::vector<vec4> crossings_;  ///< For each axis, where the way to the next site is blocked, and the wall's slope.
};

}  // namespace

SiteGraph::SiteGraph(const LightmapLayout& layout, const RayCaster& caster)
    : sites(layout.sites), links(sites.size()), leaders(sites.size()), cuts(layout.siteOfTexel.size(), vec4(uncut)) {
    for (unsigned i = 0; i < sites.size(); ++i) links[i].to.fill(i);
    SiteLinker linker(layout, caster, *this);
    forEachSite(sites.size(), [&](size_t i) {
        linker.linkForward(i, 0);
        linker.linkForward(i, 1);
    });
    linker.cutCells();

    constexpr float alike = 0.8F;
    for (unsigned i = 0; i < sites.size(); ++i) {
        const auto& [to, weight] = links[i];
        leaders[i] = sites[i].texel.x % 2 == 1 && weight[0] > alike   ? leaders[to[0]]
                     : sites[i].texel.y % 2 == 1 && weight[2] > alike ? leaders[to[2]]
                                                                      : i;
        if (std::ranges::min(weight) > alike) sites[i].reach = 0.5F * layout.texelSize;
    }
    linker.stitchSeams();
}

}  // namespace rl
