#include "core/light/sampling/light_sampler.hpp"

#include <algorithm>
#include <bit>

namespace rl {
namespace {

/// Two texels for each emitter, as sampleEmitter in sampling/lights.glsl reads them.
std::vector<vec4> emitterTexels(const Emitters& emitters) {
    std::vector<vec4> texels;
    for (const Emitters::Group& group : emitters.groups) {
        texels.resize(std::max(texels.size(), 2 * (group.first + group.count)));
        float shareBefore = 0;
        for (size_t i = group.first; i < group.first + group.count; ++i) {
            const Emitters::Triangle& triangle = emitters.triangles[i];
            texels[2 * i] = {shareBefore, triangle.shareUpToIt, std::bit_cast<float>(triangle.index), 0};
            texels[2 * i + 1] = {triangle.radiance, triangle.doubleSided};
            shareBefore = triangle.shareUpToIt;
        }
    }
    return texels;
}

/// One more than the group of each triangle, or 0, four to a texel. A last texel of zeros stands for all later ones.
std::vector<glm::uvec4> groupsOfTriangles(const Emitters& emitters) {
    std::vector<glm::uvec4> texels(1);
    for (unsigned group = 0; group < emitters.groups.size(); ++group) {
        for (size_t i = 0; i < emitters.groups[group].count; ++i) {
            const unsigned triangle = emitters.triangles[emitters.groups[group].first + i].index;
            texels.resize(std::max<size_t>(texels.size(), triangle / 4 + 2));
            texels[triangle / 4][static_cast<int>(triangle % 4)] = group + 1;
        }
    }
    return texels;
}

}  // namespace

LightSampler::LightSampler(const GpuScene& gpuScene, const Emitters& emitters, const SkyTable& sky,
                           const LightGuide& guide)
    : skyCube_(gpuScene.environment().cube()),
      meanSkyLuminance_(sky.power / (4 * pi)),
      evenSky_(sky.even.value_or(vec3(0))),
      grid_(guide.gridOrigin, guide.cellsPerUnit),
      cellCounts_(guide.cellCounts),
      emitters_(emitterTexels(emitters)),
      triangleGroups_(groupsOfTriangles(emitters)),
      skyDetail_(sky.detail),
      patchRows_(guide.patchRows),
      guideRows_(guide.rows) {
    size_t largestGroup = 1;
    for (const Emitters::Group& group : emitters.groups) {
        groups_.emplace_back(group.first, group.first + group.count - 1, 1 / group.power, 0);
        largestGroup = std::max(largestGroup, group.count);
    }
    defines_ = {{"EMITTER_GROUPS", groups_.size()},       {"EMITTER_SEARCH_STEPS", std::bit_width(largestGroup - 1)},
                {"TEXTURED_EMITTERS", emitters.textured}, {"HAS_SKY", sky.power > 0},
                {"EVEN_SKY", sky.even.has_value()},       {"SKY_DETAIL_LEVELS", sky.detailLevels}};
}

std::shared_ptr<LightSampler> LightSampler::of(const GpuScene& gpuScene, BakeCache& bakes) {
    const std::shared_ptr<TraceableScene> scene = TraceableScene::of(gpuScene, bakes, false);
    return bakes.get<LightSampler>("light sampler", [&] {
        std::shared_ptr<LightSampler> sampler;
        gpuScene.gpu().setUp("lights/survey", [&] {
            const Scene& source = gpuScene.source();
            const Emitters emitters(source);
            const SkyTable sky(gpuScene);
            const LightGuide guide(source, source.focus ? source.focus->bounds : gpuScene.bounds(), scene->embree(),
                                   emitters, sky);
            sampler = std::make_shared<LightSampler>(gpuScene, emitters, sky, guide);
        });
        return sampler;
    });
}

void LightSampler::bind(gl::Program& program) const {
    if (!groups_.empty()) program.set("uEmitterGroups", groups_);
    program.with(skyCube_)
        .set("uEmitters", emitters_.texels)
        .set("uTriangleGroups", triangleGroups_.texels)
        .set("uSkyDetail", skyDetail_.texels)
        .set("uPatchRows", patchRows_.texels)
        .set("uGuideRows", guideRows_.texels)
        .set("uMeanSkyLuminance", meanSkyLuminance_)
        .set("uEvenSky", evenSky_)
        .set("uGuideGrid", grid_)
        .set("uGuideCells", cellCounts_);
}

}  // namespace rl
