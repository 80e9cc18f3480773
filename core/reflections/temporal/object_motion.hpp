#pragma once

#include "core/render/gpu_scene.hpp"

namespace rl {

/// Finds how the dynamic objects have moved since the frame before, however they deform. A copy is a snapshot.
class ObjectMotion {
public:
    /// For the nearest dynamic surface in each pixel, even behind static ones: the way back to where it was, in world
    /// space, and its depth, which is 0 where there is none. Null in the first frame, and if nothing can move.
    gl::Scratch advance(const GpuScene& gpuScene, const View& view);

private:
    /// Dynamic objects whose vertices lie in a row.
    struct Run {
        size_t firstObject = 0;
        size_t endObject = 0;
        gl::Scratch positions;  ///< One texel for each vertex, row by row.
    };

    static std::vector<Run> findRuns(const Scene& scene);
    static void rememberPositions(const GpuScene& gpuScene, Run& run);
    [[nodiscard]] gl::Scratch draw(const GpuScene& gpuScene, const View& view) const;

    std::vector<Run> runs_;
};

}  // namespace rl
