#include "core/batch/job_table.hpp"

#include <fmt/format.h>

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

/// Applies one key to the request, and returns the value as it should appear in a name.
std::string applyKey(const std::string& key, const TomlValue& value, SceneRequest& request, ProtectedInputs& inputs) {
    if (key == "scene") {
        request.scene = value.path();
        inputs.add(request.scene);
        return request.scene.stem().string();
    }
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
    if (variants.size() * values.size() > maxCombinations) {
        axis.fail(fmt::format("the matrix is over the limit of {} combinations.", maxCombinations));
    }
    std::vector<Variant> product;
    for (const Variant& variant : variants) {
        for (const TomlValue& value : values) {
            Variant& next = product.emplace_back(variant);
            next.labels.emplace_back(key, fileStem(applyKey(key, value, next.request, inputs)));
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
    SceneRequest request;
    applyTable(table, request, inputs);
    return request;
}

std::vector<Variant> readVariants(const TomlValue& table, const SceneRequest& defaults, const OptionLayers& commandLine,
                                  ProtectedInputs& inputs) {
    const auto matrix = table.find("matrix");
    std::vector<Variant> variants{{defaults}};
    applyTable(table, variants.front().request, inputs);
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
