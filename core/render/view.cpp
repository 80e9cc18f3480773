#include "core/render/view.hpp"

#include <algorithm>

namespace rl {

View View::of(const Camera& camera, ivec2 size, const Box& sceneBounds, float focusSize) {
    const bool orthographic = camera.orthoHeight > 0;
    const float halfHeight = orthographic ? camera.orthoHeight / 2 : std::tan(camera.yfov / 2);
    View view{.toWorld = camera.transform,
              .halfExtent = halfHeight * vec2(size) / static_cast<float>(size.y),
              .orthographic = orthographic,
              .near = camera.near > 0 ? camera.near : 1e-4F * focusSize,
              .size = size,
              .crop = {ivec2(0), size}};
    // Each mirror within a mirror can add the scene's length.
    view.far = distance(view.eye(), sceneBounds.center()) + 8 * sceneBounds.diagonal();
    return view;
}

View View::cubeFace(vec3 eye, int face, int resolution, float near) {
    static const std::array<mat3, 6> rightUpBack{{{0, 0, -1, 0, 1, 0, -1, 0, 0},
                                                  {0, 0, 1, 0, 1, 0, 1, 0, 0},
                                                  {1, 0, 0, 0, 0, -1, 0, -1, 0},
                                                  {1, 0, 0, 0, 0, 1, 0, 1, 0},
                                                  {1, 0, 0, 0, 1, 0, 0, 0, -1},
                                                  {-1, 0, 0, 0, 1, 0, 0, 0, 1}}};
    View view{.toWorld = mat4(rightUpBack.at(static_cast<size_t>(face))), .near = near};
    view.toWorld[3] = vec4(eye, 1);
    return view.resized(ivec2(resolution));
}

View View::resized(ivec2 newSize) const {
    View view = *this;
    view.size = newSize;
    view.crop = view.whole();
    view.jitter *= vec2(newSize) / vec2(size);
    return view;
}

View View::widened(ivec2 margin) const {
    View view = *this;
    view.size += 2 * margin;
    view.crop = view.whole();
    view.halfExtent *= vec2(view.size) / vec2(size);
    return view;
}

View View::mirrored(vec4 plane) const {
    View view = *this;
    view.toWorld = (mat4(1) - 2.0F * outerProduct(vec4(vec3(plane), 0), plane)) * toWorld;
    view.clipPlane = plane;
    view.occlusionRadius = 0;  // Traced rays do not see ambient occlusion, so a mirror must not show it either.
    return view;
}

mat4 View::worldToClip() const {
    const auto along = [&](vec3 axis) { return vec4(axis, -dot(axis, eye())); };
    const vec4 one(0, 0, 0, 1);
    const vec4 w = orthographic ? one : depthPlane();
    const vec2 shift = 2.0F * jitter / vec2(size);
    return transpose(mat4(along(toWorld[0]) / halfExtent.x + shift.x * w,
                          -along(toWorld[1]) / halfExtent.y + shift.y * w,
                          orthographic ? (far * one - depthPlane()) / (far - near) : near * one, w));
}

mat4 View::worldToScreen() const {
    const mat4 rows = transpose(worldToClip());
    return transpose(mat4(0.5F * (rows[0] + rows[3]), 0.5F * (rows[1] + rows[3]),
                          orthographic ? -depthPlane() : vec4(0, 0, 0, 1), rows[3]));
}

std::pair<vec3, vec3> View::rayThrough(vec2 pixel) const {
    const vec2 offset = (2.0F * (pixel - jitter) / vec2(size) - 1.0F) * vec2(halfExtent.x, -halfExtent.y);
    const vec3 perDepth = mat3(toWorld) * vec3(orthographic ? vec2(0) : offset, -1);
    vec3 origin = transformPoint(toWorld, vec3(orthographic ? offset : vec2(0), 0)) + near * perDepth;
    if (clipPlane) {
        const float rise = std::max(dot(vec3(*clipPlane), perDepth), 1e-6F);
        origin += std::max(-dot(*clipPlane, vec4(origin, 1)) / rise, 0.0F) * perDepth;
    }
    return {origin, normalize(perDepth)};
}

Rect View::cover(const Box& box) const {
    const auto corners = box.corners();
    const auto cutAway = [&](vec3 corner) { return dot(*clipPlane, vec4(corner, 1)) < 0; };
    if (box.empty() || (clipPlane && std::ranges::all_of(corners, cutAway))) return {};

    const mat4 toClip = worldToClip();
    std::array<vec4, 8> clip{};
    std::ranges::transform(corners, clip.begin(), [&](vec3 corner) { return toClip * vec4(corner, 1); });
    const auto pastNear = [&](size_t corner) { return clip[corner].w - clip[corner].z; };

    Box ndc;
    for (size_t from = 0; from < 8; ++from) {
        if (pastNear(from) < 0) continue;
        ndc.add(vec3(clip[from]) / clip[from].w);
        for (const size_t to : {from ^ 1U, from ^ 2U, from ^ 4U}) {
            if (pastNear(to) >= 0) continue;
            const vec4 onNear = mix(clip[from], clip[to], pastNear(from) / (pastNear(from) - pastNear(to)));
            ndc.add(vec3(onNear) / (orthographic ? 1.0F : near));
        }
    }
    if (ndc.empty()) return {};
    const auto toPixels = [&](vec3 point) { return (0.5F * glm::clamp(vec2(point), -2.0F, 2.0F) + 0.5F) * vec2(size); };
    return Rect{ivec2(floor(toPixels(ndc.min))), ivec2(ceil(toPixels(ndc.max)))}.grown(1) & crop;
}

void View::bind(gl::Program& program) const {
    const vec3 alongU = 2 * halfExtent.x * vec3(toWorld[0]);
    const vec3 alongV = -2 * halfExtent.y * vec3(toWorld[1]);
    const vec2 center = 0.5F + jitter / vec2(size);
    const mat3 sideways(alongU, alongV, -center.x * alongU - center.y * alongV);
    const mat3 none(0);
    const auto constant = [](vec3 value) { return mat3(vec3(0), vec3(0), value); };
    const float pixel = 2 * halfExtent.y / static_cast<float>(size.y);
    program.set("uWorldToClip", worldToClip())
        .set("uWorldToScreen", worldToScreen())
        .set("uUvToOrigin", constant(eye()) + (orthographic ? sideways : none))
        .set("uUvToRay", constant(forward()) + (orthographic ? none : sideways))
        .set("uViewer", viewer())
        .set("uDepthPlane", depthPlane())
        .set("uClipPlane", clipPlane.value_or(vec4(0, 0, 0, 1)))
        .set("uCrop", vec4(crop.min, crop.max))
        .set("uNear", near)
        .set("uViewSize", vec2(size))
        .set("uPixelWidth", orthographic ? vec2(pixel, 0) : vec2(0, pixel));
}

}  // namespace rl
