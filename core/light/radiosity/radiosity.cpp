#include "core/light/radiosity/radiosity.hpp"

#include <algorithm>
#include <future>

#include "core/base/progress.hpp"
#include "core/light/radiosity/light_grid.hpp"
#include "core/light/radiosity/solver.hpp"
#include "core/scene/staging/auto_lights.hpp"

namespace rl {
namespace {

constexpr int storedSitesPerRow = 512;

/// Two pixels for each site.
ImageF toStoredImage(const SiteLight& light) {
    ImageF image(2 * storedSitesPerRow, static_cast<int>(light.radiance.size() / storedSitesPerRow) + 1, 4);
    for (size_t site = 0; site < light.radiance.size(); ++site) {
        std::copy_n(&light.radiance[site].x, 3, &image.values[8 * site]);
        std::copy_n(&light.gradient[site].x, 3, &image.values[8 * site + 4]);
    }
    return image;
}

std::optional<SiteLight> fromStoredImage(const std::optional<ImageF>& image, size_t siteCount) {
    const ivec2 size(2 * storedSitesPerRow, siteCount / storedSitesPerRow + 1);
    if (!image || image->channels != 4 || image->size() != size) return std::nullopt;
    SiteLight light{std::vector<vec3>(siteCount), std::vector<vec3>(siteCount)};
    for (size_t site = 0; site < siteCount; ++site) {
        std::copy_n(&image->values[8 * site], 3, &light.radiance[site].x);
        std::copy_n(&image->values[8 * site + 4], 3, &light.gradient[site].x);
    }
    return light;
}

void writeAtlas(gl::Texture& atlas, const LightmapLayout& layout, const std::vector<vec3>& ofSites) {
    const float largest = atlas.shape().format == GL_RGBA16F ? 65504 : infinity;
    ImageF image(layout.size.x, layout.size.y, 4);
    for (size_t texel = 0; texel < layout.siteOfTexel.size(); ++texel) {
        if (layout.siteOfTexel[texel] == LightmapLayout::noSite) continue;
        const vec3 value = glm::min(ofSites[static_cast<size_t>(layout.siteOfTexel[texel])], largest);
        std::copy_n(&value.x, 3, &image.values[4 * texel]);
    }
    atlas.write(image);
}

/// All but the light itself, which is enough to find the texel that a ray has hit.
std::shared_ptr<BakedLight> uploadLayout(const gl::Gpu& gpu, const LightmapLayout& layout, const SiteGraph& graph) {
    auto baked = std::make_shared<BakedLight>(layout.vertexCharts, layout.size, gpu.radianceFormat());
    baked->backOffset = layout.backOffset;
    baked->core = {vec4(layout.space.core.min, layout.space.falloff()), vec4(layout.space.core.max, 0)};
    baked->fallsOff = !layout.space.holdsAll;
    baked->cuts.writeTexels(graph.cuts);
    baked->lightmap.fill(0);
    baked->gradients.fill(0);
    return baked;
}

BakedLight::Grid uploadGrid(const LightGrid& grid, const SiteLight& light) {
    const ImageF image = grid.image(light.radiance);
    gl::Texture texels({.format = GL_RGBA32F, .size = image.size()});
    texels.write(image);
    return {std::move(texels), {grid.origin, grid.spacing}, grid.size};
}

}  // namespace

bool gainsFromBakedLight(const Scene& scene) {
    const auto isStatic = [](const Object& object) { return !object.dynamic && !object.mesh->triangles.empty(); };
    return needsLight(scene) && std::ranges::any_of(scene.objects, isStatic);
}

std::shared_ptr<const BakedLight> bakeLight(GpuScene& gpuScene, const LightmapLayout& layout, BakeCache& bakes,
                                            const BakeStore& store) {
    const Settings& settings = gpuScene.settings();
    const std::string name = "radiosity-" + gpuScene.staticContent().value(gpuScene.moves()).hex();
    return bakes.get<BakedLight>(name + settings.text("bake.cache"), [&] {
        gl::Gpu& gpu = gpuScene.gpu();
        Progress progress("baking light");
        std::optional<SiteGraph> graph;
        std::optional<LightGrid> grid;
        std::optional<SiteLight> light;
        std::shared_ptr<BakedLight> baked;
        gpu.setUp("radiosity/sites", [&] {
            auto linking = std::async(std::launch::async, [&] {
                const RayCaster caster(withoutDynamicObjects(gpuScene.source()));
                graph.emplace(layout, caster);
                if (gpuScene.moves()) grid.emplace(layout.space, gpuScene.bounds(), caster, *graph);
            });
            const std::optional<ImageF> stored = store.load ? store.load(name) : std::nullopt;
            // The gatherer finds this in `bakes`. It is made here because each job fills the other's serial stretches.
            if (!stored) LightSampler::of(gpuScene, bakes);
            linking.get();
            baked = uploadLayout(gpu, layout, *graph);
            light = fromStoredImage(stored, graph->sites.size());
        });
        if (!light) {
            gpuScene.setBakedLight(baked);
            Gatherer gatherer(gpuScene, bakes, layout, graph->sites);
            gpu.setUp("radiosity/bake", [&] {
                gpuScene.update(GpuScene::Objects::staticOnly);
                light = solveLight(*graph, gatherer,
                                   {settings.integer("radiosity.passes"), settings.integer("radiosity.rays"),
                                    0.04F * layout.space.core.diagonal()},
                                   [&](double done) { progress.update(done); });
                if (store.save) store.save(name, toStoredImage(*light));
            });
        }
        writeAtlas(baked->lightmap, layout, light->radiance);
        writeAtlas(baked->gradients, layout, light->gradient);
        if (grid) baked->grid = uploadGrid(*grid, *light);
        return baked;
    });
}

}  // namespace rl
