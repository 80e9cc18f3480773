#pragma once

#include <map>
#include <memory>
#include <string>

#include "core/gl/device.hpp"
#include "core/gl/profiler.hpp"
#include "core/gl/shader_source.hpp"
#include "core/gl/target.hpp"
#include "core/gl/texture_pool.hpp"

namespace rl::gl {

/// What every pass draws with: the settings, programs specialised to them, scratch textures and the profiler.
class Gpu {
public:
    explicit Gpu(Device& device);

    [[nodiscard]] const DeviceInfo& device() const { return device_.info(); }
    [[nodiscard]] ProgramCache& programs() const { return device_.programs(); }

    /// The programs that were specialised to one set of settings, by paths and defines, to skip preprocessing.
    using KnownPrograms = std::map<std::string, Program*>;

    /// Passing the same `known` with the same settings again makes the switch cheap. It leaves the pool as it is.
    void configure(const Settings& settings, std::shared_ptr<KnownPrograms> known = std::make_shared<KnownPrograms>());
    [[nodiscard]] const Settings& settings() const { return settings_; }

    /// The format of every texture that holds radiance. Shaders read FULL_FLOAT_RADIANCE.
    [[nodiscard]] GLenum radianceFormat() const { return fullFloatRadiance_ ? GL_RGBA32F : GL_RGBA16F; }
    void setFullFloatRadiance(bool full) { fullFloatRadiance_ = full; }

    /// Paths are relative to shaders/. The file `prelude` comes before the fragment shader, and gives it a function.
    Program& program(std::string_view vertex, std::string_view fragment, const Defines& defines,
                     std::string_view prelude = {});
    Program& fullscreen(std::string_view fragment, const Defines& defines = {}, std::string_view prelude = {}) {
        return program("common/fullscreen.vert", fragment, defines, prelude);
    }

    /// Its texels are undefined.
    Scratch scratch(const TextureShape& shape);
    Scratch scratch(GLenum format, ivec2 size) { return scratch({.format = format, .size = size}); }
    TexturePool& pool() { return pool_; }

    [[nodiscard]] Profiler::Pass pass(std::string_view name) { return {profiler_, name}; }
    void offer(std::string_view name, const Texture& texture) const { profiler_.offer(name, texture); }
    Profiler& profiler() { return profiler_; }

    /// Runs one-off work, and lists its time, less any compilation, in `takeSetupTimes`.
    void setUp(std::string_view name, const std::function<void()>& work);
    PassTimes takeSetupTimes();

private:
    Device& device_;
    Settings settings_;
    std::shared_ptr<KnownPrograms> known_ = std::make_shared<KnownPrograms>();
    bool fullFloatRadiance_ = false;
    TexturePool pool_;
    Profiler profiler_;
    PassTimes setupTimes_;
    double compileMsTaken_;
};

}  // namespace rl::gl
