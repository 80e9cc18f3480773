#include "core/gl/profiler.hpp"

#include <ctime>

namespace rl::gl {

Profiler::Pass::Pass(Profiler& profiler, std::string_view name) : profiler_(profiler) {
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, static_cast<GLsizei>(name.size()), name.data());
    if (profiler_.nesting_++ == 0) profiler_.current_ = name;
}

Profiler::Pass::~Pass() {
    glPopDebugGroup();
    if (--profiler_.nesting_ == 0 && !profiler_.laps_.empty()) profiler_.endLap();
}

void Profiler::start() {
    laps_.clear();
    endLap();
}

void Profiler::endLap() {
    Lap lap{.pass = current_};
    if (useWallClock_) {
        glFinish();
        lap.wallMs = clock_.ms();
        lap.cpuMs = 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
    } else {
        lap.timestamp = Handle<Kind::query>::from(glCreateQueries, GL_TIMESTAMP);
        glQueryCounter(lap.timestamp.name(), GL_TIMESTAMP);
    }
    laps_.push_back(std::move(lap));
}

double Profiler::endMs(const Lap& lap) const {
    if (useWallClock_) return lap.wallMs;
    const auto nanoseconds = [](const Lap& of) {
        GLuint64 value = 0;
        glGetQueryObjectui64v(of.timestamp.name(), GL_QUERY_RESULT, &value);
        return value;
    };
    return 1e-6 * static_cast<double>(nanoseconds(lap) - nanoseconds(laps_.front()));
}

PassTimes Profiler::finish() {
    PassTimes times;
    for (size_t i = 1; i < laps_.size(); ++i) {
        addTime(times, laps_[i].pass, endMs(laps_[i]) - endMs(laps_[i - 1]), laps_[i].cpuMs - laps_[i - 1].cpuMs);
    }
    laps_.clear();
    checkErrors();
    return times;
}

void Profiler::offer(std::string_view name, const Texture& texture) const {
    if (observer_ && nesting_ == 1) observer_(current_, name, texture);
}

}  // namespace rl::gl
