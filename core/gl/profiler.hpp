#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/stopwatch.hpp"
#include "core/gl/texture.hpp"
#include "core/gl/timings.hpp"

namespace rl::gl {

/// Times passes as laps: each runs from the end of the one before, so they add up to the whole.
/// A GPU is timed by timestamp queries. llvmpipe's queries read a hundred times too low, so a software device is
/// timed by the wall clock, after waiting for each pass.
class Profiler {
public:
    /// Sees each texture that a pass offers.
    using Observer = std::function<void(std::string_view pass, std::string_view name, const Texture& texture)>;

    /// Labels and times the drawing done while it lives. A pass inside another counts as part of that one.
    class Pass {
    public:
        Pass(Profiler& profiler, std::string_view name);
        ~Pass();
        Pass(const Pass&) = delete;
        Pass& operator=(const Pass&) = delete;

    private:
        Profiler& profiler_;
    };

    explicit Profiler(bool softwareDevice) : useWallClock_(softwareDevice) {}

    void start();
    PassTimes finish();

    /// Offers a texture of the current pass for dumping.
    void offer(std::string_view name, const Texture& texture) const;
    void observe(Observer observer) { observer_ = std::move(observer); }
    [[nodiscard]] bool observed() const { return static_cast<bool>(observer_); }

private:
    struct Lap {
        std::string pass;
        double wallMs = 0;
        double cpuMs = 0;
        Handle<Kind::query> timestamp;
    };

    void endLap();
    [[nodiscard]] double endMs(const Lap& lap) const;

    bool useWallClock_;
    Stopwatch clock_;
    std::vector<Lap> laps_;  ///< The first only marks the start.
    std::string current_;
    int nesting_ = 0;
    Observer observer_;
};

}  // namespace rl::gl
