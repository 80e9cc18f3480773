#include "core/base/parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace rl {

void parallelForIndex(size_t count, const std::function<void(size_t)>& body) {
    if (count == 1) return body(0);  // A single item is not worth starting TBB's threads.
    // With its own context, this loop is not cut short when another item of an outer loop throws.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    // A thread that waits for this loop must not start another item of an outer one, or the memory would pile up.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(size_t{0}, count, body, context); });
}

}  // namespace rl
