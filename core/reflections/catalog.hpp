#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/options/settings.hpp"
#include "core/reflections/aov.hpp"

namespace rl {

class Method;
struct MethodContext;

using SettingsPredicate = bool (*)(const Settings&);

/// An option that `tune` may turn. No value may skip work that a moving scene needs.
struct Knob {
    std::string_view key;
    std::vector<std::string_view> values;  ///< Mostly from the fastest to the most exact.
    double promise;                        ///< The relative gain expected of a change that has not been tried.
    SettingsPredicate matters = nullptr;   ///< Null if it always does.
};

/// All that the rest of the program knows of a method. It is declared in the method's own folder.
struct MethodInfo {
    std::string_view name;  ///< "baked-probe"
    std::string_view summary;
    std::string_view section;     ///< The prefix of the options that it reads: "probe". Methods may share one.
    std::vector<Option> options;  ///< Of methods that share a section, the first declares them.
    std::vector<std::string_view> ignoredOptions;  ///< Those of a shared section that this method does not read.
    std::vector<Knob> knobs;
    std::vector<AovInfo> aovs;

    /// Makes it cheaper, for the two lowest levels of adaptive quality: `steps` is 1 or 2. May be null.
    void (*reduceQuality)(Settings& settings, int steps) = nullptr;
    /// Whether it may follow single rays, so that the `reflections` options bear on it. Null is never.
    SettingsPredicate tracesRays = nullptr;
    /// Whether its picture depends on the frames before. Null is never.
    SettingsPredicate keepsHistory = nullptr;
    /// If so, no method may follow it in a chain.
    bool answersEveryRay = false;
    /// Whether, as the first of a chain, it finds all of a view's light. The scene then needs no baked light.
    bool drawsWholeView = false;

    std::function<std::unique_ptr<Method>(const MethodContext&)> create;
};

inline bool always(const Settings& /*settings*/) { return true; }

/// For `MethodInfo::create`.
template <class T>
std::unique_ptr<Method> createMethod(const MethodContext& context) {
    return std::make_unique<T>(context);
}

/// The built-in methods.
std::span<const MethodInfo> methodCatalog();

/// A built-in method, or the one in a user's GLSL file. Throws InputError if there is none of that name.
const MethodInfo& findMethod(std::string_view name);

}  // namespace rl
