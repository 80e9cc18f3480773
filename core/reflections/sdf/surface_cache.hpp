#pragma once

#include "core/light/tracing/traceable_scene.hpp"
#include "core/reflections/sdf/scene_fields.hpp"

namespace rl {

/// The scene's fields, with the light that leaves each side of each facet.
class SurfaceCache {
public:
    /// Lights the static facets, without the shadows of the dynamic objects.
    SurfaceCache(GpuScene& gpuScene, std::shared_ptr<TraceableScene> materials, int voxelBudget);

    /// Moves the dynamic objects' fields, and lights them again.
    void update();

    /// Sets the inputs of reflections/sdf/cone.glsl.
    void bind(gl::Program& program) const;

    /// The static surfaces' typical colour, at the typical brightness of the light that reaches them.
    [[nodiscard]] vec3 typicalLight() const { return typicalLight_; }

private:
    void light(const FieldCounts& first, const FieldCounts& end) const;
    [[nodiscard]] vec3 measureTypicalLight() const;

    const GpuScene& gpuScene_;
    std::shared_ptr<TraceableScene> materials_;
    SceneFields fields_;
    gl::Texture color_;     ///< Without reflections. Alpha is how much the side hides.
    gl::Texture specular_;  ///< As in a G-buffer.
    gl::Texture roughness_;
    gl::Texture patchColor_;
    vec3 typicalLight_{0};
};

}  // namespace rl
