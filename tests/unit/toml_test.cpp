#include "core/options/toml.hpp"

#include <gmock/gmock.h>

#include "tests/support/input_error.hpp"

namespace rl {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TomlValue document(std::string_view text) { return TomlValue::parse(text, "in/a.toml"); }

Settings configured(std::string_view text) { return Settings().apply(document(text).options()); }

}  // namespace

TEST(Toml, TablesAndDottedKeysAreOptions) {
    const Settings settings = configured(
        "size = [64, 36]\nenvironment.map = 'sky.exr'\ncamera = 1\n[ssr]\nsteps = 8.0\nbackfaces = false\nthickness = "
        "1");
    EXPECT_EQ(settings.size("size"), ivec2(64, 36));
    EXPECT_EQ(settings.text("environment.map"), "in/sky.exr");
    EXPECT_EQ(settings.text("camera"), "1");
    EXPECT_EQ(settings.integer("ssr.steps"), 8);
    EXPECT_TRUE(settings.is("ssr.backfaces", "off"));
    EXPECT_EQ(settings.length("ssr.thickness"), 1);
}

TEST(Toml, AFileSavedOnWindowsReadsTheSame) {
    EXPECT_TRUE(configured("\xEF\xBB\xBFsamples = 4\r\n[ssr]\r\nsteps = 8\r\n") ==
                configured("samples = 4\nssr.steps = 8"));
}

TEST(Toml, ErrorsNameFileLineAndColumn) {
    EXPECT_THAT(inputError([] { configured("\n[ssr]\nsteps = 0"); }), StartsWith("in/a.toml:3:9: ssr.steps must be"));
    EXPECT_THAT(inputError([] { document("a = 1\nb = "); }), StartsWith("in/a.toml:2:"));
    EXPECT_EQ(inputError([] { std::ignore = document("at = [1, 2]").at("at").vector<3>(); }),
              "in/a.toml:1:6: at must be a list of 3 numbers, not [ 1, 2 ].");
    for (const char* text : {"x = nan", "x = inf", "x = 1e300", "x = '1'", "x = true"}) {
        EXPECT_THAT(inputError([&] { std::ignore = document(text).at("x").number(); }), HasSubstr("a finite number"))
            << text;
    }
}

TEST(Toml, AKeyThatNobodyReadsIsAnError) {
    const TomlValue file = document("[[light]]\nrange = 1\n[[light]]\nrnage = 2");
    for (const TomlValue& light : file.list("light")) std::ignore = light.find("range");
    EXPECT_THAT(inputError([&] { file.rejectUnread(); }),
                StartsWith("in/a.toml:4:9: unknown key 'rnage'. Did you mean 'range'?"));
}

TEST(Toml, AMissingKeyPointsAtItsMisspelling) {
    EXPECT_THAT(inputError([] { std::ignore = document("\nsecne = 'a'").at("scene"); }), StartsWith("in/a.toml:2:"));
    EXPECT_THAT(inputError([] { std::ignore = document("x = 1").at("scene"); }), HasSubstr("needs the key 'scene'"));
}

}  // namespace rl
