#pragma once

#include "core/reflections/method.hpp"

namespace rl {

/// The view drawn again with all that lies above a sheet of water cut away, for the rays that the water refracts.
class UnderwaterImage {
public:
    /// `plane` is the water's, and faces the viewer. A point within `tolerance` of it is on it.
    UnderwaterImage(const GpuScene& gpuScene, const ViewQuery& query, vec4 plane, float tolerance);

    void answer(RayBatch& rays) const;

private:
    View view_;
    Box bounds_;
    vec4 below_;  ///< Rays that start on its positive side are answered.
    gl::Scratch radiance_;
    gl::Scratch surface_;
};

}  // namespace rl
