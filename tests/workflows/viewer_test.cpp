#include "core/report/viewer/viewer.hpp"

#include <gmock/gmock.h>

#include "core/report/figure/plot.hpp"
#include "tests/workflows/workspace.hpp"

namespace rl {
namespace {

std::string greyPng(uint8_t level) { return encodeImage(Image8(64, 36, 3, level)); }

ViewerPage pageForBrowser() {
    const std::string markup = "<img id=injected src=x></script>" + std::string(80, 'w');
    const std::vector<Result> results{{.method = "a", .frames = {{{"x", 1}}}},
                                      {.method = markup, .frames = {{{"x", 2}}}}};
    return {.title = markup,
            .command = markup,
            .columns = {"name", "ms"},
            .reference = {{"reference", greyPng(10)}},
            .entries = {{"a", true, {"1"}, {{"x", 1}}, {{"a", greyPng(20)}}},
                        {markup,
                         false,
                         {"2"},
                         {{markup, 2}},
                         {{markup, greyPng(30), {{"Error", greyPng(40), {}, true}}}},
                         {},
                         {markup},
                         {{markup, markup}}}},
            .plots = {tradeOffPlot(results).svg()}};
}

}  // namespace

TEST(Viewer, WorksByKeyboardAndPointerAtPhoneWidthInChromium) {
    const Workspace work;
    if (work.shell("command -v chromium").code != 0) GTEST_SKIP() << "chromium is not installed";
    const std::string checks = readFile(REFLECTLAB_SOURCE_DIR "/tests/workflows/viewer_checks.js");
    work.write("index.html", fmt::format("{}<script>{}</script>", viewerHtml(pageForBrowser()), checks));
    const auto outcome = work.shell(
        "timeout 120 chromium --headless --no-sandbox --disable-gpu --user-data-dir=profile "
        "--disable-background-networking "
        "--host-resolver-rules='MAP * ~NOTFOUND' --virtual-time-budget=60000 --dump-dom index.html");
    const size_t title = outcome.out.find("<title>");
    ASSERT_NE(title, std::string::npos) << outcome.err;
    EXPECT_THAT(outcome.out.substr(title, 200), testing::StartsWith("<title>passed<"));
}

}  // namespace rl
