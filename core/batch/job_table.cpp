#include "core/batch/job_table.hpp"

#include <fmt/format.h>
#include <glob.h>

#include "core/base/text.hpp"
#include "core/job/method_spec.hpp"
#include "core/options/option_paths.hpp"
#include "core/options/presets.hpp"

namespace rl {
namespace {

constexpr size_t maxCombinations = 100'000;

template <class T>
void extend(std::vector<T>& list, const std::vector<T>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

void addOptions(const Overrides& options, SceneRequest& request) {
    for (const Override& option : options) {
        if (findOption(option.key)->key == "method") MethodSpec::parse(option.value, option.source);
    }
    extend(request.options.config, options);
}

/// The files that a value of `scene` matches, in order. Nothing for the name of one file, even if it holds a bracket.
std::optional<std::vector<std::filesystem::path>> matchingScenes(const TomlValue& value) {
    const std::string path = value.path().string();
    const std::string pattern = value.text();
    if (std::error_code missing; pattern.find_first_of("*?[") == std::string::npos || exists(value.path(), missing))
        return std::nullopt;
    const std::string folder = withBackslashes(path.substr(0, path.size() - pattern.size()), "\\*?[");
    glob_t found{};
    glob((folder + pattern).c_str(), 0, nullptr, &found);
    std::vector<std::filesystem::path> scenes(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    if (scenes.empty()) value.fail(fmt::format("no scene matches {}.", path));
    return scenes;
}

std::string applyScene(const std::filesystem::path& scene, SceneRequest& request, ProtectedInputs& inputs) {
    inputs.add(request.scene = scene);
    return scene.stem().string();
}

/// Applies one key to the request, and returns the value as it should appear in a name.
std::string applyKey(const std::string& key, const TomlValue& value, SceneRequest& request, ProtectedInputs& inputs) {
    if (key == "scene") return applyScene(value.path(), request, inputs);
    if (key == "config") {
        inputs.add(value.path());
        addOptions(TomlValue::read(value.path()).options(), request);
        return value.path().stem().string();
    }
    if (key == "preset") {
        extend(request.options.preset, presetOptions(value.text(), value.where()));
        return value.text();
    }
    const Override option = value.option(key);
    addOptions({option}, request);
    return withPaths(key, option.value, &std::filesystem::path::stem);
}

void applyTable(const TomlValue& table, SceneRequest& request, ProtectedInputs& inputs) {
    if (const auto scene = table.find("scene")) applyKey("scene", *scene, request, inputs);
    for (const char* key : {"preset", "config"}) {
        for (const TomlValue& value : table.list(key)) applyKey(key, value, request, inputs);
    }
    addOptions(table.options(), request);
}

void multiply(const std::string& key, const TomlValue& axis, std::vector<Variant>& variants, ProtectedInputs& inputs) {
    if (axis.isTable()) {
        const std::string prefix = key.empty() ? "" : key + ".";
        for (const auto& [name, member] : axis.entries()) multiply(prefix + name, member, variants, inputs);
        return;
    }
    if (key.empty()) axis.fail("matrix must be a table of lists, such as matrix.method = [\"ssr\", \"mirror\"].");
    const std::vector<TomlValue> values = axis.list();
    if (values.empty()) axis.fail(fmt::format("the matrix has no values for '{}'.", key));
    std::vector<std::function<std::string(SceneRequest&)>> choices;
    for (const TomlValue& value : values) {
        const auto scenes = key == "scene" ? matchingScenes(value) : std::nullopt;
        if (!scenes) choices.emplace_back([&](SceneRequest& request) { return applyKey(key, value, request, inputs); });
        for (const auto& scene : scenes.value_or(std::vector<std::filesystem::path>()))
            choices.emplace_back([&, scene](SceneRequest& request) { return applyScene(scene, request, inputs); });
    }
    if (variants.size() * choices.size() > maxCombinations) {
        axis.fail(fmt::format("the matrix is over the limit of {} combinations.", maxCombinations));
    }
    std::vector<Variant> product;
    for (const Variant& variant : variants) {
        for (const auto& apply : choices) {
            Variant& next = product.emplace_back(variant);
            next.labels.emplace_back(key, fileStem(apply(next.request)));
        }
    }
    variants = std::move(product);
}

}  // namespace

std::string Variant::expand(std::string pattern, const TomlValue& source) const {
    for (const auto& [key, label] : labels) {
        const std::string field = "{" + key + "}";
        if (!pattern.contains(field)) pattern += "-" + field;
        for (size_t at = pattern.find(field); at != std::string::npos; at = pattern.find(field, at + label.size())) {
            pattern.replace(at, field.size(), label);
        }
    }
    if (pattern.contains('{')) source.fail("braces here must hold a key of the matrix.");
    return pattern;
}

SceneRequest readDefaults(const TomlValue& table, ProtectedInputs& inputs) {
    if (const auto scene = table.find("scene"); scene && matchingScenes(*scene))
        scene->fail("a pattern of scenes belongs in a case or a job, whose name it adds to.");
    SceneRequest request;
    applyTable(table, request, inputs);
    return request;
}

std::vector<Variant> readVariants(const TomlValue& table, const SceneRequest& defaults, const OptionLayers& commandLine,
                                  ProtectedInputs& inputs) {
    const auto matrix = table.find("matrix");
    std::vector<Variant> variants{{defaults}};
    applyTable(table, variants.front().request, inputs);
    if (const auto scene = table.find("scene"); scene && matchingScenes(*scene))
        multiply("scene", *scene, variants, inputs);
    if (matrix) multiply("", *matrix, variants, inputs);
    if (variants.front().request.scene.empty()) table.fail("'scene' is missing, here and in [defaults].");
    for (Variant& variant : variants) {
        OptionLayers& layers = variant.request.options;
        extend(layers.preset, commandLine.preset);
        extend(layers.config, commandLine.config);
        extend(layers.flags, commandLine.flags);
    }
    return variants;
}

void addToPlan(Hash& plan, const std::string& name, const SceneRequest& request) {
    plan.text(name).text(request.scene.filename().string());
    for (const Overrides* layer : {&request.options.preset, &request.options.config, &request.options.flags}) {
        for (const Override& option : *layer) {
            plan.text(option.key).text(withPaths(option.key, option.value, [](const auto&) { return ""; }));
        }
    }
}

}  // namespace rl
