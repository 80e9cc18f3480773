#include "core/pipeline/aovs.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/pipeline/frame_aovs.hpp"
#include "core/post/effect.hpp"
#include "core/reflections/catalog.hpp"

namespace rl {
namespace {

const MethodInfo* methodDeclaring(std::string_view aov) {
    const auto found = std::ranges::find_if(methodCatalog(), [&](const MethodInfo& method) {
        return std::ranges::contains(method.aovs, aov, &AovInfo::name);
    });
    return found == methodCatalog().end() ? nullptr : &*found;
}

}  // namespace

std::vector<std::string> aovNames(const std::vector<std::string>& chain, const Settings& settings) {
    std::vector<std::string> names(FrameAovs::builtInNames.begin(), FrameAovs::builtInNames.end());
    for (const std::string& method : chain) {
        for (const AovInfo& aov : findMethod(method).aovs) names.emplace_back(aov.name);
    }
    for (const Effect& effect : loadEffects(settings)) {
        for (const Effect::Buffer& buffer : effect.writes) {
            const std::string lower = lowercase(buffer.name);
            if (std::ranges::contains(FrameAovs::builtInNames, lower) || methodDeclaring(lower) != nullptr)
                throw InputError("{}: the buffer '{}' has the name of a built-in AOV.", effect.origin, buffer.name);
            if (!std::ranges::contains(names, buffer.name)) names.push_back(buffer.name);
        }
    }
    return names;
}

std::string chooseAov(std::string_view typed, const std::vector<std::string>& chain, const Settings& settings) {
    const std::vector<std::string> names = aovNames(chain, settings);
    if (std::ranges::contains(names, typed)) return std::string(typed);
    const std::string lower = lowercase(trim(typed));
    if (const MethodInfo* method = methodDeclaring(lower); method != nullptr && !std::ranges::contains(names, lower))
        throw InputError("--aov {} needs {} in the chain.", lower, method->name);
    return names[choose("--aov", typed, std::vector<std::string_view>(names.begin(), names.end()))];
}

}  // namespace rl
