#include "core/job/render_job.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/io/scene_loader.hpp"
#include "core/options/declare.hpp"
#include "core/options/option_paths.hpp"
#include "core/options/presets.hpp"
#include "core/options/shader_options.hpp"
#include "core/reflections/catalog.hpp"

namespace rl {
namespace {

std::string sourceOfMethod(const SceneRequest& request) {
    std::string source = request.scene.string();
    for (const Overrides* layer : {&request.options.config, &request.options.flags}) {
        for (const Override& option : *layer) {
            if (findOption(option.key) == findOption("method")) source = option.source;
        }
    }
    return source;
}

}  // namespace

RenderJob RenderJob::with(const MethodSpec& other) const {
    return {scene, other, Settings(settings).apply(other.allOptions()), camera};
}

bool RenderJob::hasHistory() const {
    return settings.is("reflections.denoise", "temporal") ||
           std::ranges::any_of(method.chain, [&](const std::string& name) {
               const SettingsPredicate keepsHistory = findMethod(name).keepsHistory;
               return keepsHistory != nullptr && keepsHistory(settings);
           });
}

std::vector<std::filesystem::path> RenderJob::namedPaths() const {
    std::vector<std::filesystem::path> paths = pathsIn("method", method.chainText());
    for (const auto& [key, value] : settings.changed()) paths.append_range(pathsIn(key, value));
    return paths;
}

Settings resolveSettings(const SceneRequest& request) {
    Settings settings;
    settings.apply(request.options.preset);
    applySceneOptions(request.scene, settings);
    return settings.apply(request.options.config).apply(request.options.flags);
}

RenderJob makeJob(const SceneRequest& request, const std::optional<MethodSpec>& method) {
    RenderJob job{.scene = request.scene, .settings = resolveSettings(request)};
    MethodSpec spec = method ? *method : MethodSpec::parse(job.settings.text("method"), sourceOfMethod(request));
    if (!method) {
        // The option may come from a file, which flags outrank.
        for (const Override& flag : request.options.flags) {
            for (Overrides* options : {&spec.options, &spec.presetOptions})
                std::erase_if(*options,
                              [&](const Override& own) { return findOption(own.key) == findOption(flag.key); });
        }
    }
    job.settings.set("method", findOption("method")->fallback);
    return job.with(spec);
}

bool isReflectionOption(std::string_view key) {
    static const std::vector<Option> ofMethods = declare::methodOptions();
    return key == "seed" || key.starts_with("reflections.") || std::ranges::contains(ofMethods, key, &Option::key) ||
           findShaderOption(key) != nullptr;
}

bool isSubjectOption(std::string_view key) {
    static const std::vector<Option> ofScene = declare::sceneOptions();
    return key == "size" || std::ranges::contains(ofScene, key, &Option::key);
}

std::vector<std::string> presetsOf(const SceneRequest& request) {
    std::vector<std::string> names;
    for (const Override& option : request.options.preset) {
        for (const std::string_view name : presetNames()) {
            if (option.source.starts_with(fmt::format("preset {}:", name)) && !std::ranges::contains(names, name))
                names.emplace_back(name);
        }
    }
    return names;
}

std::vector<std::string> unusedFlags(const SceneRequest& request, std::span<const RenderJob> jobs,
                                     bool choosesMethods) {
    std::vector<std::string> sentences;
    for (const Override& flag : request.options.flags) {
        const std::string_view key = findOption(flag.key)->key;
        const auto reads = [&](const RenderJob& job) { return job.method.uses(key); };
        const auto obeys = [&](const RenderJob& job) {
            const bool own = std::ranges::contains(job.method.allOptions(), key, &Override::key);
            return reads(job) && (!own || job.settings.text(key) == Settings().set(key, flag.value).text(key));
        };
        std::string reason;
        if (key == "method") {
            if (choosesMethods) reason = fmt::format("the methods here come from -m. Give -m {}", flag.value);
        } else if (std::ranges::none_of(jobs, reads)) {
            reason = "no method that is rendered reads it";
        } else if (std::ranges::none_of(jobs, obeys)) {
            reason = "each method that reads it has a value of its own";
        }
        if (!reason.empty()) sentences.push_back(fmt::format("{}={} has no effect: {}.", key, flag.value, reason));
    }
    return sentences;
}

std::vector<std::string> methodStems(std::span<const RenderJob> jobs) {
    std::vector<std::string> stems;
    for (const RenderJob& job : jobs) {
        const std::string name = withPaths("method", job.method.text(), &std::filesystem::path::filename);
        const std::string stem = fileStem(name.substr(name.find_first_not_of("@./")));
        stems.push_back(std::ranges::contains(stems, stem) ? fmt::format("{}~{}", stem, stems.size()) : stem);
    }
    return stems;
}

}  // namespace rl
