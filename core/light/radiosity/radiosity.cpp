#include "core/light/radiosity/radiosity.hpp"

#include <bit>

#include "core/light/radiosity/subdivision.hpp"
#include "core/scene/focus.hpp"
#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

constexpr int sitesPerRow = 1024;  // As in surface/baked_light.glsl.
constexpr int raysPerDraw = 16;    // Few enough for llvmpipe's limit on loops, and for a GPU's watchdog.

/// Rows of (triangle, running power). Triangles are numbered as TriangleTrees does: the static ones first.
std::vector<vec4> findEmitters(const Scene& scene) {
    std::vector<vec4> emitters;
    unsigned triangleIndex = 0;
    double power = 0;
    for (const Object& object : scene.objects) {
        if (object.dynamic) continue;
        const Material& material = scene.materials[object.material];
        const float radiance = material.unlit ? 0 : luminance(material.emissive);
        if (radiance > 0) {
            const WorldMesh mesh(object);
            for (unsigned i = 0; i < mesh.triangles.size(); ++i) {
                power += radiance * length(areaVector(mesh.corners(mesh.triangles[i])));
                emitters.emplace_back(std::bit_cast<float>(triangleIndex + i), power, 0, 0);
            }
        }
        triangleIndex += static_cast<unsigned>(object.mesh->triangles.size());
    }
    return power > 0 ? emitters : std::vector<vec4>();
}

/// Each site becomes the mean of the triangles around it, which hides most of the rays' noise for one edge of blur.
ImageF smoothed(const ImageF& light, const GpuScene& gpuScene) {
    ImageF sums(light.width, light.height, 4);
    for (size_t i = 0; i < gpuScene.source().objects.size(); ++i) {
        const size_t first = 8 * gpuScene.geometry().part(i).firstVertex;  // Two sides of four floats.
        for (const uvec3 triangle : gpuScene.source().objects[i].mesh->triangles) {
            const std::array<size_t, 3> corners{first + 8 * triangle.x, first + 8 * triangle.y, first + 8 * triangle.z};
            for (size_t value = 0; value < 8; ++value) {
                float sum = 0;
                for (const size_t corner : corners) sum += value % 4 == 3 ? 1 : light.values[corner + value];
                for (const size_t corner : corners) sums.values[corner + value] += sum;
            }
        }
    }
    for (size_t value = 0; value < sums.values.size(); ++value) {
        // The cap keeps a very bright spot, such as the gap behind a lamp, from spreading.
        sums.values[value] =
            std::min(sums.values[value] / std::max(sums.values[value | 3U], 1.0F), 2 * light.values[value]);
    }
    return sums;
}

}  // namespace

Scene Radiosity::meshed(const Scene& scene, int resolution) {
    return subdivided(scene, focusBounds(scene).diagonal() / static_cast<float>(resolution));
}

Radiosity::Radiosity(GpuScene& gpuScene, BakeCache& bakes, const BakeStore& store)
    : gpuScene_(gpuScene),
      scene_(TraceableScene::of(gpuScene, bakes)),
      dynamicRays_(gpuScene.settings().integer("radiosity.rays") / 4),
      siteCount_(2 * gpuScene.geometry().vertexCount()),
      sites_(siteCount_),
      siteTexels_(sites_),
      emitters_(findEmitters(gpuScene.source())),
      emitterBuffer_(emitters_),
      emitterTexels_(emitterBuffer_) {
    writeSites(false);
    writeSites(true);
    // Dynamic objects hold no baked light, but they do take up sites.
    Hash hash = gpuScene.staticContent();
    for (size_t i = 0; i <= gpuScene.source().objects.size(); ++i) hash.value(gpuScene.geometry().part(i).firstVertex);
    const std::string name = "radiosity-" + hash.hex();

    baked_ = bakes.get<gl::Texture>(name + gpuScene.settings().text("bake.cache"), [&] {
        auto light = std::make_shared<gl::Texture>(lightShape());
        gpuScene.gpu().setUp("radiosity/bake", [&] {
            if (loadBake(store, name, *light)) return;
            light->write(smoothed(bake()->read<float>(4), gpuScene));
            saveBake(store, name, *light);
        });
        return light;
    });
    gpuScene.setBakedLight(baked_);
}

gl::TextureShape Radiosity::lightShape() const {
    return {.format = GL_RGBA32F, .size = {sitesPerRow, static_cast<int>(siteCount_ / sitesPerRow) + 1}};
}

void Radiosity::writeSites(bool dynamic) {
    for (size_t i = 0; i < gpuScene_.source().objects.size(); ++i) {
        const Object& object = gpuScene_.source().objects[i];
        if (object.dynamic != dynamic) continue;
        const Material& material = gpuScene_.source().materials[object.material];
        const std::vector<vec3> normals = worldNormals(object);
        const WorldMesh mesh(object);
        std::vector<Site> sites(2 * mesh.positions.size());
        for (const uvec3 triangle : material.unlit ? std::vector<uvec3>() : mesh.triangles) {
            const auto [a, b, c] = mesh.corners(triangle);
            for (const size_t vertex : {triangle.x, triangle.y, triangle.z}) {
                // A little way into a triangle, since a vertex in a room's corner lies in the next wall too.
                const vec3 inside = mix(mesh.positions[vertex], (a + b + c) / 3.0F, 0.1F);
                const vec3 lift = 1e-4F * gpuScene_.size() * normals[vertex];
                const float kind = dynamic ? 2 : 1;
                sites[2 * vertex] = {inside + lift, kind, {normals[vertex], 0}};
                if (material.doubleSided) sites[2 * vertex + 1] = {inside - lift, kind, {-normals[vertex], 0}};
            }
        }
        sites_.write(2 * gpuScene_.geometry().part(i).firstVertex, sites);
    }
}

gl::Scratch Radiosity::bake() {
    gl::Gpu& gpu = gpuScene_.gpu();
    const int passes = gpuScene_.settings().integer("radiosity.passes");
    const int rays = gpuScene_.settings().integer("radiosity.rays");
    gpuScene_.update(GpuScene::Objects::staticOnly);
    gl::Scratch light = gpu.scratch(lightShape());
    gpu.target({light}).clear(0);
    // Each pass sees the light of the one before, and so adds a bounce. Only the last one's noise is seen as it is.
    for (int pass = 1; pass <= passes; ++pass) {
        gpuScene_.setBakedLight(light);
        light = gpu.scratch(lightShape());
        gpu.target({light}).clear(0);
        gather(*light, false, pass == passes ? rays : rays / 16, static_cast<unsigned>(pass));
    }
    scene_->checkRaysFinished();
    return light;
}

void Radiosity::update() {
    if (!gpuScene_.moves()) return;
    const auto pass = gpuScene_.gpu().pass("radiosity/dynamic");
    writeSites(true);
    const gl::Scratch light = gpuScene_.gpu().scratch(lightShape());
    gpuScene_.gpu().copy(*baked_, *light);
    gpuScene_.setBakedLight(baked_);
    gather(*light, true, dynamicRays_, 0);
    gpuScene_.setBakedLight(light);
}

void Radiosity::gather(const gl::Texture& output, bool dynamic, int rays, unsigned seed) const {
    const int draws = std::max(rays / raysPerDraw, 1);
    const gl::Defines defines = scene_->defines(GpuScene::Objects::staticOnly) +
                                gl::Defines{{"HAS_EMITTERS", !emitters_.empty()}, {"RAYS_PER_DRAW", raysPerDraw}};
    gl::Program& program = gpuScene_.gpu()
                               .pixelPass("radiosity/gather.pass.glsl", defines)
                               .with(*scene_)
                               .with(gpuScene_.environment().cube())
                               .set("uSites", siteTexels_)
                               .set("uSiteCount", static_cast<int>(siteCount_))
                               .set("uKind", dynamic ? 2.0F : 1.0F)
                               .set("uEmitters", emitterTexels_)
                               .set("uEmitterCount", static_cast<int>(emitters_.size()))
                               .set("uDrawCount", draws)
                               .set("uSeed", seed);
    const gl::Scratch gathered = gpuScene_.gpu().scratch(lightShape());
    const gl::Target target = gpuScene_.gpu().target({gathered});
    target.clear(0);
    for (int draw = 0; draw < draws; ++draw)
        target.fill(program.set("uDraw", draw),
                    {.blend = gl::Blend::add, .cost = raysPerDraw * gl::cost::triangleTrace});
    gpuScene_.gpu().target({output}).fill(
        gpuScene_.gpu().fullscreen("radiosity/interleave.frag").set("uGathered", *gathered), {.blend = gl::Blend::add});
}

}  // namespace rl
