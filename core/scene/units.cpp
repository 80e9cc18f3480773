#include "core/scene/units.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/scene/staging/survey.hpp"

namespace rl {
namespace {

struct Unit {
    std::string_view symbol;  ///< A choice of the option `unit`.
    std::string_view name;
    double metres;
};

constexpr auto knownUnits = std::to_array<Unit>({{"m", "metres", 1},
                                                 {"cm", "centimetres", 0.01},
                                                 {"mm", "millimetres", 0.001},
                                                 {"in", "inches", 0.0254},
                                                 {"ft", "feet", 0.3048}});

/// A room's height is known to within a factor of four, which tells the metric units apart. Nothing else has a known
/// size: a model 2,000 units long may be a car or a town.
std::optional<Unit> unitOfRoom(const Survey& survey) {
    constexpr double lowestMetres = 2;
    constexpr double highestMetres = 7;
    const std::optional<Interior>& room = survey.interior();
    if (!room) return std::nullopt;
    const double height = room->ceiling.value_or(survey.subject().max.y) - room->floor;
    for (const Unit& unit : std::span(knownUnits).first(3)) {
        if (height * unit.metres >= lowestMetres && height * unit.metres <= highestMetres) return unit;
    }
    return std::nullopt;
}

Unit inferUnit(const Scene& scene, std::set<std::string>& notes) {
    const Survey survey(scene);
    if (const auto unit = unitOfRoom(survey)) {
        if (unit->metres != 1)
            notes.insert(
                fmt::format("by its room's height, the scene is in {}; the option unit overrides that", unit->name));
        return *unit;
    }
    if (const float size = survey.subject().diagonal(); size > 100 || size < 0.05F)
        notes.insert(
            fmt::format("the scene is taken to be {:.3g} metres across; if it is not, set the option unit", size));
    return knownUnits.front();
}

}  // namespace

double metresPerUnit(const Settings& settings, const Scene& scene, std::set<std::string>& notes) {
    const auto* named = std::ranges::find(knownUnits, settings.text("unit"), &Unit::symbol);
    return (named != knownUnits.end() ? *named : inferUnit(scene, notes)).metres;
}

Settings inSceneUnits(const Settings& settings, const Scene& scene, std::set<std::string>& notes) {
    return settings.hasMetres() ? settings.withMetresAs(1 / metresPerUnit(settings, scene, notes)) : settings;
}

}  // namespace rl
