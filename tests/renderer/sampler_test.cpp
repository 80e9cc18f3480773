// Pearson's chi-square test of each sampler against its density.

#include <functional>

#include "core/gl/program_cache.hpp"
#include "core/light/tracing/traceable_scene.hpp"
#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

constexpr int side = 512;  // Of the square of samples, and of the grid that integrates the density.
constexpr int binsAcross = 16;

/// Each texel gets a sampled direction, and the density of reflections at its own point of the sphere.
constexpr std::string_view samplingKernel = R"(
uniform vec3 uToViewer;
uniform float uSide;
uniform int uTransmits;
in vec2 vUv;
layout(location = 0) out vec4 oSample;
void main() {
    Vertex vertex = Vertex(vec3(0.0), vec3(0.0, 0.0, uSide), vec4(1.0, 0.0, 0.0, 1.0), vec4(0.0), vec4(1.0), chartOf(0));
    Scatterer surface = scattererOf(evaluateMaterial(vertex, uSide, vec3(0.0)), uToViewer);
    bool volume = surface.material.transmits == VOLUME;
    if (uTransmits != 0 && !volume) surface = farSideOf(surface);
    uint seed = hash(uint(gl_FragCoord.x) + 4096u * uint(gl_FragCoord.y));
    vec2 random = toUnitSquare(uvec2(seed, hash(seed)));
    float density;
    scatteredToward(surface, sampleSphere(vUv), density);
    Scattering ray = uTransmits != 0 && volume ? transmit(surface, random) : scatter(surface, random);
    oSample = vec4(maxOf(ray.weight) > 0.0 || !volume ? ray.direction : vec3(0.0), density);
})";

struct SamplerCase {
    Material material;
    float degrees = 50;  ///< Between the viewer and the normal.
    bool transmits = false;
    bool fromInside = false;

    [[nodiscard]] vec3 toViewer() const {
        return {std::sin(glm::radians(degrees)) * vec2(0.8F, 0.6F), std::cos(glm::radians(degrees))};
    }
};

std::vector<vec4> drawSamples(const SamplerCase& sampled) {
    // A second material has every feature, so that one shader serves all cases.
    Set set;
    set.add(quadMesh(vec2(1)), mat4(1), sampled.material);
    set.add(quadMesh(vec2(1)), mat4(1), {.transmission = 1, .clearcoat = {1}, .sheen = {white}, .anisotropy = {1}});
    set.add(quadMesh(vec2(1)), mat4(1), {.transmission = 1, .volume = true});
    gl::Gpu gpu(sharedDevice());
    gpu.configure(std::make_shared<gl::ShaderConfiguration>(gl::ShaderConfiguration{testSettings()}));
    GpuScene scene(gpu, set);
    scene.configure();
    BakeCache bakes;
    const auto traceable = TraceableScene::of(scene, bakes);
    const gl::Defines defines =
        traceable->defines(GpuScene::Objects::all) + gl::Defines{{"COUNT_WORK", false}, {"FULL_FLOAT_RADIANCE", true}};
    gl::Program& program =
        gpu.programs().get({gl::shaderSource("common/fullscreen.vert", {}, gpu.settings()),
                            gl::shaderSource("sampling/scattering.glsl", defines, gpu.settings(), "common/random.glsl")
                                .append(samplingKernel)});
    program.forgetTextures();
    program.with(*traceable)
        .set("uToViewer", sampled.toViewer())
        .set("uSide", sampled.fromInside ? -1.0F : 1.0F)
        .set("uTransmits", sampled.transmits ? 1 : 0);
    const gl::Texture texture({.format = GL_RGBA32F, .size = ivec2(side)});
    gpu.target({texture}).fill(program);
    std::vector<vec4> texels(size_t{side} * side);
    texture.readTexels(texels);
    return texels;
}

size_t binOf(vec3 direction) {
    const vec2 place(std::atan2(-direction.y, -direction.x) / (2 * pi) + 0.5F, 0.5F - 0.5F * direction.z);
    const ivec2 bin = clamp(ivec2(place * float{binsAcross}), 0, binsAcross - 1);
    return static_cast<size_t>(bin.y) * binsAcross + static_cast<size_t>(bin.x);
}

/// How many standard deviations the statistic lies above its mean, over the hemisphere on one side of the surface.
double chiSquareExcess(const std::vector<vec4>& texels, float hemisphere,
                       const std::function<float(vec3, float)>& density) {
    std::vector<double> seen(size_t{binsAcross} * binsAcross);
    std::vector<double> expected(seen.size());
    for (size_t i = 0; i < texels.size(); ++i) {
        const vec2 uv = (vec2(i % side, i / side) + 0.5F) / float{side};
        const float z = 1 - 2 * uv.y;
        const vec3 direction(std::sqrt(1 - z * z) * vec2(std::cos(2 * pi * uv.x), std::sin(2 * pi * uv.x)), z);
        if (z * hemisphere > 0) expected[binOf(direction)] += 4 * pi * density(direction, texels[i].w);
        if (texels[i].z * hemisphere > 0) ++seen[binOf(texels[i])];
    }
    double statistic = 0;
    double freedom = 0;
    for (size_t bin = 0; bin < seen.size(); ++bin) {
        if (std::max(expected[bin], seen[bin]) < 20) continue;
        statistic += std::pow(seen[bin] - expected[bin], 2) / std::max(expected[bin], 1.0);
        ++freedom;
    }
    EXPECT_GT(freedom, 10);
    return (statistic - freedom) / std::sqrt(2 * freedom);
}

/// Of the rays that visible GGX facets refract, from Walter et al. 2007.
float refractedDensity(vec3 toViewer, vec3 direction, float alpha, float eta) {
    vec3 facet = normalize(toViewer + eta * direction);
    facet *= facet.z < 0 ? -1.0F : 1.0F;
    const float in = dot(toViewer, facet);
    const float out = dot(direction, facet);
    if (in <= 0 || out >= 0) return 0;
    const float distribution = alpha * alpha / (pi * std::pow(facet.z * facet.z * (alpha * alpha - 1) + 1, 2.0F));
    const float masking = 2 / (1 + std::sqrt(1 + alpha * alpha * (1 / (toViewer.z * toViewer.z) - 1)));
    return masking * in * distribution / toViewer.z * eta * eta * -out / std::pow(in + eta * out, 2.0F);
}

float densityOfShader(vec3 /*direction*/, float density) { return density; }

}  // namespace

TEST(Samplers, ReflectionsFollowTheirDensity) {
    const std::vector<std::pair<const char*, Material>> materials{
        {"matte", matte(white)},
        {"metal", metal(0.5F)},
        {"plastic", plastic(vec3(0.2F), 0.4F)},
        {"coat", {.baseColor = {0.3F, 0, 0, 1}, .metallic = 0.5F, .roughness = 0.7F, .clearcoat = {1, 0.35F}}},
        {"sheen", {.baseColor = {0, 0, 0, 1}, .sheen = {white, 0.5F}}},
        {"anisotropy", {.metallic = 1, .roughness = 0.35F, .anisotropy = {0.7F, 0.4F}}}};
    for (const auto& [name, material] : materials) {
        for (const float degrees : {10.0F, 70.0F})
            EXPECT_LT(chiSquareExcess(drawSamples({material, degrees}), 1, densityOfShader), 4) << name << degrees;
    }
}

TEST(Samplers, AFrostedSheetFollowsItsDensity) {
    const SamplerCase sheet{.material = {.roughness = 0.5F, .transmission = 1}, .transmits = true};
    EXPECT_LT(chiSquareExcess(drawSamples(sheet), -1, densityOfShader), 4);
}

TEST(Samplers, RoughRefractionFollowsWaltersDensity) {
    for (const bool fromInside : {false, true}) {
        const SamplerCase glass{
            {.roughness = 0.6F, .transmission = 1, .volume = true}, fromInside ? 15.0F : 50.0F, true, fromInside};
        std::vector<vec4> texels = drawSamples(glass);
        const auto excessFor = [&](float ior) {
            return chiSquareExcess(texels, -1, [&](vec3 direction, float) {
                return refractedDensity(glass.toViewer(), direction, 0.36F, fromInside ? 1 / ior : ior);
            });
        };
        EXPECT_LT(excessFor(1.5F), 4) << fromInside;
        EXPECT_GT(excessFor(1.55F), 10) << "the test must be able to fail";
    }
}

}  // namespace rl::studio
