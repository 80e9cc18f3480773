#include <gmock/gmock.h>

#include "tests/workflows/workspace.hpp"

namespace rl {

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

}  // namespace rl
