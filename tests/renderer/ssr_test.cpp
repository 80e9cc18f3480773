#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

const Camera floorCamera = lookingAt({0, 0.2F, 0}, {0, 2, 6});

Set overMirrorFloor(Mesh mesh, const mat4& transform) {
    Set set(blue);
    set.addFloor(metal(0));
    set.add(std::move(mesh), transform, unlit(red));
    return set;
}

class SsrTracer : public testing::TestWithParam<const char*> {
protected:
    static Shot trace(const Scene& scene, const Camera& camera, Overrides overrides = {}) {
        overrides.emplace_back("ssr.tracer", GetParam());
        return shoot(scene, camera, {"ssr"}, overrides);
    }
};

}  // namespace

INSTANTIATE_TEST_SUITE_P(All, SsrTracer, testing::Values("hiz", "dda", "march"));

TEST_P(SsrTracer, LeavesTheGapUnderAFloatingSphereClear) {
    const Set set = overMirrorFloor(sphereMesh(0.5F), at(0, 1.3F, 0));
    for (const std::string backfaces : {"off", "depth", "shaded"}) {
        for (const std::string msaa : {"1", "4"}) {
            const Shot shot = trace(set, floorCamera, {{"ssr.backfaces", backfaces}, {"msaa", msaa}});
            EXPECT_THAT(shot.inFloor({0, 1.3F, 0.4F}), isColor(red)) << backfaces;
            for (const float height : {0.0F, 0.3F, 0.6F})
                EXPECT_THAT(shot.around({0, -height, 0}, 1), isColor(blue)) << backfaces;
        }
    }
}

TEST_P(SsrTracer, ReflectsARaisedSphereWholeAgainstTheSky) {
    const Set set = overMirrorFloor(sphereMesh(0.6F), at(0, 1.8F, -1));
    const Camera low = lookingAt({0, 0, 0}, {0, 1, 6});
    const int direct = shoot(set, low, {"none"}).count(red);
    const int expected = shoot(set, low, {"mirror"}).count(red) - direct;
    // Counted by what is no longer sky, so that a hole shows.
    EXPECT_NEAR(160 * 120 - trace(set, low).count(blue) - direct, expected, 0.08 * expected);
}

TEST_P(SsrTracer, GivesAnUndersideItsOwnColourOrNone) {
    Set set(blue);
    set.addFloor(metal(0));
    Mesh table = boxMesh({2, 0.1F, 2});
    for (const vec3 normal : table.normals) table.colors.emplace_back(normal.y < 0 ? green : red, 1);
    set.add(table, at(0, 1, 0), unlit(white));
    for (const float z : {-0.6F, 0.0F, 0.6F}) {
        EXPECT_THAT(trace(set, floorCamera).inFloor({0, 0.95F, z}), isColor(green));
        EXPECT_THAT(trace(set, floorCamera, {{"ssr.backfaces", "depth"}}).inFloor({0, 0.95F, z}), isColor(blue));
    }
}

TEST_P(SsrTracer, ReachesTheSameStripesFromAnyDistance) {
    Set set(blue);
    set.addFloor(metal(0));
    const auto heightOf = [](int stripe) { return 0.25F + 0.5F * static_cast<float>(stripe); };
    for (int stripe = 0; stripe < 4; ++stripe)
        set.add(boxMesh(vec3(0.5F)), at(0, heightOf(stripe), 0), unlit(stripe % 2 == 0 ? red : green));
    for (const float away : {5.0F, 15.0F, 45.0F}) {
        const Shot shot = trace(set, lookingAt({0, 0, 0}, {0, 0.4F * away, away}, 5.5F / away));
        for (int stripe = 0; stripe < 4; ++stripe) {
            EXPECT_THAT(shot.inFloor({0, heightOf(stripe), 0.25F}), isColor(stripe % 2 == 0 ? red : green)) << away;
        }
    }
}

TEST(Ssr, HiZFindsTheHitsOfThePerPixelWalkAtOddSizes) {
    const Set set = showroom();
    for (const std::string size : {"257x255", "321x181"}) {
        const auto recordsOf = [&](const std::string& tracer) {
            const Overrides overrides{{"size", size}, {"ssr.tracer", tracer}, {"ssr.steps", "2000"}};
            return inspectShot(set, set.cameras[0], {"ssr"}, {.dumps = {"ssr/trace"}}, overrides)
                .dumps.at("ssr/trace.records");
        };
        const ImageF hiz = recordsOf("hiz");
        const ImageF dda = recordsOf("dda");
        int hits = 0;
        int differing = 0;
        for (size_t i = 0; i < hiz.values.size(); i += 4) {
            const bool hit = dda.values[i + 3] == 0 || dda.values[i + 3] == 1;
            hits += hit ? 1 : 0;
            // Rounding decides between two pixels where a ray meets a surface on the edge between them.
            const vec2 apart =
                abs(vec2(hiz.values[i] - dda.values[i], hiz.values[i + 1] - dda.values[i + 1])) * vec2(dda.size());
            differing += hit && std::max(apart.x, apart.y) > 1.5F ? 1 : 0;
        }
        EXPECT_GT(hits, 10000);
        EXPECT_LT(differing, hits / 2000) << size;
    }
}

TEST(Ssr, ANearMirrorIsSmoothAndSteady) {
    for (const float roughness : {0.0F, 0.04F, 0.1F}) {
        Set set(blue);
        set.addFloor(metal(roughness));
        set.add(quadMesh({3, 2}), at(0, 1, -1), unlit(red));
        for (const std::string method : {"ssr", "mirror"}) {
            const Shot first = shoot(set, floorCamera, {method});
            for (const std::string seed : {"1", "2"}) {
                const Shot shot = shoot(set, floorCamera, {method}, {{"seed", seed}});
                EXPECT_LT(meanDifference(shot.image, first.image), 0.003) << method << roughness;
                EXPECT_THAT(shot.around({0, -1, -1}, 8), isColor(red, 0.003)) << method << roughness;
            }
        }
    }
}

TEST(Ssr, RoughReflectionsAreSharpAtTheContactAndSoftFarFromIt) {
    Set set;
    set.addFloor(metal(0.3F));
    set.add(quadMesh({3, 2.5F}), at(-1.5F, 1.25F, 0), unlit(red));
    const Camera camera = lookingAt({0, 0, 0}, {0, 4, 6});
    const Shot reference = shoot(set, camera, {"raytraced"}, {{"reflections.rays", "64"}});
    for (const std::string rough : {"blur", "stochastic"}) {
        for (const std::string resolution : {"full", "adaptive", "half"}) {
            const Shot shot =
                shoot(set, camera, {"ssr"}, {{"reflections.rough", rough}, {"ssr.resolution", resolution}});
            for (const vec3 point : {vec3(-0.3F, -0.2F, 0), vec3(0.3F, -0.2F, 0), vec3(-0.15F, -1.6F, 0)}) {
                EXPECT_NEAR(shot.around(point, 1).r, reference.around(point, 1).r, 0.17) << rough << resolution;
            }
            EXPECT_LT(shot.around({-0.15F, -1.6F, 0}, 1).r, shot.around({-0.15F, -0.2F, 0}, 1).r - 0.08F)
                << rough << resolution;
        }
    }
}

TEST(Ssr, AGuardBandOrRaytracingFindsWhatIsOffScreen) {
    const Set set = overMirrorFloor(quadMesh(vec2(1)), at(0, 2.2F, 0));
    const Camera down = lookingAt({0, -1, 0}, {0, 2, 6});
    const vec3 point(0, 2.2F, 0);
    EXPECT_THAT(shoot(set, down, {"ssr"}).inFloor(point), isColor(blue));
    EXPECT_THAT(shoot(set, down, {"ssr"}, {{"ssr.guard_band", "0.3"}}).inFloor(point), isColor(red));
    EXPECT_THAT(shoot(set, down, {"ssr", "raytraced"}).inFloor(point), isColor(red));
}

TEST(Ssr, FadesAndBlendsAsUnitysPropertiesDo) {
    const Set set = overMirrorFloor(quadMesh({2, 2}), at(0, 1, -2));
    const Camera camera = lookingAt({0, 0, 0}, {0, 2, 4});
    const auto colorWith = [&](const Overrides& overrides) {
        return shoot(set, camera, {"ssr"}, overrides).at(vec3(0));
    };
    EXPECT_THAT(colorWith({{"ssr.multiplier", "0.5"}}), isColor(0.5F * red));
    EXPECT_THAT(colorWith({{"ssr.blend", "additive"}}), isColor(red + blue));
    // The ray is sqrt(5) long, and meets the view ray at a cosine of 0.6.
    EXPECT_THAT(colorWith({{"ssr.max_distance", "4"}, {"ssr.distance_fade", "4"}}),
                isColor(mix(blue, red, 1 - std::sqrt(5.0F) / 4), 0.02));
    EXPECT_THAT(colorWith({{"ssr.fresnel_fade", "1"}, {"ssr.fresnel_power", "2"}}),
                isColor(mix(blue, red, 0.36F), 0.02));
    const float fromTop = Shot{camera, ImageF(160, 120, 3)}.project({0, 1, -2}).y / 120;
    EXPECT_THAT(colorWith({{"ssr.edge_fade", "0.5"}}), isColor(mix(blue, red, 2 * fromTop), 0.03));
}

}  // namespace rl::studio
