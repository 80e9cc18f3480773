#include <gmock/gmock.h>

#include "core/gl/missing_driver.hpp"
#include "tests/workflows/workspace.hpp"

namespace rl {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// Runs the program on the cards of tests/mock_driver.
class MockCards : public testing::Test {
protected:
    MockCards() {
        work_.write("scene.toml",
                    "options = { size = '16x9', method = 'none', lights = 'file' }\n"
                    "[[shape]]\ntype = 'box'\nmaterial = { color = [1, 0, 0], unlit = true }");
    }

    [[nodiscard]] Workspace::Outcome run(const std::string& variables, const std::string& arguments) const {
        return work_.shell(fmt::format("env -u CUDA_VISIBLE_DEVICES LD_PRELOAD={} {} {} {}",
                                       shellQuote(REFLECTLAB_MOCK_DRIVER), variables, shellQuote(REFLECTLAB_PROGRAM),
                                       arguments));
    }

    /// What it says when it opens the device, which it does before it finds that the scene is missing.
    [[nodiscard]] std::string opening(const std::string& variables, const std::string& flags = "") const {
        return run(variables, "render absent.obj -o a.png " + flags).err;
    }

    Workspace work_;
};

}  // namespace

TEST(Devices, WithoutAnEglVendorTheErrorSaysWhatToInstall) {
    const Workspace work;
    for (const char* command : {"devices", "render scene.toml -m none -o a.png"}) {
        const auto outcome = work.shell(fmt::format("env -u DISPLAY __EGL_VENDOR_LIBRARY_FILENAMES=absent.json {} {}",
                                                    shellQuote(REFLECTLAB_PROGRAM), command));
        EXPECT_EQ(outcome.code, 3) << command;
        EXPECT_THAT(outcome.err, testing::HasSubstr("libegl-mesa0"));
    }
}

TEST(Devices, SoftwareIsReportedAndRefusedWhereAGpuIsRequired) {
    const Workspace work;
    const std::string onSoftware = fmt::format(
        "render scene.toml -m none -o a.png --device $({} devices | awk '$2 == \"software\" {{ print $1; exit }}')",
        shellQuote(REFLECTLAB_PROGRAM));
    const auto refused = work.run(onSoftware + " --require-gpu");
    EXPECT_EQ(refused.code, 3);
    EXPECT_THAT(refused.err, testing::HasSubstr("renders in software"));
    EXPECT_FALSE(std::filesystem::exists(work.path() / "a.png"));
    EXPECT_THAT(work.run(onSoftware).err, testing::HasSubstr("llvmpipe"));
    EXPECT_EQ(work.run("render scene.toml -m none -o a.png --device 99").code, 3);
}

TEST(Devices, AGpuWithoutItsDriverIsNamedWithTheCure) {
    const ScratchFolder root;
    root.write("dev/nvidiactl", "");
    root.write("dev/dri/renderD128", "");
    EXPECT_EQ(nvidiaDriverAdvice(root.path()) + mesaDriverAdvice(root.path()), "");
    root.write("dev/nvidia3", "");
    EXPECT_THAT(nvidiaDriverAdvice(root.path()),
                AllOf(HasSubstr("nvidia3"), HasSubstr("CAPABILITIES=graphics"), HasSubstr("10_nvidia.json")));
    create_directories(root / "sys/class/drm/renderD128/device");
    create_symlink("../../bus/pci/drivers/amdgpu", root / "sys/class/drm/renderD128/device/driver");
    EXPECT_THAT(mesaDriverAdvice(root.path()), AllOf(HasSubstr("amdgpu"), HasSubstr("libegl-mesa0")));
}

TEST_F(MockCards, AreListedAndChosenByUuidOrPciAddress) {
    EXPECT_THAT(run("", "devices").out, testing::ContainsRegex("Mock B.* 0000:3b:00.0 +GPU-abababab-abab-abab-abab-"));
    EXPECT_THAT(opening("", "--device GPU-aaaaaaaa-aaaa-aaaa-aaaa-aaaaaaaaaaaa"), HasSubstr("Mock A"));
    EXPECT_THAT(opening("", "--device ABABABAB"), HasSubstr("Mock B"));
    EXPECT_THAT(opening("", "--device 00000000:3B:00.0"), HasSubstr("Mock B"));
    EXPECT_THAT(opening("", "--device a:0.0"), HasSubstr("Mock A"));
    EXPECT_THAT(opening("", "--device GPU-a"), HasSubstr("several devices"));
    EXPECT_EQ(run("", "render scene.toml -o a.png --device 0000:ff:00.0").code, 3);
    EXPECT_EQ(run("", "render scene.toml -o a.png --device first").code, 2);
}

TEST_F(MockCards, TheSchedulersGpuIsTaken) {
    EXPECT_THAT(opening(""), HasSubstr("Mock C"));
    EXPECT_THAT(opening("CUDA_VISIBLE_DEVICES=0"), HasSubstr("Mock A"));
    EXPECT_THAT(opening("CUDA_VISIBLE_DEVICES=1,2"), HasSubstr("Mock B"));
    EXPECT_THAT(opening("CUDA_VISIBLE_DEVICES=GPU-abab,GPU-cc"), HasSubstr("Mock B"));
    EXPECT_THAT(opening("CUDA_VISIBLE_DEVICES=0", "--device 2"), HasSubstr("Mock B"));
    for (const char* none : {"", "-1", "NoDevFiles"}) {
        EXPECT_THAT(opening(fmt::format("CUDA_VISIBLE_DEVICES={}", none)), HasSubstr("llvmpipe"));
    }
    EXPECT_THAT(opening("CUDA_VISIBLE_DEVICES=3"), HasSubstr("names none of the 3"));
    EXPECT_THAT(opening("CUDA_VISIBLE_DEVICES=MIG-aaaaaaaa"), HasSubstr("MIG instance"));
}

TEST_F(MockCards, AResetFailsOneJobAndTheSameCardRendersTheRest) {
    work_.write("jobs.toml", "[[job]]\nscene = 'scene.toml'\noutput = '{seed}.png'\nmatrix.seed = [1, 2, 3]");
    const auto batch = run("MOCK_RESET_AT=2", "batch jobs.toml --device 2");
    EXPECT_EQ(batch.code, 3);
    EXPECT_THAT(batch.out, AllOf(HasSubstr("was reset"), HasSubstr("2 rendered"), HasSubstr("1 failed")));
    EXPECT_THAT(batch.err, testing::ContainsRegex("opened again.*Mock B"));
    EXPECT_FALSE(exists(work_ / "2.png"));
    EXPECT_EQ(work_.image("3.png").values, work_.image("1.png").values);

    work_.write("suite.toml", "[[case]]\nscene = 'scene.toml'\nname = 'a'\nmatrix.seed = [1, 2, 3]");
    EXPECT_THAT(run("MOCK_RESET_AT=1", "check suite.toml --update").out, HasSubstr("1 failed, 2 updated"));
    EXPECT_THAT(run("MOCK_RESET_AT=1 MOCK_STAYS_DOWN=1", "batch jobs.toml").out, HasSubstr("3 failed"));
}

}  // namespace rl
