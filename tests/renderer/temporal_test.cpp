#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

/// How a set and its camera move, with the frame's number.
struct Movement {
    std::string name;
    std::function<Camera(float)> camera;
    float pillarSpeed = 0;
    float floorSpeed = 0;
};

Set pillarsAt(const Movement& movement, float frame) {
    Set set(vec3(0.2F));
    Object& floor = set.addFloor(metal(0.3F), 20);
    floor.transform = at(movement.floorSpeed * frame, 0, 0);
    floor.dynamic = movement.floorSpeed != 0;
    for (const float x : {-1.5F, 0.0F, 1.5F}) {
        set.add(boxMesh({0.5F, 2, 0.5F}), at(x + movement.pillarSpeed * (frame - 8), 1, -1), unlit(white)).dynamic =
            movement.pillarSpeed != 0;
    }
    return set;
}

/// The error in frame 8.
double errorAfter(const Movement& movement, const std::string& denoise) {
    const Shot converged = shoot(pillarsAt(movement, 8), movement.camera(8), {"ssr"}, {{"reflections.rays", "32"}});
    Renderer renderer(sharedDevice(), pillarsAt(movement, 0));
    renderer.configure({"ssr"}, testSettings({{"reflections.denoise", denoise}}));
    for (int frame = 0; frame <= 8; ++frame) {
        renderer.pose(pillarsAt(movement, static_cast<float>(frame)));
        renderer.render(movement.camera(static_cast<float>(frame)));
    }
    return meanDifference(renderer.linearImage(), converged.image);
}

Camera still(float /*frame*/) { return lookingAt({0, 0, 0}, {0, 2, 6}); }

}  // namespace

TEST(Denoiser, TheSpatialOneBeatsNone) {
    EXPECT_LT(errorAfter({"still", still}, "spatial"), 0.6 * errorAfter({"still", still}, "off"));
}

TEST(Denoiser, TheTemporalOneBeatsTheSpatialOneWhateverMoves) {
    const auto strafing = [](float frame) {
        return lookingAt({0.15F * (frame - 8), 0, 0}, {0.15F * (frame - 8), 2, 6});
    };
    const auto orbiting = [](float frame) {
        return lookingAt({0, 0, 0}, {6 * std::sin(0.05F * frame), 2, 6 * std::cos(0.05F * frame)});
    };
    for (const Movement& movement : std::vector<Movement>{{"nothing", still},
                                                          {"a strafe", strafing},
                                                          {"an orbit", orbiting},
                                                          {"the pillars", still, 0.1F},
                                                          {"the floor", still, 0, 0.1F}}) {
        EXPECT_LT(errorAfter(movement, "temporal"), 0.95 * errorAfter(movement, "spatial")) << movement.name;
    }
}

TEST(Denoiser, TheTemporalOneLeavesNoTrailOfWhatHasGone) {
    Set set(vec3(0.2F));
    set.addFloor(metal(0.2F));
    set.add(boxMesh(vec3(2)), at(0, 1, -1), unlit(red)).dynamic = true;
    Renderer renderer(sharedDevice(), set);
    renderer.configure({"ssr"}, testSettings({{"reflections.denoise", "temporal"}}));
    for (int frame = 0; frame < 6; ++frame) renderer.render(still(0));
    EXPECT_THAT(shoot(renderer, still(0)).inFloor({0, 0.5F, 0}), isColor(red, 0.1));
    set.objects.back().transform = at(50, 1, -1);
    renderer.pose(set);
    EXPECT_THAT(shoot(renderer, still(0)).inFloor({0, 0.5F, 0}), isColor(vec3(0.2F)));
}

}  // namespace rl::studio
