#include "core/job/method_spec.hpp"
#include "core/job/unread_options.hpp"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <random>

#include "core/experiment/compare/sweep.hpp"
#include "tests/support/input_error.hpp"

namespace rl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string specError(std::string_view text) {
    return inputError([&] { MethodSpec::parse(text); });
}

std::vector<std::string> swept(const std::vector<std::string>& methods, const std::vector<std::string>& varied) {
    std::vector<MethodSpec> specs(methods.size());
    std::vector<SweepAxis> axes(varied.size());
    std::ranges::transform(methods, specs.begin(), [](const std::string& text) { return MethodSpec::parse(text); });
    std::ranges::transform(varied, axes.begin(), SweepAxis::parse);
    std::vector<std::string> labels;
    for (const RenderJob& job : sweptJobs({}, specs, axes)) labels.push_back(job.method.text());
    return labels;
}

}  // namespace

TEST(MethodSpec, HasOneSpelling) {
    EXPECT_EQ(MethodSpec::parse(" SSR + Baked_Probe : ssr.Backfaces = OFF, probe.steps=8.0").text(),
              "ssr+baked-probe:backfaces=off,probe.steps=8");
}

TEST(MethodSpec, ResolvesKeysInTheChainThenReflectionsThenEverywhere) {
    const auto keyOf = [](std::string_view text) { return MethodSpec::parse(text).options.at(0).key; };
    EXPECT_EQ(keyOf("ssr+baked-probe:steps=8"), "ssr.steps");
    EXPECT_EQ(keyOf("baked-probe+ssr:steps=8"), "probe.steps");
    EXPECT_EQ(keyOf("mirror:max_roughness=0.2"), "mirror.max_roughness");
    EXPECT_EQ(keyOf("ssr:max_roughness=0.2"), "reflections.max_roughness");
    EXPECT_EQ(keyOf("ssr:samples=2"), "samples");
}

TEST(MethodSpec, RefusesWhatCouldNotMeanWhatItSays) {
    EXPECT_THAT(specError("mirorr"), HasSubstr("Did you mean 'mirror'?"));
    EXPECT_THAT(specError("ssr:stps=1"), HasSubstr("Did you mean 'ssr.steps'?"));
    EXPECT_THAT(specError("ssr+SSR"), HasSubstr("twice"));
    EXPECT_THAT(specError("raytraced+ssr"), HasSubstr("would never run"));
    EXPECT_THAT(specError("none+ssr"), HasSubstr("would never run"));
    EXPECT_THAT(specError("ssr+"), HasSubstr("a method must be"));
    EXPECT_THAT(specError("ssr:backfaces"), HasSubstr("KEY=VALUE"));
    EXPECT_THAT(specError("ssr:backfaces=off+baked-probe"), HasSubstr("options follow the whole chain"));
    EXPECT_THAT(specError("mirror:ssr.steps=8"), HasSubstr("does not read ssr.steps"));
}

TEST(MethodSpec, AnyTextIsRefusedOrReadsBackFromItsSpelling) {
    const std::vector<std::string> chains{"ssr", "Mirror", "baked-probe", "+ssr", "+mirror", "+raytraced", "+", " "};
    const std::vector<std::string> options{"steps=8", "probe.steps=9", "rays=2.0", "scale=.5", "max_roughness=1",
                                           "=",       "samples=+3",    ""};
    std::mt19937 random(7);
    int accepted = 0;
    for (int i = 0; i < 1000; ++i) {
        const auto any = [&](const std::vector<std::string>& words) { return words[random() % words.size()]; };
        const std::string text = fmt::format("{}{}:{},{}", any(chains), any(chains), any(options), any(options));
        if (specError(text).starts_with("--method: ")) continue;
        const MethodSpec spec = MethodSpec::parse(text);
        const MethodSpec again = MethodSpec::parse(spec.text());
        EXPECT_EQ(again.chain, spec.chain) << text;
        EXPECT_TRUE(Settings().apply(again.options) == Settings().apply(spec.options)) << text;
        ++accepted;
    }
    EXPECT_GT(accepted, 20);
}

TEST(FileStem, CannotLeaveItsFolder) {
    EXPECT_EQ(fileStem("ssr:cache=../a b"), "ssr_cache=.._a_b");
    EXPECT_NE(fileStem(std::string(300, 'a') + "1"), fileStem(std::string(300, 'a') + "2"));
}

TEST(Sweep, ExpandsListsAndRanges) {
    EXPECT_THAT(SweepAxis::parse("k=off, 1..3").values, ElementsAre("off", "1", "2", "3"));
    EXPECT_THAT(SweepAxis::parse("k=0..0.3:0.1").values, ElementsAre("0", "0.1", "0.2", "0.3"));
    EXPECT_THAT(SweepAxis::parse("k=16..100:x2").values, ElementsAre("16", "32", "64"));
    EXPECT_THAT(SweepAxis::parse("k=../sky.exr").values, ElementsAre("../sky.exr"));
    for (const char* text : {"k=3..1", "k=1..2:0", "k=0..8:x2", "k=1..", "k=0..0.5", "k=1..1e9"}) {
        EXPECT_THROW(SweepAxis::parse(text), InputError) << text;
    }
}

TEST(Sweep, CrossesOnlyTheAxesThatAMethodReads) {
    EXPECT_THAT(swept({"ssr", "mirror"}, {"backfaces=off,depth", "rays=1,2"}),
                ElementsAre("ssr:backfaces=off,rays=1", "ssr:backfaces=off,rays=2", "ssr:backfaces=depth,rays=1",
                            "ssr:backfaces=depth,rays=2", "mirror:rays=1", "mirror:rays=2"));
    EXPECT_THAT(inputError([] { swept({"mirror"}, {"ssr.steps=1,2"}); }), HasSubstr("does not read ssr.steps"));
    EXPECT_THAT(inputError([] { swept({"ssr"}, {"steps=1..100", "rays=1..100"}); }), HasSubstr("at most 256"));
}

TEST(UnreadOptions, AreNamedWithTheirCause) {
    const auto unread = [](std::string_view method, const Overrides& flags = {}) {
        const SceneRequest request{"model.glb", {.flags = flags}};
        return fmt::format("{}", fmt::join(unreadOptions(request, makeJob(request, MethodSpec::parse(method))), "\n"));
    };
    EXPECT_EQ(unread("ssr:stride=8"), "ssr.stride=8 has no effect: it needs ssr.tracer to be dda or march.");
    EXPECT_EQ(unread("ssr:stride=8,tracer=dda,rays=2"), "");
    EXPECT_EQ(unread("none", {{"ao.radius", "1"}}), "ao.radius=1 has no effect: ao.enabled is false.");
    EXPECT_EQ(unread("none", {{"post.dof.blur", "2"}}), "post.dof.blur=2 has no effect: post.chain has no dof.");
    EXPECT_EQ(unread("none", {{"post.dof.blur", "2"}, {"post.chain", "DOF"}, {"shadows.enabled", "false"}}), "");
    EXPECT_THAT(unread("sspr:scale=2"), testing::HasSubstr("no method that is rendered reads it"));
    EXPECT_EQ(unread("sspr+mirror:scale=2"), "");
    EXPECT_THAT(unread("baked-probe:rays=4,parallax=box"), testing::HasSubstr("traces rays"));
    EXPECT_EQ(unread("baked-probe:rays=4,parallax=depth"), "");
}

}  // namespace rl
