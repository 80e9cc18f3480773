#pragma once

#include "core/gl/buffer.hpp"
#include "core/gl/name.hpp"
#include "core/gl/work.hpp"

namespace rl::gl {

/// Adds up the work of a frame's passes. Counting waits for the device at every draw, so that frame is never timed.
class WorkCounter {
public:
    WorkCounter();

    /// Later work is booked to this pass.
    void beginPass(Name name);
    void add(const Work& work);
    /// Books the rays and steps that shaders have counted through common/work.glsl since the last call.
    void addTracerCounts();

    /// Later work counts this many times, since it stands for that many samples.
    void setRepeats(int count) { repeats_ = static_cast<uint64_t>(count); }

    [[nodiscard]] const FrameWork& passes() const { return passes_; }

private:
    using TracerCounts = std::array<uint64_t, 2>;

    FrameWork passes_;
    size_t current_ = 0;
    uint64_t repeats_ = 1;
    Buffer<TracerCounts> tracerCounts_;
};

}  // namespace rl::gl
