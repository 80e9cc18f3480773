#pragma once

#include "core/render/gpu_scene.hpp"

namespace rl {

/// The opaque or the blended objects that a view may show, in the order in which to draw them.
struct DrawList {
    /// Opaque ones run from near to far, so that the depth test spares hidden ones; blended ones from far to near.
    std::vector<size_t> objects;
    Rect reflectingArea;  ///< It holds every pixel of a lit object.

    static DrawList of(const GpuScene& scene, const View& view, bool blended);
    /// For all six faces of a cube, of which `face` is any. It finds no area.
    static DrawList aroundEye(const GpuScene& scene, const View& face, bool blended);

    /// The objects whose material passes a test, in the same order.
    [[nodiscard]] DrawList only(const GpuScene& scene, const View& view,
                                const std::function<bool(const Material&)>& keeps) const;
    /// Around all the objects, with a little to spare, so that a flat one has an inside.
    [[nodiscard]] Box paddedBounds(const GpuScene& scene) const;
};

}  // namespace rl
