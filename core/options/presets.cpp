#include "core/options/presets.hpp"

#include <fmt/format.h>

#include "core/base/resources.hpp"
#include "core/base/text.hpp"
#include "core/options/toml.hpp"

namespace rl {

std::vector<Preset> presets() {
    constexpr std::string_view folder = "configs/presets/";
    std::vector<Preset> all;
    for (const auto& [path, text] : resources()) {
        if (!path.starts_with(folder)) continue;
        const std::string_view firstLine = text.substr(0, text.find('\n'));
        all.push_back({path.substr(folder.size(), path.rfind('.') - folder.size()),
                       firstLine.starts_with('#') ? trim(firstLine.substr(1)) : "", text});
    }
    return all;
}

std::vector<std::string_view> presetNames() {
    std::vector<std::string_view> names;
    for (const Preset& preset : presets()) names.push_back(preset.name);
    return names;
}

Preset findPreset(std::string_view name, std::string_view source) {
    return presets()[choose(fmt::format("{}: the preset", source), name, presetNames())];
}

TomlValue Preset::document() const { return TomlValue::parse(toml, fmt::format("preset {}", name)); }

std::string presetChain(const Preset& preset) {
    const TomlValue document = preset.document();
    const auto chain = document.find("method").or_else([&] { return document.find("meant_for"); });
    return chain ? chain->text() : std::string(findOption("method")->fallback);
}

Overrides presetOptions(std::string_view name, std::string_view source) {
    const TomlValue document = findPreset(name, source).document();
    for (const char* notAnOption : {"meant_for", "engine"}) std::ignore = document.find(notAnOption);
    return document.options();
}

}  // namespace rl
