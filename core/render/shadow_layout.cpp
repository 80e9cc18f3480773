#include "core/render/shadow_layout.hpp"

#include <cmath>

#include "core/base/error.hpp"
#include "core/render/shelf_packing.hpp"

namespace rl {
namespace {

constexpr int smallestTile = 16;
constexpr int filterReach = 3;  // Texels.

mat4 lookingAlong(vec3 direction, vec3 eye) {
    const vec3 right = normalize(cross(direction, std::abs(direction.y) < 0.99F ? vec3(0, 1, 0) : vec3(0, 0, -1)));
    return {vec4(right, 0), vec4(cross(right, direction), 0), vec4(-direction, 0), vec4(eye, 1)};
}

View fittedToCasters(vec3 direction, const Box& casters) {
    View view{.toWorld = lookingAlong(direction, casters.center()), .orthographic = true};
    vec3 reach(1e-3F * casters.diagonal());
    for (const vec3 corner : casters.corners()) {
        reach = glm::max(reach, abs((corner - casters.center()) * mat3(view.toWorld)));
    }
    view.halfExtent = vec2(reach);
    view.far = 1.1F * reach.z;
    view.near = -view.far;
    return view;
}

}  // namespace

ShadowOptions::ShadowOptions(const Settings& settings)
    : enabled(settings.boolean("shadows.enabled")),
      atlasSize(settings.integer("shadows.atlas_size")),
      tileSize(settings.integer("shadows.tile_size")),
      cascades(settings.integer("shadows.cascades")) {}

ShadowKind shadowKind(const Light& light, const ShadowOptions& options) {
    if (!light.castsShadow || !options.enabled) return ShadowKind::none;
    const bool wide = light.type == LightType::point || (light.type == LightType::spot && light.outerCone > 0.4F * pi);
    return wide ? ShadowKind::cube : ShadowKind::tile;
}

int ShadowScope::cascades(const ShadowOptions& options) const {
    if (options.cascades > 0) return options.cascades;
    return focus && casters.diagonal() > focus->bounds.diagonal() ? 4 : 1;
}

ShadowLayout ShadowLayout::of(const std::vector<Light>& lights, int cascades, const ShadowOptions& options) {
    const int most = options.atlasSize;
    const int sunTiles = cascades > 1 ? 2 : 4;
    for (int tile = options.tileSize; tile >= smallestTile; tile /= 2) {
        std::vector<int> tiles;
        std::vector<ivec2> blocks;
        for (const Light& light : lights) {
            const ShadowKind kind = shadowKind(light, options);
            const bool sun = light.type == LightType::directional;
            tiles.push_back(kind == ShadowKind::none ? 0 : sun ? sunTiles * tile : tile);
            const int count = kind == ShadowKind::cube ? 6 : sun ? cascades : 1;
            blocks.push_back(tiles.back() * ivec2(std::min(count, 3), (count + 2) / 3));
        }
        const Packing packing = packShelves(blocks, most);
        if (packing.pages > 1 || packing.extent.x > most || packing.extent.y > most) continue;

        ShadowLayout layout{.atlasSize = packing.extent};
        for (size_t i = 0; i < lights.size(); ++i) {
            layout.firstTiles.push_back({packing.corners[i], ivec2(packing.corners[i]) + tiles[i]});
        }
        return layout;
    }
    throw InputError("the shadows of {} lights do not fit in shadows.atlas_size = {}", lights.size(), most);
}

std::vector<View> shadowViews(const Light& light, ShadowKind kind, int tileSize, const ShadowScope& scope) {
    const float near = 1e-4F * (scope.focus ? scope.focus->bounds : scope.casters).diagonal();
    std::vector<View> views;
    if (kind == ShadowKind::cube) {
        for (int face = 0; face < 6; ++face) views.push_back(View::cubeFace(light.position, face, 1, near));
    } else if (light.type == LightType::directional) {
        views.push_back(fittedToCasters(light.direction, scope.casters));
    } else {
        views.push_back({.toWorld = lookingAlong(light.direction, light.position),
                         .halfExtent = vec2(std::tan(light.outerCone)),
                         .near = near});
    }
    for (View& view : views) view = view.resized(ivec2(tileSize - 2 * filterReach)).widened(ivec2(filterReach));
    return views;
}

std::vector<View> shadowCascades(const View& whole, int cascades, const ShadowScope& scope) {
    if (scope.camera == nullptr && !scope.focus) return {};
    const float wholeRadius = std::max(whole.halfExtent.x, whole.halfExtent.y);
    // Each is a third as wide as the one before, or less if the last must come down to twice the view's height.
    float narrowing = 3;
    if (scope.focus && cascades > 1) {
        const float span = wholeRadius / (2 * scope.focus->viewHeight);
        narrowing = std::max(narrowing, std::pow(span, 1 / static_cast<float>(cascades - 1)));
    }
    std::vector<View> views;
    for (int level = 1; level < cascades; ++level) {
        const float radius = wholeRadius / std::pow(narrowing, static_cast<float>(level));
        const float ahead = std::max(0.7F * radius, scope.focus ? scope.focus->depth : 0);
        const vec3 center = scope.camera != nullptr ? scope.camera->eye() + ahead * scope.camera->forward()
                                                    : scope.focus->bounds.center();
        View& view = views.emplace_back(whole);
        view.halfExtent = glm::min(whole.halfExtent, radius);
        const vec2 wanted((center - whole.eye()) * mat3(whole.toWorld));
        const vec2 leeway = whole.halfExtent - view.halfExtent;  // Beyond it there are no casters.
        const vec2 texel = 2.0F * view.halfExtent / vec2(view.size);
        view.toWorld[3] = whole.toWorld * vec4(round(glm::clamp(wanted, -leeway, leeway) / texel) * texel, 0, 1);
    }
    return views;
}

}  // namespace rl
