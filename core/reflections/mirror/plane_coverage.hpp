#pragma once

#include <span>

#include "core/reflections/mirror/planes.hpp"
#include "core/render/view.hpp"
#include "core/scene/ray_caster.hpp"

namespace rl {

/// A plane as one view sees it.
struct VisiblePlane {
    MirrorPlane plane;
    Rect area;  ///< It holds all of the plane's pixels.
    float tolerance = 0;
    float pixels = 0;  ///< An estimate of how many are not hidden.

    /// Sets the inputs of reflections/mirror/plane.glsl.
    void bind(gl::Program& program) const { program.set("uPlane", plane.equation).set("uPlaneTolerance", tolerance); }
};

/// Estimates how much of each plane a view shows, by casting a coarse grid of rays on the processor. Counting the
/// pixels on the device would be exact, but the frame would have to wait for the counts.
class PlaneCoverage {
public:
    explicit PlaneCoverage(const Scene& scene);

    /// Adds to the planes' `pixels`, from a grid of rays over `area`.
    void estimate(const View& view, const Rect& area, ivec2 grid, std::span<VisiblePlane> planes) const;

private:
    /// To the first solid surface that the rasteriser would draw, which is infinite if there is none.
    [[nodiscard]] float distanceToSolid(vec3 origin, vec3 direction, float pastBackFace) const;

    Scene solids_;
    RayCaster caster_;
};

}  // namespace rl
