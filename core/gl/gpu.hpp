#pragma once

#include <functional>
#include <memory>
#include <unordered_map>

#include "core/gl/device.hpp"
#include "core/gl/pass_timer.hpp"
#include "core/gl/shader_source.hpp"
#include "core/gl/target.hpp"
#include "core/gl/texture_pool.hpp"
#include "core/gl/work_counter.hpp"

namespace rl::gl {

/// Settings, with the programs that have been specialised to them so far.
struct ShaderConfiguration {
    Settings settings;
    bool fullFloatRadiance = false;                   ///< Shaders read it as FULL_FLOAT_RADIANCE.
    std::unordered_map<uint64_t, Program*> programs;  ///< By a hash of their paths and defines.
};

/// What every pass draws with: programs, scratch textures and targets, and the means to time and count its work.
class Gpu {
public:
    /// Labels, times and counts the drawing done while it lives. A pass inside another counts as part of that one.
    class Pass {
    public:
        Pass(Gpu& gpu, Name name);
        ~Pass();
        Pass(const Pass&) = delete;
        Pass& operator=(const Pass&) = delete;

    private:
        Gpu& gpu_;
    };

    using DumpReceiver = std::function<void(std::string_view pass, std::string_view name, const Texture& texture)>;

    /// The most work between two flushes, in pixels times their `cost`. It is one ray for each pixel of a 1080p
    /// picture, which takes even a weak GPU far less than the two seconds that a desktop's watchdog allows.
    static constexpr int64_t costPerFlush = int64_t{cost::triangleTrace} << 21;

    explicit Gpu(Device& device);

    [[nodiscard]] const DeviceInfo& device() const { return device_.info(); }
    [[nodiscard]] ProgramCache& programs() const { return device_.programs(); }

    /// Whether draws are batched and nothing is waited for. Work is always counted the other way, which culls finely
    /// and draws in a fixed order.
    [[nodiscard]] bool drivenAsGpu() const { return drivenAsGpu_ && workCounter_ == nullptr; }
    [[nodiscard]] bool usesCompute() const { return usesCompute_; }

    /// Going back to an earlier configuration is cheap. It leaves the pool as it is.
    void configure(std::shared_ptr<ShaderConfiguration> configuration);
    /// For set-up. A frame uses values that were read from them beforehand.
    [[nodiscard]] const Settings& settings() const { return configuration_->settings; }
    /// The format of every texture that holds radiance.
    [[nodiscard]] GLenum radianceFormat() const { return configuration_->fullFloatRadiance ? GL_RGBA32F : GL_RGBA16F; }

    /// Paths are relative to shaders/. The file `prelude` comes before the last shader, and gives it a function.
    Program& program(Name vertex, Name fragment, const Defines& defines, Name prelude = {});
    Program& compute(Name shader, const Defines& defines = {}, Name prelude = {}) {
        return program({}, shader, defines, prelude);
    }
    Program& fullscreen(Name fragment, const Defines& defines = {}, Name prelude = {}) {
        return program("common/fullscreen.vert", fragment, defines, prelude);
    }
    /// A shader that is written for common/pixel_pass.glsl, as a compute or a fragment shader to suit the device.
    Program& pixelPass(Name shader, const Defines& defines = {}, Name prelude = {}) {
        return usesCompute_ ? compute(shader, defines, prelude) : fullscreen(shader, defines, prelude);
    }

    /// Its texels are undefined.
    Scratch scratch(const TextureShape& shape);
    Scratch scratch(GLenum format, ivec2 size) { return scratch({.format = format, .size = size}); }
    TexturePool& pool() { return pool_; }

    [[nodiscard]] Target target(std::initializer_list<Attachment> colors, Attachment depth = {}) {
        return {*this, colors, depth};
    }
    /// From a single image into level 0 of one layer, which has the same size and format.
    void copy(const Texture& source, const Texture& destination, int layer = 0);
    [[nodiscard]] GLuint emptyVertexArray() const { return emptyVertexArray_.name(); }

    [[nodiscard]] Pass pass(Name name) { return {*this, name}; }
    PassTimer& timer() { return timer_; }

    /// Call it just before a draw, a dispatch or a clear. It flushes first if that would make too long a piece.
    void beginCommands(int64_t commandCost = 0);
    void flush();

    /// The samples that `draw` passes. It waits for the device.
    uint64_t countSamples(const std::function<void()>& draw);

    /// Null unless work is being counted. Shaders read that as COUNT_WORK.
    [[nodiscard]] WorkCounter* workCounter() const { return workCounter_; }
    FrameWork countWork(const std::function<void()>& draw);

    /// Lets --dump save a texture of the current pass.
    void offerDump(std::string_view name, const Texture& texture) const;
    [[nodiscard]] bool dumping() const { return dumpReceiver_ != nullptr && passDepth_ == 1; }
    void dumpTo(const DumpReceiver& receiver, const std::function<void()>& draw);

    /// Runs one-off work, and lists its time, less any compilation, in `takeSetupTimes`.
    void setUp(std::string_view name, const std::function<void()>& work);
    PassTimes takeSetupTimes();

private:
    friend class Condition;

    Device& device_;
    bool drivenAsGpu_;
    bool usesCompute_ = false;
    std::shared_ptr<ShaderConfiguration> configuration_ = std::make_shared<ShaderConfiguration>();
    TexturePool pool_;
    Handle<Kind::vertexArray> emptyVertexArray_ = Handle<Kind::vertexArray>::from(glCreateVertexArrays);
    int64_t costSinceFlush_ = 0;

    PassTimer timer_;
    Name currentPass_;
    int passDepth_ = 0;
    WorkCounter* workCounter_ = nullptr;
    const DumpReceiver* dumpReceiver_ = nullptr;

    Handle<Kind::query> sampleQuery_ = Handle<Kind::query>::from(glCreateQueries, GL_SAMPLES_PASSED);
    std::vector<Handle<Kind::query>> conditionQueries_;  ///< One for each level of nesting.
    size_t conditionDepth_ = 0;

    PassTimes setupTimes_;
    double compileMsTaken_;
};

}  // namespace rl::gl
