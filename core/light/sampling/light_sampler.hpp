#pragma once

#include "core/light/sampling/light_guide.hpp"
#include "core/light/tracing/traceable_scene.hpp"

namespace rl {

/// What sampling/lights.glsl needs to aim rays at the emissive triangles and at the environment, which is level 0 of
/// its cube map.
class LightSampler {
public:
    LightSampler(const GpuScene& gpuScene, const Emitters& emitters, const SkyTable& sky, const LightGuide& guide);

    /// The scene's one, which is built on first use.
    static std::shared_ptr<LightSampler> of(const GpuScene& gpuScene, BakeCache& bakes);

    /// Whether there is nothing to sample.
    [[nodiscard]] bool empty() const { return groups_.empty() && meanSkyLuminance_ == 0; }

    /// For a shader that includes sampling/lights.glsl. It needs those of TraceableScene too.
    [[nodiscard]] const gl::Defines& defines() const { return defines_; }
    void bind(gl::Program& program) const;

private:
    /// A buffer, and the texture that shaders read it through.
    template <class T>
    struct Table {
        explicit Table(const std::vector<T>& items) : buffer(items), texels(buffer) {}

        gl::Buffer<T> buffer;
        gl::Texture texels;
    };

    const FilteredCubes& skyCube_;
    float meanSkyLuminance_;
    vec3 evenSky_;
    gl::Defines defines_;
    std::vector<vec4> groups_;  ///< The first emitter of each, its last, and the inverse of its power.
    vec4 grid_;                 ///< The guide's origin, and its cells per unit.
    vec3 cellCounts_;
    Table<vec4> emitters_;
    Table<glm::uvec4> triangleGroups_;
    Table<vec4> skyDetail_;
    Table<glm::uvec4> patchRows_;
    Table<vec4> guideRows_;
};

}  // namespace rl
