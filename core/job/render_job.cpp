#include "core/job/render_job.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/io/files.hpp"
#include "core/io/scene_loader.hpp"
#include "core/options/declare.hpp"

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
    return {scene, other, Settings(settings).apply(other.options), camera};
}

Settings resolveSettings(const SceneRequest& request) {
    protectInput(request.scene);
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
            std::erase_if(spec.options,
                          [&](const Override& own) { return findOption(own.key) == findOption(flag.key); });
        }
    }
    job.settings.set("method", findOption("method")->fallback);
    return job.with(spec);
}

bool isReflectionOption(std::string_view key) {
    static const std::vector<Option> ofMethods = declare::methodOptions();
    return key == "seed" || key.starts_with("reflections.") || std::ranges::count(ofMethods, key, &Option::key) > 0;
}

std::vector<std::string> methodStems(std::span<const RenderJob> jobs) {
    std::vector<std::string> stems;
    for (const RenderJob& job : jobs) {
        const std::string stem = fileStem(job.method.text());
        stems.push_back(std::ranges::count(stems, stem) > 0 ? fmt::format("{}~{}", stem, stems.size()) : stem);
    }
    return stems;
}

}  // namespace rl
