#include "core/experiment/engines.hpp"

#include <algorithm>

#include "core/options/presets.hpp"

namespace rl {
namespace {

Engine::Setting readEngineSetting(const TomlValue& table) {
    const auto textOf = [&](std::string_view key) { return table.find(key).transform(&TomlValue::text).value_or(""); };
    Engine::Setting setting{textOf("name"), textOf("method"), textOf("option"), {}, textOf("value")};
    const auto values = table.find("values");
    if (values && values->isTable()) {
        for (const auto& [ours, theirs] : values->entries()) setting.values.emplace_back(ours, theirs.text());
    } else if (values) {
        for (const TomlValue& value : values->list()) setting.values.emplace_back(value.text(), value.text());
    }
    for (auto& [ours, theirs] : setting.values)
        ours = Settings().set(setting.option, ours, table.where()).text(setting.option);
    return setting;
}

const std::map<std::string_view, Engine>& allEngines() {
    static const std::map<std::string_view, Engine> engines = [] {
        std::map<std::string_view, Engine> all;
        for (const Preset& preset : presets()) {
            const auto table = preset.document().find("engine");
            if (!table) continue;
            Engine& engine = all[preset.name] = {table->at("name").text()};
            for (const TomlValue& chain : table->list("chains")) engine.chains.push_back(chain.text());
            for (const TomlValue& setting : table->list("settings"))
                engine.settings.push_back(readEngineSetting(setting));
            table->rejectUnread();
        }
        return all;
    }();
    return engines;
}

bool settingApplies(const Engine::Setting& setting, const MethodSpec& method) {
    return (setting.method.empty() || std::ranges::contains(method.chain, setting.method)) &&
           (setting.option.empty() || method.uses(setting.option));
}

}  // namespace

std::vector<Knob> Engine::knobs(const MethodSpec& method) const {
    std::vector<Knob> offered;
    for (const Setting& setting : settings) {
        if (setting.values.size() < 2 || !settingApplies(setting, method)) continue;
        Knob& knob = offered.emplace_back(Knob{setting.option, {}, 0.15});
        for (const auto& [ours, theirs] : setting.values) knob.values.emplace_back(ours);
    }
    return offered;
}

std::vector<std::pair<std::string, std::string>> Engine::settingsFor(const MethodSpec& method) const {
    const Settings chosen = Settings().apply(method.allOptions());
    std::vector<std::pair<std::string, std::string>> lines;
    for (const Setting& setting : settings) {
        if (setting.option.empty() && setting.value.empty()) {
            lines.emplace_back(setting.name, settingApplies(setting, method) ? "true" : "false");
        } else if (settingApplies(setting, method)) {
            const std::string ours = setting.option.empty() ? setting.value : chosen.text(setting.option);
            const auto known = std::ranges::find(setting.values, ours, &std::pair<std::string, std::string>::first);
            lines.emplace_back(setting.name, known != setting.values.end() ? known->second : ours);
        }
    }
    return lines;
}

std::vector<std::string_view> engineNames() {
    std::vector<std::string_view> names;
    for (const auto& [name, engine] : allEngines()) names.push_back(name);
    return names;
}

const Engine* findEngine(std::string_view preset) {
    const auto found = allEngines().find(preset);
    return found == allEngines().end() ? nullptr : &found->second;
}

std::vector<std::string> beyondEngines(const RenderJob& job) {
    const auto has = [&](const char* method) { return std::ranges::contains(job.method.chain, method); };
    const bool probes = has("baked-probe") || has("realtime-probe");
    std::vector<std::string> features;
    if (has("ssr") && job.settings.is("ssr.backfaces", "shaded")) features.emplace_back("shaded back faces");
    if (has("ssr") && job.settings.number("ssr.guard_band") > 0) features.emplace_back("guard band");
    if (probes && job.settings.is("probe.parallax", "depth")) features.emplace_back("traced probes");
    if (has("mirror") && job.settings.integer("mirror.depth") > 1) features.emplace_back("mirrors in mirrors");
    return features;
}

}  // namespace rl
