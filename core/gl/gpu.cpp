#include "core/gl/gpu.hpp"

#include "core/gl/program_cache.hpp"

namespace rl::gl {

Gpu::Gpu(Device& device)
    : device_(device), profiler_(device.info().software), compileMsTaken_(device.programs().compileMs()) {}

void Gpu::configure(const Settings& settings, std::shared_ptr<KnownPrograms> known) {
    settings_ = settings;
    known_ = std::move(known);
    for (const auto& [key, program] : *known_) {
        if (program != nullptr) program->forgetTextures();
    }
}

Program& Gpu::program(std::string_view vertex, std::string_view fragment, const Defines& defines,
                      std::string_view prelude) {
    std::string key = std::string(vertex).append(fragment).append(prelude);
    for (const auto& [name, value] : defines) key.append(name).append(std::to_string(value));
    Program*& program = (*known_)[key];
    if (program == nullptr) {
        Defines all = defines;
        all.emplace_back("FULL_FLOAT_RADIANCE", fullFloatRadiance_);
        program =
            &programs().get({shaderSource(vertex, all, settings_), shaderSource(fragment, all, settings_, prelude)});
        program->forgetTextures();
    }
    return *program;
}

Scratch Gpu::scratch(const TextureShape& shape) {
    Scratch texture = pool_.borrow(shape);
    if (device_.scratchFill) texture->fill(*device_.scratchFill);
    return texture;
}

void Gpu::setUp(std::string_view name, const std::function<void()>& work) {
    const auto accountedMs = [&] { return programs().compileMs() + totalMs(setupTimes_); };  // Set-up work nests.
    const double accountedBefore = accountedMs();
    const Stopwatch stopwatch;
    work();
    glFinish();
    checkErrors();
    addTime(setupTimes_, name, stopwatch.ms() - (accountedMs() - accountedBefore));
}

PassTimes Gpu::takeSetupTimes() {
    addTime(setupTimes_, "compile", programs().compileMs() - compileMsTaken_);
    compileMsTaken_ = programs().compileMs();
    return std::exchange(setupTimes_, {});
}

}  // namespace rl::gl
