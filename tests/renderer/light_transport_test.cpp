// The tracing and sampling code that the path tracer and the bake share.

#include <bit>
#include <random>

#include "core/light/paths/path_tracer.hpp"
#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

/// A scene on the device, traced by Embree or by shaders.
struct TracedSet {
    TracedSet(const Scene& scene, bool inShaders)
        : wasDrivenAsGpu(std::exchange(sharedDevice().drivenAsGpu, inShaders)),
          gpu(sharedDevice()),
          gpuScene(configured(gpu), scene) {
        sharedDevice().drivenAsGpu = wasDrivenAsGpu;
        gpuScene.configure();
        gpuScene.update(GpuScene::Objects::all);
    }

    static gl::Gpu& configured(gl::Gpu& gpu) {
        gpu.configure(std::make_shared<gl::ShaderConfiguration>(gl::ShaderConfiguration{testSettings()}));
        return gpu;
    }

    gl::Scratch upload(const std::vector<vec4>& texels) {
        gl::Scratch texture = gpu.scratch(GL_RGBA32F, {64, texels.size() / 64});
        texture->writeTexels(texels);
        return texture;
    }

    [[nodiscard]] vec3 placed(vec3 point) const {
        return gpuScene.placed({.transform = at(point.x, point.y, point.z)}).transform[3];
    }

    bool wasDrivenAsGpu;
    gl::Gpu gpu;
    GpuScene gpuScene;
    BakeCache bakes;
};

std::vector<vec4> texelsOf(const gl::Scratch& texture) {
    std::vector<vec4> texels(static_cast<size_t>(Rect{.max = texture->size()}.area()));
    texture->readTexels(texels);
    return texels;
}

struct TracedAnswers {
    std::vector<vec4> hits;
    std::vector<vec4> visible;
    std::vector<vec4> unshadowed;
};

TracedAnswers traceRandomRays(const Scene& scene, bool inShaders) {
    std::mt19937 engine(5);
    const auto random = [&] { return static_cast<float>(engine()) / 2147483648.0F - 1; };
    std::vector<vec4> origins;
    std::vector<vec4> directions;
    for (int i = 0; i < 4096; ++i) {
        origins.emplace_back(vec3{3, 1.5F, 3} * vec3{random(), random(), random()}, i % 3 == 0 ? 0.5F : 0);
        directions.emplace_back(normalize(vec3{random(), random(), random()}), i % 50 == 0 ? 0 : 4 + 2 * random());
    }
    TracedSet traced(scene, inShaders);
    const RayTracer tracer(traced.gpuScene, traced.bakes, GpuScene::Objects::all);
    tracer.scene().refit();
    const RayTextures rays{traced.upload(origins), traced.upload(directions)};
    return {texelsOf(tracer.nearestHits(rays)), texelsOf(tracer.transmittance(rays)),
            texelsOf(tracer.transmittance(rays, Blockers::shadowCasters))};
}

/// The mean of 4,096 samples.
vec3 meanLightAt(const Scene& scene, vec3 position, vec3 normal, int bounces) {
    TracedSet traced(scene, sharedDevice().drivenAsGpu);
    PathTracer tracer(traced.gpuScene, traced.bakes, GpuScene::Objects::staticOnly);
    const SurfacePoints points{traced.upload(std::vector(4096, vec4(traced.placed(position), 1))),
                               traced.upload(std::vector(4096, vec4(normal, 0)))};
    const LightAtPoints light = tracer.lightAt(points, {.bounces = bounces});
    vec3 sum(0);
    for (const gl::Scratch& part : {light.aimed, light.scattered}) {
        for (const vec4 texel : texelsOf(part)) sum += vec3(texel);
    }
    return sum / 4096.0F;
}

}  // namespace

// Only rays that hit something need these. On a driver that executes nothing, no other test would compile them.
TEST(LightTransport, ThePassesThatFollowAHitCompile) {
    TracedSet traced(showroom(), true);
    const RayTracer tracer(traced.gpuScene, traced.bakes, GpuScene::Objects::all);
    EXPECT_TRUE(tracer.program("radiosity/continue.pass.glsl").reads("uHits"));
    EXPECT_TRUE(tracer.program("tracing/crossings.pass.glsl", {{"BLOCKERS", 0}}).reads("uHits"));
}

TEST(LightTransport, ShadersAndEmbreeFindTheSameHitsAndShadows) {
    Set set = showroom();
    set.lights.clear();
    Material leaves = matte(green);
    leaves.alphaMode = AlphaMode::mask;
    leaves.texture(Slot::baseColor) = textureOf(8, [](int x, int) { return vec4(255, 255, 255, x < 4 ? 255 : 0); });
    set.add(quadMesh({4, 3}), at(1, 1.5F, 2), leaves);
    set.add(quadMesh({4, 3}), at(0, 1.5F, -1), {.baseColor = {1, 1, 1, 0.3F}, .alphaMode = AlphaMode::blend});
    set.add(boxMesh(vec3(1)), at(2, 2, 3), matte(red)).castsShadow = false;

    const TracedAnswers embree = traceRandomRays(set, false);
    const TracedAnswers shaders = traceRandomRays(set, true);
    int hits = 0;
    int partlyVisible = 0;
    int shadowDiffersFromSight = 0;
    for (size_t ray = 0; ray < embree.hits.size(); ++ray) {
        ASSERT_EQ(std::bit_cast<unsigned>(embree.hits[ray].x), std::bit_cast<unsigned>(shaders.hits[ray].x)) << ray;
        ASSERT_LT(distance(embree.hits[ray], shaders.hits[ray]), 2e-3F) << ray;
        ASSERT_NEAR(embree.visible[ray].x, shaders.visible[ray].x, 1e-3) << ray;
        ASSERT_NEAR(embree.unshadowed[ray].x, shaders.unshadowed[ray].x, 1e-3) << ray;
        hits += embree.hits[ray].x != 0 ? 1 : 0;
        partlyVisible += embree.visible[ray].x > 0 && embree.visible[ray].x < 1 ? 1 : 0;
        shadowDiffersFromSight += embree.visible[ray].x != embree.unshadowed[ray].x ? 1 : 0;
    }
    EXPECT_GT(hits, 2000);
    EXPECT_GT(partlyVisible, 20);
    EXPECT_GT(shadowDiffersFromSight, 20);
}

TEST(LightTransport, APointInAGlowingRoomGainsOneTermOfTheSeriesForEachBounce) {
    Material glowing = matte(vec3(0.5F));
    glowing.emissive = white;
    Set set;
    set.addWalls({{-1, 0, -2}, {1, 2, 2}}, glowing);
    set.add(planeMesh({2, 4}), mat4(1), glowing);
    for (const vec3 normal : {vec3(0, 1, 0), vec3(0)}) {
        EXPECT_THAT(meanLightAt(set, {0.3F, 0.5F, 1}, normal, 0), isColor(vec3(1), 0.01));
        EXPECT_THAT(meanLightAt(set, {0.3F, 0.5F, 1}, normal, 2), isColor(vec3(1.75F), 0.02));
        EXPECT_THAT(meanLightAt(set, {0.3F, 0.5F, 1}, normal, 64), isColor(vec3(2), 0.025));
    }
}

}  // namespace rl::studio
