#include "core/regression/suite.hpp"

#include <gmock/gmock.h>

#include <sstream>

#include "core/base/error.hpp"
#include "core/batch/job_list.hpp"
#include "core/batch/shard.hpp"
#include "tests/support/scratch_folder.hpp"

namespace rl {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::ThrowsMessage;

namespace {

Settings optionsOf(const SceneRequest& request) {
    return Settings().apply(request.options.config).apply(request.options.flags);
}

}  // namespace

class SuiteFile : public testing::Test {
protected:
    [[nodiscard]] Suite read(std::string_view text, const OptionLayers& commandLine = {}) const {
        ProtectedInputs inputs;
        return readSuite(folder.write("suite.toml", text), commandLine, inputs);
    }

    ScratchFolder folder;
};

TEST_F(SuiteFile, AMatrixGivesEveryCombination) {
    const Suite suite = read(R"([[case]]
name = "{scene}/top"
matrix.scene = ["a.glb", "rooms/b.glb"]
matrix.ssr.steps = [8, 16]
)");
    EXPECT_THAT(suite.cases, ElementsAre(Field(&Case::name, "a/top-8"), Field(&Case::name, "a/top-16"),
                                         Field(&Case::name, "b/top-8"), Field(&Case::name, "b/top-16")));
    EXPECT_EQ(suite.cases[3].request.scene, folder / "rooms/b.glb");
    EXPECT_EQ(optionsOf(suite.cases[3].request).integer("ssr.steps"), 16);
    EXPECT_EQ(suite.references, folder / "reference_images");
}

TEST_F(SuiteFile, ACaseOutranksTheDefaultsAndAFlagOutranksBoth) {
    const Suite suite = read(R"([defaults]
scene = "a.glb"
size = "8x8"
samples = 2
seed = 2
tolerance = {max_spot = 9, max_flip = 0.5}
[[case]]
name = "a"
samples = 3
seed = 3
tolerance.max_flip = 0.25
)",
                             {.flags = {{"seed", "4"}}});
    const Settings settings = optionsOf(suite.cases[0].request);
    EXPECT_EQ(settings.size("size"), ivec2(8, 8));
    EXPECT_EQ(settings.integer("samples"), 3);
    EXPECT_EQ(settings.integer("seed"), 4);
    Tolerance expected = driverNoiseTolerance();
    expected["max_spot"] = 9;
    expected["max_flip"] = 0.25F;
    EXPECT_EQ(suite.cases[0].tolerance, expected);
}

TEST_F(SuiteFile, ANameCannotLeaveItsFolder) {
    for (const std::string name : {"../a", "/a", "a/../../b", "a/ ../b", "", ".", "a/", "a@b", R"(a\\b)", R"(a\tb)"}) {
        EXPECT_THAT([&] { return read("[[case]]\nscene = 'a.glb'\nname = \"" + name + "\""); },
                    ThrowsMessage<InputError>(HasSubstr("cannot name a case")))
            << name;
    }
}

TEST_F(SuiteFile, AMistakeIsNamedWithItsLine) {
    const std::map<std::string, std::string> mistakes{
        {"tolerance.max_flop = 1", "max_flip"},
        {"sise = '8x8'", "size"},
        {"method = 'sr'", "ssr"},
        {"matrix.seed = []", "no values"},
        {"timing.max_slowdown = -1", "max_slowdown"},
    };
    for (const auto& mistake : mistakes) {
        EXPECT_THAT([&] { return read("[[case]]\nname = 'a'\nscene = 'a.glb'\n" + mistake.first); },
                    ThrowsMessage<InputError>(testing::AllOf(HasSubstr("suite.toml:4"), HasSubstr(mistake.second))));
    }
}

TEST_F(SuiteFile, NeedsCasesWithDistinctNames) {
    EXPECT_THAT([&] { return read("references = 'r'"); }, ThrowsMessage<InputError>(HasSubstr("no [[case]]")));
    EXPECT_THAT([&] { return read("defaults.scene = 'a.glb'\ncase = [{name = 'a'}, {name = 'A'}]"); },
                ThrowsMessage<InputError>(HasSubstr("two cases")));
}

TEST(JobLines, ReadLikeTablesAndFailAlone) {
    std::istringstream lines(
        "\xEF\xBB\xBF"
        R"({"scene": "é.glb", "output": "a.png", "ssr": {"steps": 8}, "camera": null})"
        "\r\n\r\n"
        "{broken\n"
        R"({"scene": "a.glb", "output": "../b.png"})"
        "\n"
        R"({"scene": "a.glb", "output": "c.exr", "matrix": {"seed": [1, 2]}})");
    ProtectedInputs inputs;
    const std::vector<BatchJob> jobs = readJobLines(lines, "stdin", {.outputFolder = "out"}, inputs);
    ASSERT_EQ(jobs.size(), 5);
    EXPECT_EQ(jobs[0].request.scene, "é.glb");
    EXPECT_EQ(optionsOf(jobs[0].request).integer("ssr.steps"), 8);
    EXPECT_EQ(jobs[1].name, "stdin line 3");
    EXPECT_THAT(jobs[1].error, HasSubstr("not JSON"));
    EXPECT_THAT(jobs[2].error, HasSubstr("outside the output folder"));
    EXPECT_EQ(jobs[4].output, "out/c-2.exr");
}

TEST(Shard, CountsFromOne) {
    EXPECT_TRUE(Shard::parse("2/3").takes(4));
    EXPECT_FALSE(Shard::parse("2/3").takes(5));
    for (const char* text : {"0/3", "4/3", "1", "1/0", "1.5/3", "a/b", "1/2/3"})
        EXPECT_THROW(Shard::parse(text), InputError) << text;
}

}  // namespace rl
