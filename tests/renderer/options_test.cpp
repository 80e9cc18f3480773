#include <algorithm>
#include <cmath>

#include "core/options/declare.hpp"
#include "tests/renderer/shot.hpp"

namespace rl::studio {
namespace {

std::vector<std::string> extremesOf(const Option& option) {
    switch (option.type) {
        case Option::Type::boolean:
            return {"true", "false"};
        case Option::Type::choice:
            return {option.choices.begin(), option.choices.end()};
        case Option::Type::size:
            return {"1x1", "8192x1", "1x8192"};
        case Option::Type::integer:
        case Option::Type::number:
        case Option::Type::length:
            return {fmt::format("{}", option.min), fmt::format("{}", option.max)};
        default:
            return {};
    }
}

/// A chain in which the option has an effect, and what else that takes.
std::pair<Methods, Overrides> contextFor(std::string_view key) {
    if (key == "samples" || key == "reflections.rays")
        return {{key == "samples" ? "none" : "ssr"}, {{"size", "2x2"}, {"reflections.denoise", "off"}}};
    if (key == "radiosity.resolution")
        return {{"none"}, {{"radiosity.enabled", "true"}, {"radiosity.passes", "1"}, {"radiosity.rays", "16"}}};
    if (key.starts_with("radiosity."))
        return {{"none"}, {{"radiosity.enabled", "true"}, {"radiosity.resolution", "2"}}};
    if (key.starts_with("ao.")) return {{"none"}, {{"ao.enabled", "true"}}};
    if (key == "probe.resolution")
        return {{"baked-probe"}, {{"probe.bounces", "1"}, {"probe.count", "1"}, {"probe.parallax", "depth"}}};
    if (key == "probe.steps") return {{"baked-probe"}, {{"probe.parallax", "depth"}}};
    if (key == "ssr.stride" || key == "ssr.refinements") return {{"ssr"}, {{"ssr.tracer", "march"}}};
    if (key.starts_with("sdf.")) return {{"sdf"}, {}};
    if (key.starts_with("probe.")) return {{"realtime-probe"}, {}};
    if (key.starts_with("mirror.")) return {{"mirror", "sspr"}, {}};
    return {{"ssr"}, {}};
}

}  // namespace

TEST(Options, EveryExtremeGivesFinitePixels) {
    Set set(vec3(0.5F));
    set.addFloor(metal(0.15F));
    set.add(sphereMesh(0.5F, 8), at(0, 0.5F, 0), plastic(red, 0.15F));
    set.lights = {{.type = LightType::spot, .intensity = vec3(20), .position = {0, 3, 0}}};
    Renderer renderer(sharedDevice(), set);

    std::vector<Option> options = declare::renderOptions();
    std::ranges::copy(declare::methodOptions(), std::back_inserter(options));
    for (const Option& option : options) {
        for (const std::string& value : extremesOf(option)) {
            if (option.key == "msaa" && value == "8" && sharedDevice().info().software) continue;  // It has 4 at most.
            auto [chain, overrides] = contextFor(option.key);
            overrides.insert(overrides.begin(), {{"size", "33x17"}, {"probe.resolution", "16"}});
            overrides.emplace_back(option.key, value);
            renderer.configure(chain, testSettings(overrides));
            const ImageF image = shoot(renderer, lookingAt({0, 0, 0}, {0, 1, 3})).image;
            EXPECT_TRUE(std::ranges::all_of(image.values, [](float v) { return std::isfinite(v) && v >= 0; }))
                << option.key << " = " << value;
            EXPECT_GT(std::ranges::max(image.values), 0) << option.key << " = " << value;
        }
    }
}

}  // namespace rl::studio
