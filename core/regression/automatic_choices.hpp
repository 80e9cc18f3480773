#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/job/session.hpp"

/// Automatic lights, exposure and framing adapt to the scene, and so can cancel a change to it: a lamp that is ten
/// times as bright is scaled back to the same picture. A reference therefore records what they chose.
namespace rl {

/// The numbers of each choice, by its name, such as "camera position".
using ChoiceValues = std::map<std::string, std::vector<float>>;

class AutomaticChoices {
public:
    AutomaticChoices() = default;
    AutomaticChoices(const Shot& shot, const Settings& settings);

    [[nodiscard]] const ChoiceValues& values() const { return values_; }

    /// A sentence for each choice that differs from the recorded one by more than another processor's rounding.
    [[nodiscard]] std::vector<std::string> changesFrom(const ChoiceValues& recorded) const;

private:
    void add(const std::string& name, std::vector<float> values, float tolerance);

    ChoiceValues values_;
    std::map<std::string, float> tolerances_;
};

}  // namespace rl
