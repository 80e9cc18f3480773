#include "core/gl/pass_timer.hpp"

#include <ctime>

namespace rl::gl {
namespace {

GLuint64 nanosecondsOf(const Handle<Kind::query>& timestamp) {
    GLuint64 value = 0;
    glGetQueryObjectui64v(timestamp.name(), GL_QUERY_RESULT, &value);
    return value;
}

}  // namespace

void PassTimer::beginFrame() {
    frame_ = {};
    passNames_.clear();
    inFrame_ = true;
    inPass_ = inRun_ = false;
    if (!useTimestamps_) glFinish();
    lastPassEndMs_ = clock_.ms();
    lastPassEndProcessorMs_ = processorMs();
}

void PassTimer::endFrame() {
    ended_.push_back(std::move(frame_));
    inFrame_ = false;
}

void PassTimer::beginPass(Name name) {
    if (!inFrame_) return;
    pass_ = static_cast<size_t>(std::ranges::find(passNames_, name) - passNames_.begin());
    if (pass_ == passNames_.size()) {
        passNames_.push_back(name);
        frame_.times.push_back({std::string(name.text())});
    }
    inPass_ = true;
}

void PassTimer::endPass() {
    if (!std::exchange(inPass_, false)) return;
    endCommands();
    // The processor's work between two passes counts toward the later one, so that the passes add up to the frame.
    PassTime& time = frame_.times[pass_];
    if (!useTimestamps_) {
        glFinish();
        const double now = clock_.ms();
        time.ms += now - std::exchange(lastPassEndMs_, now);
    }
    const double now = processorMs();
    time.cpuMs += now - std::exchange(lastPassEndProcessorMs_, now);
}

double PassTimer::processorMs() const {
    // A GPU is fed by this thread alone, whereas a software device draws on all of them.
    return useTimestamps_ ? clock_.ms() : 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

void PassTimer::beginCommands() {
    if (!useTimestamps_ || !inPass_ || std::exchange(inRun_, true)) return;
    frame_.runs.push_back({.pass = pass_, .start = timestamp()});
}

void PassTimer::endCommands() {
    if (std::exchange(inRun_, false)) frame_.runs.back().end = timestamp();
}

void PassTimer::flush() {
    endCommands();
    glFlush();
}

PassTimer::Query PassTimer::timestamp() {
    if (spareQueries_.empty()) spareQueries_.push_back(Query::from(glCreateQueries, GL_TIMESTAMP));
    Query query = std::move(spareQueries_.back());
    spareQueries_.pop_back();
    glQueryCounter(query.name(), GL_TIMESTAMP);
    return query;
}

std::vector<PassTimes> PassTimer::collect(size_t framesLeftInFlight) {
    std::vector<PassTimes> frames;
    for (; ended_.size() > framesLeftInFlight; ended_.pop_front()) {
        Frame& frame = ended_.front();
        for (Run& run : frame.runs) {
            frame.times[run.pass].ms += 1e-6 * static_cast<double>(nanosecondsOf(run.end) - nanosecondsOf(run.start));
            spareQueries_.push_back(std::move(run.start));
            spareQueries_.push_back(std::move(run.end));
        }
        frames.push_back(std::move(frame.times));
    }
    return frames;
}

}  // namespace rl::gl
