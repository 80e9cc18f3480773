#pragma once

#include "core/reflections/method.hpp"
#include "core/reflections/mirror/planes.hpp"

namespace rl {

/// A plane as one view sees it.
struct SeenPlane {
    MirrorPlane plane;
    Rect area;
    float tolerance = 0;
    int pixels = 0;

    /// Sets the inputs of reflections/mirror/plane.glsl.
    void bind(gl::Program& program) const;
};

/// Keeps the scene's planes, and picks the ones that are worth drawing in a view.
class PlanePicker {
public:
    /// `method` labels its pass and its notes.
    PlanePicker(const MethodContext& context, std::string method);

    /// Finds the planes of the objects that move.
    void update();

    /// The largest on screen, up to `mirror.max_planes`.
    [[nodiscard]] std::vector<SeenPlane> pick(const ViewQuery& query) const;

    [[nodiscard]] size_t count() const { return planes_.size(); }
    [[nodiscard]] bool anyScatters() const;

private:
    [[nodiscard]] int visiblePixels(const ViewQuery& query, const SeenPlane& seen) const;

    const Stage& stage_;
    std::set<std::string>& notes_;
    std::string method_;
    std::vector<MirrorPlane> planes_;  ///< The static ones first.
    size_t staticCount_ = 0;
};

}  // namespace rl
