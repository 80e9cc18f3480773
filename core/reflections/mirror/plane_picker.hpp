#pragma once

#include "core/reflections/method.hpp"
#include "core/reflections/mirror/plane_coverage.hpp"

namespace rl {

/// Keeps the scene's planes, and picks the ones that are worth drawing in a view.
class PlanePicker {
public:
    /// `method` labels its pass and its notes.
    PlanePicker(const MethodContext& context, const std::string& method);

    /// The knobs of the options that it reads.
    static std::vector<Knob> knobs();

    /// Finds the planes of the objects that move.
    void update();

    /// Calls `draw` for the planes that matter on screen, up to `mirror.max_planes`. For a plane that turns out to be
    /// hidden, the call or the drawing in it is skipped.
    void forEachVisible(const ViewQuery& query, const std::function<void(const VisiblePlane&)>& draw) const;

    [[nodiscard]] size_t count() const { return planes_.size(); }
    [[nodiscard]] bool anyScatters() const { return std::ranges::any_of(planes_, &MirrorPlane::scatters); }

private:
    [[nodiscard]] std::vector<VisiblePlane> planesInView(const ViewQuery& query) const;
    void keepLargest(const ViewQuery& query, std::vector<VisiblePlane>& planes) const;
    /// Passes the plane's pixels, and writes nothing.
    void testPixels(const ViewQuery& query, const VisiblePlane& seen) const;

    const GpuScene& gpuScene_;
    std::set<std::string>& notes_;
    PlaneSearch search_;
    size_t maxPlanes_;
    std::string passText_;
    gl::Name passName_;
    std::string droppedNote_;
    std::vector<MirrorPlane> planes_;  ///< The static ones first.
    size_t staticCount_ = 0;
    std::shared_ptr<PlaneCoverage> coverage_;  ///< Null if there can never be more planes than are allowed.
    mutable bool notedDrop_ = false;
};

}  // namespace rl
