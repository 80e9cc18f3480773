#pragma once

#include <optional>

#include "core/gl/program.hpp"
#include "core/gl/rect.hpp"
#include "core/scene/scene.hpp"

namespace rl {

/// A projection onto a grid of pixels: the camera's, a mirror's, a probe face's or a shadow tile's.
/// Depth is reversed, so that 1 is nearest, and a perspective view has no far plane.
struct View {
    mat4 toWorld{1};     ///< It looks along -Z. May mirror.
    vec2 halfExtent{1};  ///< Tangents of the half angles; scene units if orthographic.
    vec2 jitter{0};      ///< Pixels.
    bool orthographic = false;
    float near = 0;
    float far = 0;  ///< Orthographic only.
    ivec2 size{1};
    Rect crop;                      ///< Pixels outside it are not drawn, and hold anything.
    std::optional<vec4> clipPlane;  ///< Points where dot(plane, (p, 1)) < 0 are cut away.
    int msaa = 1;
    float occlusionRadius = 0;  ///< Of screen-space ambient occlusion, in scene units. 0 is none.
    Probe hideFurnitureOf;      ///< The static objects that stand inside its box are not drawn.

    static View of(const Camera& camera, ivec2 size, const Box& sceneBounds, float focusSize);
    /// `face` counts as OpenGL's cube faces do: +X, -X, +Y, -Y, +Z, -Z.
    static View cubeFace(vec3 eye, int face, int resolution, float near);

    [[nodiscard]] View resized(ivec2 newSize) const;
    /// The same pixels, with `margin` more on each side.
    [[nodiscard]] View widened(ivec2 margin) const;
    /// What a mirror in `plane` shows, on the same pixels.
    [[nodiscard]] View mirrored(vec4 plane) const;

    [[nodiscard]] vec3 eye() const { return toWorld[3]; }
    [[nodiscard]] vec3 forward() const { return -vec3(toWorld[2]); }
    /// The eye as a homogeneous point, which for an orthographic view lies at infinity.
    [[nodiscard]] vec4 viewer() const { return orthographic ? vec4(-forward(), 0) : vec4(eye(), 1); }
    [[nodiscard]] Rect whole() const { return {ivec2(0), size}; }
    /// Flipping Y, to put the top row first, reverses the winding. So does a mirror.
    [[nodiscard]] bool clockwiseFronts() const { return determinant(mat3(toWorld)) > 0; }

    [[nodiscard]] mat4 worldToClip() const;
    /// To (u w, v w, nearness w, w). Nearness is linear across the screen: 1 / depth, or -depth if orthographic.
    [[nodiscard]] mat4 worldToScreen() const;

    /// The origin and the unit direction of the ray through a point in pixels. It starts at the near plane or, if
    /// that is cut away, at the clip plane.
    [[nodiscard]] std::pair<vec3, vec3> rayThrough(vec2 pixel) const;

    /// The pixels of `crop` that `box` may cover.
    [[nodiscard]] Rect cover(const Box& box) const;

    /// Sets the inputs of common/view.glsl.
    void bind(gl::Program& program) const;

private:
    [[nodiscard]] vec4 depthPlane() const { return {forward(), -dot(forward(), eye())}; }
};

}  // namespace rl
