#pragma once

#include "core/reflections/lobe_filter.hpp"
#include "core/reflections/temporal/object_motion.hpp"

namespace rl {

/// Blends each frame's reflections with those of the frames before. It follows them as the camera, the reflector and
/// what it shows move, and trusts them only as far as the new frame's noise leaves room for. A copy is a snapshot.
class TemporalFilter {
public:
    gl::Scratch run(const GpuScene& gpuScene, const View& view, const Lobe& lobe, const LobeRadiance& found,
                    const FilteredLobe& filtered);

private:
    gl::Scratch history_;  ///< Alpha counts the frames in it.
    gl::Scratch surface_;
    View view_;
    ObjectMotion motion_;
};

}  // namespace rl
