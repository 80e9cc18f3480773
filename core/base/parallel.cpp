#include "core/base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace rl {

void parallelForIndex(size_t count, const std::function<void(size_t)>& body) {
    static const size_t cores = std::thread::hardware_concurrency();
    thread_local bool insideLoop = false;
    if (insideLoop || count < 2) {
        for (size_t index = 0; index < count; ++index) body(index);
        return;
    }

    std::atomic<size_t> next = 0;
    std::atomic_flag failed;
    std::exception_ptr failure;
    const auto work = [&] {
        insideLoop = true;
        try {
            for (size_t index = next++; index < count && !failed.test(); index = next++) body(index);
        } catch (...) {
            if (!failed.test_and_set()) failure = std::current_exception();
        }
        insideLoop = false;
    };
    {
        std::vector<std::jthread> helpers;
        for (size_t thread = 1; thread < std::min(count, cores); ++thread) helpers.emplace_back(work);
        work();
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace rl
