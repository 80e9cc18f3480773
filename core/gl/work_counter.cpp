#include "core/gl/work_counter.hpp"

namespace rl::gl {

WorkCounter::WorkCounter() : tracerCounts_(std::vector<TracerCounts>(1)) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, tracerCounts_.name());
}

void WorkCounter::beginPass(Name name) {
    current_ = static_cast<size_t>(std::ranges::find(passes_, name.text(), &PassWork::name) - passes_.begin());
    if (current_ == passes_.size()) passes_.push_back({std::string(name.text())});
}

void WorkCounter::add(const Work& work) {
    for (const WorkField& field : workFields) passes_.at(current_).work.*field.count += repeats_ * work.*field.count;
}

void WorkCounter::addTracerCounts() {
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const auto [rays, steps] = tracerCounts_.read(0);
    add({.rays = rays, .steps = steps});
    tracerCounts_.write(0, std::vector<TracerCounts>(1));
}

}  // namespace rl::gl
