#include <gmock/gmock.h>

#include "core/io/files.hpp"
#include "core/io/image_file.hpp"
#include "core/regression/check.hpp"
#include "core/regression/references.hpp"
#include "core/regression/verdict.hpp"
#include "tests/support/scratch_folder.hpp"

namespace rl {
namespace {

const std::filesystem::path goldensFolder = REFLECTLAB_SOURCE_DIR "/reference_images";

/// The goldens are llvmpipe's. A GPU filters textures and places samples in its own way.
DeviceRequest softwareDevice() {
    const std::vector<ListedDevice> devices = listDevices();
    const auto found = std::ranges::find_if(devices, &DeviceInfo::software);
    if (found == devices.end()) throw DeviceError("the goldens need Mesa's software driver");
    return {.index = found->index};
}

Image8 renderWith(Session& session, SceneRequest request, const std::string& option) {
    if (!option.empty()) request.options.flags.push_back(parseOverride(option, "the test"));
    Shot shot = session.prepare(makeJob(request, {}));
    shot.render();
    return shot.renderer().displayImage();
}

/// A small change to the picture of a golden's case.
struct RealChange {
    std::string caseName;
    std::string option;
    std::string sceneText;  ///< What to replace in the scene file, and by what.
    std::string replacement;
};

const std::vector<RealChange> realChanges{
    {"shadows", "", "name = \"mirror\"", "name = \"mirror\"\nshadow = false"},
    {"baked-probe", "", "name = \"pole\"", "name = \"pole\"\ndynamic = true"},  // Only its reflection goes.
    {"baked-probe", "", "name = \"lamp\"", "name = \"lamp\"\ndynamic = true"},
    {"baked-probe", "", "position = [0, 1.2, 0.6]", "position = [0.05, 1.2, 0.6]"},
    {"baked-probe", "", "[3.5, 4, 5]", "[3.6, 4, 5]"},
    {"baked-probe", "", "roughness = 0.3", "roughness = 0.35"},
    {"baked-probe", "probe.bounces=1"},
    {"baked-probe", "probe.parallax=none"},
    {"baked-probe", "probe.resolution=32"},
    {"mirror", "", "roughness = 0.3", "roughness = 0.25"},
    {"mirror", "", "roughness = 0.08", "roughness = 0.13"},
    {"mirror", "", "rotation = [0, -20, 0]", "rotation = [0, -20.5, 0]"},
    {"mirror", "", "color = 0.95", "color = 0.9"},
    {"mirror", "mirror.depth=1"},
    {"mirror", "mirror.scale=0.8"},
    {"ssr", "", "roughness = 0.3", "roughness = 0.35"},
    {"ssr", "", "radius = 0.015", "radius = 0.02"},
    {"ssr", "ssr.backfaces=off"},
    {"ssr", "ssr.backfaces=depth"},
    {"ssr", "ssr.max_distance=4"},
    {"ssr", "ssr.multiplier=0.95"},
    {"ssr", "ssr.edge_fade=0.05"},
    {"shadows", "", "texture_repeat = 2}", "texture_repeat = 2, normal_scale = 0.9}"},
    {"shadows", "", "emissive = [0.2, 0.5, 1.2]", "emissive = [0.23, 0.5, 1.2]"},
    {"shadows", "", "alpha = 0.5", "alpha = 0.55"},
    {"shadows", "", "intensity = 2.5", "intensity = 2.6"},
    {"shadows", "", "fov = 40", "fov = 40.1"},
    {"shadows", "exposure=0.05"},
    {"shadows", "time=0.1"},
};

}  // namespace

TEST(Goldens, Pass) {
    Session session(softwareDevice(), {});
    const RunSummary summary =
        runCheck({.suite = goldensFolder / "suite.toml", .baseCommand = "reflectlab check reference_images/suite.toml"},
                 session);
    EXPECT_EQ(summary.code, ExitCode::success) << summary.text << "scripts/update-goldens accepts them all.";
}

TEST(Goldens, EachFailsWithItsFeatureSwitchedOff) {
    const std::map<std::string, std::string> switches{
        {"shadows", "shadows.enabled=false"},
        {"ambient", "radiosity.enabled=true"},
        {"mirror", "method=none"},
        {"baked-probe", "method=none"},
        {"realtime-probe", "method=baked-probe"},
        {"ssr", "method=none"},
        {"sspr", "method=none"},
        {"sdf", "method=none"},
        {"raytraced", "method=none"},
        {"mirror+ssr+baked-probe", "method=mirror"},
        {"mirror-orthographic", "method=none"},
        {"probe-depth", "probe.parallax=box"},
        {"ssr-march", "method=none"},
        {"accumulation", "samples=1"},
    };
    Session session(softwareDevice(), {});
    ProtectedInputs inputs;
    const Suite suite = readSuite(goldensFolder / "suite.toml", {}, inputs);
    for (const Case& item : suite.cases) {
        ASSERT_TRUE(switches.contains(item.name)) << item.name;
        const Verdict verdict = judge(viewImage(referenceFile(suite, item, session.device().info())),
                                      {renderWith(session, item.request, switches.at(item.name))}, {}, item.tolerance);
        EXPECT_THAT(verdict.problems, testing::Not(testing::IsEmpty())) << item.name;
    }
}

TEST(DefaultGate, FailsEverySmallRealChange) {
    const ScratchFolder folder;
    std::filesystem::copy(goldensFolder, folder.path());
    ProtectedInputs inputs;
    const Suite suite = readSuite(folder / "suite.toml", {}, inputs);
    Session session(softwareDevice(), {});
    std::map<std::string, Image8> references;
    size_t edits = 0;
    for (const RealChange& change : realChanges) {
        SceneRequest request = std::ranges::find(suite.cases, change.caseName, &Case::name)->request;
        // Any edit would change the noise of the baked light, and so fail the gate for another reason than its own.
        request.options.flags.push_back(parseOverride("radiosity.enabled=false", "the test"));
        if (!references.contains(change.caseName)) references[change.caseName] = renderWith(session, request, "");
        if (!change.sceneText.empty()) {
            std::string text = readFile(request.scene);
            text.replace(text.find(change.sceneText), change.sceneText.size(), change.replacement);
            request.scene = folder.write(fmt::format("edit-{}.toml", ++edits), text);
        }
        const Verdict verdict = judge({references[change.caseName]}, {renderWith(session, request, change.option)}, {},
                                      driverNoiseTolerance());
        EXPECT_THAT(verdict.problems, testing::Not(testing::IsEmpty()))
            << change.caseName << ": " << change.option << change.replacement;
    }
}

}  // namespace rl
