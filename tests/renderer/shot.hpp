#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/pipeline/renderer.hpp"
#include "tests/support/studio.hpp"

namespace rl::studio {

using Methods = std::vector<std::string>;
using Overrides = std::vector<std::pair<std::string, std::string>>;

/// One context for all tests, so that each shader compiles once. REFLECTLAB_TEST_DEVICE picks it, and
/// REFLECTLAB_TEST_AS_GPU has a software device driven as a GPU would be.
Device& sharedDevice();

/// Small, without MSAA, and with small, untraced probes and the ambient light, so that tests are quick and each pixel
/// shows one point.
Settings testSettings(const Overrides& overrides = {});

/// A linear picture, and the means to find a point of the world in it without the renderer's help.
struct Shot {
    Camera camera;
    ImageF image;

    [[nodiscard]] vec2 project(vec3 point) const;
    [[nodiscard]] vec3 pixel(ivec2 place) const;
    [[nodiscard]] vec3 at(vec3 point) const { return pixel(ivec2(project(point))); }
    /// Where a mirror floor at y = 0 shows the point.
    [[nodiscard]] vec3 inFloor(vec3 point) const { return at(point * vec3(1, -1, 1)); }
    /// The mean over (2 radius + 1)^2 pixels.
    [[nodiscard]] vec3 around(vec3 point, int radius) const;
    /// The pixels within 0.1 of a colour.
    [[nodiscard]] int count(vec3 color) const;
};

Shot shoot(Renderer& renderer, const Camera& camera);
Shot shoot(const Scene& scene, const Camera& camera, const Methods& chain, const Overrides& overrides = {});
Inspection inspectShot(const Scene& scene, const Camera& camera, const Methods& chain, const InspectionRequest& request,
                       const Overrides& overrides = {});

/// The mean absolute difference of all values, each clamped to 1.
double meanDifference(const ImageF& first, const ImageF& second);

MATCHER_P2(isColor, expected, tolerance,
           fmt::format("is within {} of ({}, {}, {})", tolerance, expected.r, expected.g, expected.b)) {
    *result_listener << fmt::format("which is ({}, {}, {})", arg.r, arg.g, arg.b);
    return all(lessThanEqual(abs(arg - expected), vec3(static_cast<float>(tolerance))));
}

inline auto isColor(vec3 expected) { return isColor(expected, 0.01); }

}  // namespace rl::studio
