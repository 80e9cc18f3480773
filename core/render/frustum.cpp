#include "core/render/frustum.hpp"

#include <algorithm>

namespace rl {

Frustum::Frustum(const View& view) {
    const mat4 rows = transpose(view.worldToClip());
    const Rect pixels = view.crop.grown(1);
    const vec2 low = 2.0F * vec2(pixels.min) / vec2(view.size) - 1.0F;
    const vec2 high = 2.0F * vec2(pixels.max) / vec2(view.size) - 1.0F;
    planes_ = {rows[0] - low.x * rows[3],  high.x * rows[3] - rows[0], rows[1] - low.y * rows[3],
               high.y * rows[3] - rows[1], rows[3] - rows[2],          view.clipPlane.value_or(vec4(0, 0, 0, 1))};
}

bool Frustum::touches(const Box& box) const {
    return std::ranges::all_of(planes_, [&](vec4 plane) {
        const vec3 innermost = mix(box.min, box.max, greaterThan(vec3(plane), vec3(0)));
        return dot(plane, vec4(innermost, 1)) >= 0;
    });
}

}  // namespace rl
