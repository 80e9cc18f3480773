#pragma once

#include "core/job/render_job.hpp"
#include "core/reflections/catalog.hpp"

namespace rl {

/// What an engine offers, from the table [engine] of its preset.
struct Engine {
    /// One of its own settings, which stands for a method of the chain, for an option, or for neither.
    struct Setting {
        std::string name;
        std::string method;  ///< The method that it switches on, or else the one that it belongs to.
        std::string option;
        /// Each value that `tune` may give the option, and the engine's word for it.
        std::vector<std::pair<std::string, std::string>> values;
        std::string value;  ///< Of a setting that has only one. Without it or an option, the setting is a switch.
    };

    std::string name;
    std::vector<std::string> chains;  ///< Each way that it can combine its methods.
    std::vector<Setting> settings;

    /// For the methods in the chain.
    [[nodiscard]] std::vector<Knob> knobs(const MethodSpec& method) const;
    /// The name and value of each setting that has a say in that chain, as the engine spells them.
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> settingsFor(const MethodSpec& method) const;
};

/// The presets that model an engine.
std::vector<std::string_view> engineNames();

/// Null unless the preset models an engine.
const Engine* findEngine(std::string_view preset);

/// What the job's reflections use that none of those engines has, such as "shaded back faces".
std::vector<std::string> beyondEngines(const RenderJob& job);

}  // namespace rl
