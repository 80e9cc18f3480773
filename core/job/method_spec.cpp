#include "core/job/method_spec.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/hash.hpp"
#include "core/base/text.hpp"
#include "core/options/chain_text.hpp"
#include "core/options/presets.hpp"
#include "core/options/shader_options.hpp"
#include "core/reflections/catalog.hpp"

namespace rl {
namespace {

std::vector<std::string_view> sectionsOf(const std::vector<std::string>& chain) {
    std::vector<std::string_view> sections;
    for (const std::string& name : chain) {
        if (const std::string_view section = findMethod(name).section; !section.empty()) sections.push_back(section);
    }
    sections.emplace_back("reflections");
    return sections;
}

std::vector<std::string> parseChain(const std::vector<std::string>& typedNames, std::string_view source) {
    std::vector<std::string_view> names{"none"};
    for (const MethodInfo& method : methodCatalog()) {
        if (method.name != "none") names.push_back(method.name);
    }
    std::vector<std::string> chain;
    for (std::string name : typedNames) {
        if (!isShaderFile(name)) {
            if (name.contains('/')) throw InputError("{}: a method's file must end in .glsl, unlike {}.", source, name);
            std::ranges::replace(name, '_', '-');
            name = names[choose(fmt::format("{}: a method", source), name, names)];
        }
        if (std::ranges::contains(chain, &findMethod(name),
                                  [](const std::string& other) { return &findMethod(other); }))
            throw InputError("{}: '{}' names {} twice.", source, ChainText{typedNames}.join(), name);
        if (!chain.empty() && findMethod(chain.back()).answersEveryRay) {
            throw InputError("{}: {} answers every pixel, so {} after it would never run.", source, chain.back(), name);
        }
        chain.push_back(std::move(name));
    }
    return chain;
}

/// Without a chain of its own, the spec takes the preset's.
void addPreset(MethodSpec& spec, std::string_view typed, std::string_view source) {
    const Preset preset = findPreset(typed, source);
    const MethodSpec own = MethodSpec::parse(presetChain(preset), source);
    spec.preset = preset.name;
    if (spec.chain.empty()) spec.chain = own.chain;
    for (const Overrides& options : {presetOptions(preset.name), own.options}) {
        std::ranges::copy_if(options, std::back_inserter(spec.presetOptions),
                             [&](const Override& option) { return option.key != "method" && spec.uses(option.key); });
    }
}

}  // namespace

MethodSpec MethodSpec::parse(std::string_view text, std::string_view source) {
    const auto [names, rest] = ChainText::split(text);
    MethodSpec spec{.chain = parseChain(names, source)};
    const size_t colon = rest.find(':');
    if (rest.starts_with('@')) addPreset(spec, trim(rest.substr(0, colon).substr(1)), source);
    if (colon == std::string::npos) return spec;
    for (const std::string& assignment : split(rest.substr(colon + 1), ',')) {
        const Override option = parseOverride(assignment, source);
        const Option* declared = spec.find(option.key);
        const bool freeText =
            declared != nullptr && (declared->type == Option::Type::text || declared->type == Option::Type::path);
        if (!freeText && !parseNumber(option.value) && option.value.contains('+')) {
            throw InputError("{}: options follow the whole chain, as in ssr+baked-probe:backfaces=off.", source);
        }
        spec = spec.with(option);
    }
    return spec;
}

const Option* MethodSpec::find(std::string_view key) const {
    for (const std::string_view section : sectionsOf(chain)) {
        if (const Option* option = findOption(fmt::format("{}.{}", section, key))) return option;
    }
    return findOption(key);
}

MethodSpec MethodSpec::with(const Override& option) const {
    const Option* declared = find(option.key);
    if (declared == nullptr) {
        std::vector<std::string_view> keys;
        for (const Option& known : optionTable()) {
            if (uses(known.key)) keys.push_back(known.key);
        }
        for (const std::string& name : chain) {
            if (!isShaderFile(name)) continue;
            for (const Option& known : findMethod(name).options) keys.push_back(known.key);
        }
        throw InputError("{}: {} has no option '{}'.{}", option.source, chainText(), option.key,
                         suggestion(option.key, keys));
    }
    const std::string key(declared->key);
    const std::string value = Settings().set(key, option.value, option.source).text(key);
    if (key == "method") throw InputError("{}: a method cannot set the option 'method'.", option.source);
    if (!uses(key)) throw InputError("{}: {} does not read {}.", option.source, chainText(), key);
    MethodSpec spec = *this;
    std::erase_if(spec.options, [&](const Override& earlier) { return earlier.key == key; });
    spec.options.push_back({key, value, option.source});
    return spec;
}

Overrides MethodSpec::allOptions() const {
    Overrides all = presetOptions;
    all.insert(all.end(), options.begin(), options.end());
    return all;
}

std::string MethodSpec::chainText() const { return ChainText{chain}.join(); }

std::string MethodSpec::text() const {
    const bool presetsChain = !preset.empty() && chain == parse(presetChain(findPreset(preset))).chain;
    std::string spelled = (presetsChain ? "" : chainText()) + (preset.empty() ? "" : '@' + preset);
    for (const Override& option : options) {
        const std::string leaf = option.key.substr(option.key.find('.') + 1);
        const bool leafSuffices = find(leaf) == findOption(option.key);
        spelled += fmt::format("{}{}={}", &option == options.data() ? ':' : ',', leafSuffices ? leaf : option.key,
                               option.value);
    }
    return spelled;
}

bool MethodSpec::uses(std::string_view key) const {
    const std::string_view section = key.substr(0, key.find('.'));
    const bool ofMethod =
        std::ranges::contains(methodCatalog(), section, &MethodInfo::section) || findShaderOption(key) != nullptr;
    return !ofMethod || std::ranges::contains(sectionsOf(chain), section);
}

std::string fileStem(std::string_view label) {
    constexpr size_t longest = 100;
    std::string stem(label.substr(0, longest));
    const auto unsafe = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) == 0 &&
               std::string_view("+-=.").find(letter) == std::string_view::npos;
    };
    std::ranges::replace_if(stem, unsafe, '_');
    return label.size() > longest ? fmt::format("{}_{:.8}", stem, Hash().text(label).hex()) : stem;
}

}  // namespace rl
