// Mistakes that llvmpipe forgives and a GPU does not.

#include <limits>

#include "core/base/error.hpp"
#include "core/gl/egl_context.hpp"
#include "core/gl/handle.hpp"
#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

/// The second frame, so that history is read too.
ImageF pictureOver(float scratchFill, const Methods& chain, const Overrides& overrides) {
    Set set = showroom();
    set.lights.clear();  // They take long to compile, and their atlas is cleared whole.
    set.objects.erase(set.objects.begin(), set.objects.begin() + 5);  // Without walls, part of the view is sky.
    sharedDevice().scratchFill = scratchFill;
    Renderer renderer(sharedDevice(), set);
    renderer.configure(chain, testSettings(overrides).set("size", "161x119").set("probe.resolution", "16"));
    renderer.render(set.cameras[0]);
    const Shot shot = shoot(renderer, set.cameras[0]);
    sharedDevice().scratchFill.reset();
    return shot.image;
}

}  // namespace

TEST(Portability, NoPictureDependsOnAnUndefinedTexel) {
    const std::vector<std::pair<Methods, Overrides>> cases{
        {{"mirror", "ssr", "realtime-probe"}, {{"msaa", "4"}}},
        {{"mirror"}, {{"mirror.scale", "0.3"}, {"reflections.antialias", "true"}}},
        {{"mirror"}, {{"mirror.scale", "1.7"}, {"mirror.max_roughness", "0"}}},
        {{"ssr"}, {{"ssr.resolution", "adaptive"}, {"reflections.denoise", "temporal"}, {"ssr.guard_band", "0.1"}}},
        {{"sdf"}, {{"sdf.voxels", "5000"}}},
        {{"ssr"}, {{"ssr.resolution", "half"}, {"ssr.backfaces", "depth"}, {"reflections.bounces", "3"}}},
        {{"sspr", "baked-probe"}, {{"probe.parallax", "depth"}, {"ao.enabled", "true"}}},
        {{"pathtraced"}, {{"pathtraced.paths", "1"}, {"pathtraced.bounces", "5"}, {"post.chain", "edges"}}},
        {{"raytraced"}, {{"samples", "2"}, {"reflections.rays", "2"}, {"post.chain", "edges"}}},
    };
    for (const auto& [chain, overrides] : cases) {
        const ImageF clean = pictureOver(0, chain, overrides);
        for (const float fill : {1.0F, std::numeric_limits<float>::quiet_NaN()}) {
            EXPECT_TRUE(pictureOver(fill, chain, overrides) == clean)
                << chain[0] << ' ' << overrides[0].first << ' ' << overrides[0].second << " over " << fill;
        }
    }
}

TEST(Portability, TestsRunWithDebugOutputFatal) {
    sharedDevice();
    EXPECT_NE(gl::limit(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_DEBUG_BIT, 0);
    glDebugMessageInsert(GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, 0, GL_DEBUG_SEVERITY_MEDIUM, -1,
                         "planted");
    EXPECT_THROW(gl::checkErrors(), DeviceError);
    EXPECT_NO_THROW(gl::checkErrors());
}

}  // namespace rl::studio
