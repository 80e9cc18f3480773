#include "core/gl/gpu.hpp"

#include <algorithm>

#include "core/gl/program_cache.hpp"

namespace rl::gl {

Gpu::Gpu(Device& device)
    : device_(device.info()),
      cache_(device.programs()),
      profiler_(device.info().software),
      compileMsTaken_(cache_.compileMs()) {}

void Gpu::configure(const Settings& settings) {
    settings_ = settings;
    programs_.clear();
    pool_.clear();
}

Program& Gpu::program(std::string_view vertex, std::string_view fragment, const Defines& defines,
                      std::string_view prelude) {
    std::string key = std::string(vertex).append(fragment).append(prelude);
    for (const auto& [name, value] : defines) key.append(name).append(std::to_string(value));
    Program*& program = programs_[key];
    if (program == nullptr) {
        program = &cache_.get(
            {shaderSource(vertex, defines, settings_), shaderSource(fragment, defines, settings_, prelude)});
    }
    return *program;
}

Scratch Gpu::scratch(const TextureShape& shape) {
    const auto idle = std::ranges::find_if(
        pool_, [&](const Scratch& texture) { return texture.use_count() == 1 && texture->shape() == shape; });
    return idle != pool_.end() ? *idle : pool_.emplace_back(std::make_shared<Texture>(shape));
}

void Gpu::setUp(std::string_view name, const std::function<void()>& work) {
    const auto accountedMs = [&] { return cache_.compileMs() + totalMs(setupTimes_); };  // Set-up work nests.
    const double accountedBefore = accountedMs();
    const Stopwatch stopwatch;
    work();
    glFinish();
    checkErrors();
    addTime(setupTimes_, name, stopwatch.ms() - (accountedMs() - accountedBefore));
}

PassTimes Gpu::takeSetupTimes() {
    addTime(setupTimes_, "compile", cache_.compileMs() - compileMsTaken_);
    compileMsTaken_ = cache_.compileMs();
    return std::exchange(setupTimes_, {});
}

}  // namespace rl::gl
