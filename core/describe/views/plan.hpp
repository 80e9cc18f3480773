#pragma once

#include "core/report/figure/canvas.hpp"
#include "core/scene/staging/survey.hpp"

namespace rl {

/// A scene from above, with +X to the right and +Z down the page. A room is cut open under its ceiling.
class Plan {
public:
    explicit Plan(const Survey& survey);

    /// What draws the picture under the labels, and at what size.
    [[nodiscard]] Camera camera() const;
    [[nodiscard]] ivec2 pictureSize() const { return size_; }

    /// Adds coordinates, the outlines of what is cut, the names of the largest objects, and the cameras by their names.
    [[nodiscard]] Canvas labelled(const Image8& picture, const std::vector<Camera>& cameras) const;

private:
    [[nodiscard]] vec2 place(vec3 point) const;
    void drawGrid(Canvas& canvas) const;
    void drawSection(Canvas& canvas) const;
    void drawCamera(Canvas& canvas, const Camera& camera, std::vector<Region>& taken) const;
    void drawNames(Canvas& canvas, std::vector<Region>& taken) const;

    const Survey& survey_;
    Box shown_;  ///< Its top is where the scene is cut.
    ivec2 size_;
};

}  // namespace rl
