#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

/// A chrome ball and a rough one, in a room of fine checks.
Set ballsInCheckedRoom() {
    Set set;
    Material checks = unlit(white);
    checks.texture(Slot::baseColor) =
        textureOf(16, [](int x, int y) { return vec4(vec3((x + y) % 2 == 0 ? 0.0F : 255.0F), 255); });
    set.addWalls({{-4, -2, -4}, {4, 2, 4}}, checks);
    set.add(sphereMesh(0.5F), at(-0.6F, 0, 0), metal(0));
    set.add(sphereMesh(0.5F), at(0.6F, 0, 0), plastic(red, 0.4F));
    set.cameras = {lookingAt({0, 0, 0}, {0, 0.5F, 3})};
    return set;
}

}  // namespace

TEST(Lookup, InTheForwardPassGivesTheSamePictureInFewerPasses) {
    const Set set = ballsInCheckedRoom();
    for (const std::string method : {"none", "baked-probe"}) {
        Renderer renderer(sharedDevice(), set);
        renderer.configure({method}, testSettings({{"reflections.lookup", "forward"}}));
        EXPECT_THAT(renderer.render(set.cameras[0]),
                    testing::Each(testing::Field(&PassTime::name, testing::Not(testing::EndsWith("/lookup")))));
        EXPECT_LT(meanDifference(renderer.linearImage(), shoot(set, set.cameras[0], {method}).image), 2e-4) << method;
    }
}

TEST(Lookup, InTheForwardPassLeavesAovsAndEffectsTheirSurfaces) {
    const Set set = ballsInCheckedRoom();
    const Overrides forward{{"reflections.lookup", "forward"}};
    const InspectionRequest request{.aovs = {"depth", "reflection"}};
    const Inspection seen = inspectShot(set, set.cameras[0], {"baked-probe"}, request, forward);
    for (const auto& [name, aov] : inspectShot(set, set.cameras[0], {"baked-probe"}, request).aovs) {
        EXPECT_TRUE(seen.aovs.at(name).values == aov.values) << name;
    }
    EXPECT_TRUE(shoot(set, set.cameras[0], {"baked-probe"}, {forward[0], {"post.chain", "edges"}}).image ==
                shoot(set, set.cameras[0], {"baked-probe"}, {{"post.chain", "edges"}}).image);
}

TEST(Lookup, AntialiasingComesNearerToManySamples) {
    const Set set = ballsInCheckedRoom();
    const Camera camera = lookingAt({-0.6F, 0, 0}, {-0.6F, 0, 3}, 0.2F);  // The chrome ball fills the view.
    const auto picture = [&](Overrides overrides) {
        overrides.insert(overrides.end(), {{"size", "32x32"}, {"texture.filter", "bilinear"}});
        return shoot(set, camera, {"baked-probe"}, overrides).image;
    };
    const ImageF converged = picture({{"samples", "64"}});
    for (const std::string place : {"pass", "forward"}) {
        EXPECT_LT(
            meanDifference(picture({{"reflections.antialias", "true"}, {"reflections.lookup", place}}), converged),
            0.4 * meanDifference(picture({}), converged))
            << place;
    }
}

}  // namespace rl::studio
