#include "core/render/frustum.hpp"

namespace rl {

Frustum::Frustum(const View& view) {
    const mat4 rows = transpose(view.worldToClip());
    const Rect pixels = view.crop.grown(1);
    const vec2 low = 2.0F * vec2(pixels.min) / vec2(view.size) - 1.0F;
    const vec2 high = 2.0F * vec2(pixels.max) / vec2(view.size) - 1.0F;
    const std::array planes{rows[0] - low.x * rows[3], high.x * rows[3] - rows[0],
                            rows[1] - low.y * rows[3], high.y * rows[3] - rows[1],
                            rows[3] - rows[2],         view.clipPlane.value_or(vec4(0, 0, 0, 1))};
    for (size_t i = 0; i < planes.size(); ++i) {
        x_[i] = planes[i].x;
        y_[i] = planes[i].y;
        z_[i] = planes[i].z;
        w_[i] = planes[i].w;
    }
}

}  // namespace rl
