#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>

namespace rl {

void parallelForIndex(size_t count, const std::function<void(size_t)>& body);

/// Calls `body(i)` for each i in [0, count), on all cores, in no set order. The first exception stops the loop and is
/// rethrown. Loops may nest. TBB does the work, and stays behind this header because it is slow to compile.
template <std::integral Index, class Body>
void parallelFor(Index count, const Body& body) {
    parallelForIndex(static_cast<size_t>(count), [&](size_t index) { body(static_cast<Index>(index)); });
}

/// Calls `body(i)` for each i below `count`, on all cores, with `run` of them in a row on each.
template <class Body>
void forEachInRuns(size_t count, size_t run, const Body& body) {
    parallelFor((count + run - 1) / run, [&](size_t index) {
        for (size_t i = index * run; i < std::min(count, (index + 1) * run); ++i) body(i);
    });
}

}  // namespace rl
