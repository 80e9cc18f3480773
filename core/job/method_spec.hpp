#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/options/settings.hpp"

namespace rl {

/// A chain of methods with options of its own, as in "ssr+baked-probe:backfaces=off,parallax=depth".
struct MethodSpec {
    std::vector<std::string> chain;  ///< Names from `methodCatalog`, or the paths of users' shaders.
    Overrides options;               ///< Checked, and under their full keys.
    std::string preset;              ///< From "@godot-4", or from "baked-probe@godot-4" with another chain.
    Overrides presetOptions;         ///< Those of the preset that the chain reads.

    /// Throws InputError, prefixed with `source`.
    static MethodSpec parse(std::string_view text, std::string_view source = "--method");

    /// A short key is sought in the sections of the chain's methods, in order, then in `reflections`, then among the
    /// full keys. Null if it is in none.
    [[nodiscard]] const Option* find(std::string_view key) const;
    /// The same with one option set.
    [[nodiscard]] MethodSpec with(const Override& option) const;

    /// The preset's options, then its own.
    [[nodiscard]] Overrides allOptions() const;

    /// "ssr+baked-probe"
    [[nodiscard]] std::string chainText() const;
    /// One spelling, which `parse` reads back.
    [[nodiscard]] std::string text() const;
    /// Whether the option can change this chain's picture. Only another method's options cannot.
    [[nodiscard]] bool uses(std::string_view key) const;
};

/// A name that is safe for a file on any system: "ssr:backfaces=off" gives "ssr_backfaces=off".
std::string fileStem(std::string_view label);

}  // namespace rl
