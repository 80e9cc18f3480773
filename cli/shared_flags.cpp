#include "cli/shared_flags.hpp"

#include <fmt/format.h>

#include "core/options/presets.hpp"
#include "core/options/toml.hpp"

namespace rl::cli {
namespace {

void append(Overrides& layer, const Overrides& more) {
    Settings().apply(more);  // A mistake shows before any work starts.
    layer.insert(layer.end(), more.begin(), more.end());
}

/// --KEY VALUE is short for --set KEY=VALUE.
void addShorthand(CommandLine& line, const std::string& key, const std::string& valueName, Overrides& flags) {
    const Option* option = findOption(key);
    std::string help(option->help);
    if (option->type == Option::Type::choice) help += fmt::format(" One of {}.", allowedValues(*option));
    if (!option->fallback.empty()) help += fmt::format(" Default: {}", option->fallback);
    line.once({"--" + key, valueName, help, false, option->choices},
              [key, &flags](const std::string& value) { append(flags, {{key, value, "--" + key}}); });
}

}  // namespace

void addSceneArgument(CommandLine& line, std::filesystem::path& scene) {
    line.text({"SCENE", "", "A model, or a TOML scene file", true}, scene);
}

void addSceneArguments(CommandLine& line, SceneRequest& request) {
    addSceneArgument(line, request.scene);
    addOptionFlags(line, request.options);
}

void addOptionFlags(CommandLine& line, OptionLayers& layers) {
    addShorthand(line, "size", "WxH", layers.flags);
    addShorthand(line, "samples", "N", layers.flags);
    addShorthand(line, "tonemap", "NAME", layers.flags);
    addShorthand(line, "camera", "NAME", layers.flags);
    addShorthand(line, "eye", "X,Y,Z", layers.flags);
    addShorthand(line, "target", "X,Y,Z", layers.flags);
    addShorthand(line, "fov", "DEGREES", layers.flags);
    addShorthand(line, "time", "SECONDS", layers.flags);
    addShorthand(line, "floor", "ROUGHNESS", layers.flags);
    line.repeated(
        {"--preset", "NAME", "Built-in options; `reflectlab options` lists the presets", false, presetNames()},
        [&layers](const std::string& name) { append(layers.preset, presetOptions(name)); });
    line.repeated({"--config", "FILE", "A TOML file of options"}, [&layers, &line](const std::string& file) {
        append(layers.config, TomlValue::read(file).options());
        line.inputs().add(file);
    });
    line.repeated({"--set", "KEY=VALUE", "Any option; `reflectlab options` lists them"},
                  [&layers](const std::string& text) { append(layers.flags, {parseOverride(text, "--set")}); });
}

void addDeviceFlags(CommandLine& line, DeviceRequest& request) {
    line.once({"--device", "ID",
               "A number, UUID or PCI address from `reflectlab devices`. Default: the GPU in CUDA_VISIBLE_DEVICES, or "
               "hardware first"},
              [&request](const std::string& name) { request.choose(name); });
    line.flag("--require-gpu", "Refuse a software renderer", request.requireGpu);
}

}  // namespace rl::cli
