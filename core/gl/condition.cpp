#include "core/gl/condition.hpp"

namespace rl::gl {

Condition::Condition(Gpu& gpu, const std::function<void()>& testDraw) : gpu_(gpu), onDevice_(gpu.drivenAsGpu()) {
    if (!onDevice_) {
        knownFalse_ = gpu.countSamples(testDraw) == 0;
        return;
    }
    auto& queries = gpu.conditionQueries_;
    const size_t depth = gpu.conditionDepth_;
    if (depth == queries.size()) queries.push_back(Handle<Kind::query>::from(glCreateQueries, GL_ANY_SAMPLES_PASSED));
    // The test draw is subject to the enclosing condition, so this one is false wherever that one is.
    glBeginQuery(GL_ANY_SAMPLES_PASSED, queries[depth].name());
    testDraw();
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    if (depth > 0) glEndConditionalRender();
    glBeginConditionalRender(queries[depth].name(), GL_QUERY_WAIT);
    ++gpu.conditionDepth_;
}

Condition::~Condition() {
    if (!onDevice_) return;
    glEndConditionalRender();
    if (--gpu_.conditionDepth_ > 0)
        glBeginConditionalRender(gpu_.conditionQueries_[gpu_.conditionDepth_ - 1].name(), GL_QUERY_WAIT);
}

}  // namespace rl::gl
