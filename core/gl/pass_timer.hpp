#pragma once

#include <deque>
#include <vector>

#include "core/base/stopwatch.hpp"
#include "core/gl/handle.hpp"
#include "core/gl/name.hpp"
#include "core/gl/timings.hpp"

namespace rl::gl {

/// Times the passes of each frame.
///
/// On a GPU, a pair of timestamps encloses each unbroken run of a pass's commands. A run ends with the pass, and at
/// each flush, since that is where the GPU may go idle until the processor sends more. The timestamps are read only
/// on request, so drawing never waits for them.
///
/// llvmpipe's timestamps read a hundred times too low. A software device is therefore timed by the wall clock, after
/// waiting for each pass.
class PassTimer {
public:
    explicit PassTimer(bool useTimestamps) : useTimestamps_(useTimestamps) {}

    void beginFrame();
    void endFrame();
    /// Outside a frame these do nothing.
    void beginPass(Name name);
    void endPass();

    /// Call it just before giving the device work. A pass that gives it none has no GPU time.
    void beginCommands();
    /// Sends the commands so far to the device.
    void flush();

    /// The times of the ended frames, oldest first, but for the last `framesLeftInFlight`. It waits for them.
    std::vector<PassTimes> collect(size_t framesLeftInFlight);

private:
    using Query = Handle<Kind::query>;

    struct Run {
        size_t pass;  ///< An index into the frame's times.
        Query start;
        Query end;
    };

    struct Frame {
        PassTimes times;
        std::vector<Run> runs;
    };

    Query timestamp();
    void endCommands();
    [[nodiscard]] double processorMs() const;

    bool useTimestamps_;
    Stopwatch clock_;
    std::deque<Frame> ended_;
    std::vector<Query> spareQueries_;

    Frame frame_;
    std::vector<Name> passNames_;  ///< One for each of the frame's times.
    size_t pass_ = 0;
    bool inFrame_ = false;
    bool inPass_ = false;
    bool inRun_ = false;
    double lastPassEndMs_ = 0;
    double lastPassEndProcessorMs_ = 0;
};

}  // namespace rl::gl
