#include "core/job/unread_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/options/effect_list.hpp"
#include "core/reflections/catalog.hpp"

namespace rl {
namespace {

/// Empty if the option is read.
std::string whyUnread(const Option& option, const RenderJob& job) {
    const auto anyMethod = [&](const auto& holds) {
        return std::ranges::any_of(job.method.chain, [&](const std::string& name) { return holds(findMethod(name)); });
    };
    const std::vector<std::string> parts = split(option.key, '.');
    if (!option.neededKey.empty() && !std::ranges::contains(option.neededValues, job.settings.text(option.neededKey)))
        return fmt::format("it needs {} to be {}", option.neededKey, alternatives(option.neededValues));
    if (const Option* enabled = findOption(parts[0] + ".enabled");
        enabled != nullptr && enabled != &option && !job.settings.boolean(enabled->key))
        return fmt::format("{} is false", enabled->key);
    if (parts.size() == 3 && parts[0] == "post" &&
        !std::ranges::contains(parseEffectList(job.settings.text(postChainKey)), parts[1],
                               [](const EffectCall& call) { return lowercase(call.effect); }))
        return fmt::format("{} has no {}", postChainKey, parts[1]);

    const auto sharesSection = [&](const MethodInfo& method) { return method.section == parts[0]; };
    const auto reads = [&](const MethodInfo& method) {
        return sharesSection(method) && !std::ranges::contains(method.ignoredOptions, option.key);
    };
    if (anyMethod(sharesSection) && !anyMethod(reads)) return "no method that is rendered reads it";

    constexpr auto ofLookups = std::to_array<std::string_view>({"lookup", "antialias", "normals"});
    const auto traces = [&](const MethodInfo& method) {
        return method.tracesRays != nullptr && method.tracesRays(job.settings);
    };
    if (parts[0] == "reflections" && !std::ranges::contains(ofLookups, parts[1]) && !anyMethod(traces))
        return "no method that is rendered traces rays";
    return "";
}

}  // namespace

std::vector<std::string> unreadOptions(const SceneRequest& request, const RenderJob& job) {
    std::vector<std::string> sentences;
    for (const Overrides* given : {&request.options.flags, &job.method.options}) {
        for (const Override& entry : *given) {
            const Option& option = *findOption(entry.key);
            if (!job.method.uses(option.key)) continue;  // `unusedFlags` tells of those.
            if (const std::string reason = whyUnread(option, job); !reason.empty())
                sentences.push_back(fmt::format("{}={} has no effect: {}.", option.key, entry.value, reason));
        }
    }
    return sentences;
}

}  // namespace rl
