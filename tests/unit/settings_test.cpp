#include "core/options/settings.hpp"

#include <gmock/gmock.h>

#include <random>

#include "core/options/presets.hpp"
#include "tests/support/input_error.hpp"

namespace rl {

using testing::AllOf;
using testing::HasSubstr;

TEST(Settings, ReadValuesAsPeopleTypeThem) {
    Settings settings;
    settings.set("SSR.Backfaces", " Depth ").set("ssr.max-distance", "3").set("samples", "16.0");
    settings.set("shadows.enabled", "Off").set("size", "64 × 36").set("exposure", "+1.5");
    EXPECT_TRUE(settings.is("ssr.backfaces", "depth"));
    EXPECT_EQ(settings.length("ssr.max_distance"), 3);
    EXPECT_EQ(settings.integer("samples"), 16);
    EXPECT_FALSE(settings.boolean("shadows.enabled"));
    EXPECT_EQ(settings.size("size"), ivec2(64, 36));
    EXPECT_EQ(settings.number("exposure"), 1.5F);
    EXPECT_EQ(settings.changed().size(), 6U);
    EXPECT_TRUE(settings.set("msaa", "4.0").is("msaa", "4"));
}

TEST(Settings, RefuseWhatIsOutOfRangeOrAmbiguous) {
    for (const char* value : {"0", "1.5", "1e9", "4,0", "4 samples", "nan", "inf", "0x10", ""}) {
        EXPECT_THAT(inputError([&] { Settings().set("samples", value); }), HasSubstr("a whole number from 1 to"))
            << value;
    }
    for (const char* value : {"640", "640x", "0x10", "1x2x3", "99999x1"}) {
        EXPECT_THAT(inputError([&] { Settings().set("size", value); }), HasSubstr("WIDTHxHEIGHT")) << value;
    }
}

TEST(Settings, ErrorsGiveThePlaceWhatIsAllowedAndASuggestion) {
    EXPECT_EQ(inputError([] { Settings().set("ssr.backfaces", "shadde", "a.toml:3:1"); }),
              "a.toml:3:1: ssr.backfaces must be off, depth or shaded, not 'shadde'. Did you mean 'shaded'?");
    EXPECT_THAT(inputError([] { Settings().set("ssr.stesp", "1", "--set"); }),
                AllOf(HasSubstr("--set: "), HasSubstr("'ssr.steps'?")));
    EXPECT_THAT(inputError([] { Settings().set("backfaces", "off"); }), HasSubstr("'ssr.backfaces'?"));
}

TEST(Settings, LengthsInMetresAreConvertedAndOthersAreNot) {
    const Settings settings = Settings().set("ssr.thickness", "0.5 m").set("ssr.max_distance", "20");
    EXPECT_EQ(settings.text("ssr.thickness"), "0.5m");
    EXPECT_EQ(settings.withMetresAs(1000).length("ssr.thickness"), 500);
    EXPECT_EQ(settings.withMetresAs(1000).length("ssr.max_distance"), 20);
    EXPECT_THAT(inputError([] { Settings().set("ssr.thickness", "5mm"); }), HasSubstr("as in 0.5m"));
}

TEST(Settings, ReadingWhatIsNotDeclaredIsABug) {
    EXPECT_THROW(std::ignore = Settings().integer("nothing"), std::logic_error);
    EXPECT_THROW(std::ignore = Settings().integer("exposure"), std::logic_error);
    EXPECT_THROW(std::ignore = Settings().is("tonemap", "filmic"), std::logic_error);
}

TEST(Settings, EveryNumberInRangeSurvivesItsOwnText) {
    std::mt19937 random(1);
    for (const Option& option : optionTable()) {
        if (option.type != Option::Type::number && option.type != Option::Type::integer) continue;
        for (int i = 0; i < 20; ++i) {
            const double drawn = std::uniform_real_distribution(option.min, option.max)(random);
            const double value = option.type == Option::Type::integer ? std::floor(drawn) : drawn;
            const Settings settings = Settings().set(option.key, fmt::format("{}", value));
            EXPECT_EQ(std::stod(settings.text(option.key)), value) << option.key;
            EXPECT_TRUE(Settings().set(option.key, settings.text(option.key)) == settings) << option.key;
        }
        EXPECT_THROW(Settings().set(option.key, fmt::format("{}", option.max + 1)), InputError) << option.key;
        EXPECT_THROW(Settings().set(option.key, fmt::format("{}", option.min - 1)), InputError) << option.key;
    }
}

TEST(OptionTable, DeclaresEachKeyOnceInTheFormThatIsLookedUp) {
    for (const Option& option : optionTable()) EXPECT_EQ(findOption(option.key), &option) << option.key;
}

TEST(Presets, AreValidAndSummarised) {
    for (const Preset& preset : presets()) {
        EXPECT_FALSE(presetOptions(preset.name).empty()) << preset.name;
        EXPECT_FALSE(preset.summary.empty()) << preset.name;
    }
    EXPECT_THAT(inputError([] { presetOptions("bset"); }), HasSubstr("Did you mean 'best'?"));
}

}  // namespace rl
