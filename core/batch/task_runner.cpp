#include "core/batch/task_runner.hpp"

#include <algorithm>
#include <deque>
#include <future>
#include <thread>

#include "core/base/log.hpp"
#include "core/base/progress.hpp"

namespace rl {
namespace {

void attempt(Outcome& outcome, const Task::Finish& step) {
    const Stopwatch clock;
    try {
        step(outcome);
    } catch (const Error& error) {
        outcome.fail(error.code(), error.what());
    } catch (const std::exception& error) {
        outcome.fail(ExitCode::input, error.what());
    }
    outcome.seconds += clock.ms() / 1000;
}

}  // namespace

std::vector<Outcome> runTasks(std::vector<Task> tasks, bool overlap) {
    // Each unfinished task holds a picture, so their number is limited to save memory.
    const size_t maxWaiting = overlap ? std::clamp(std::thread::hardware_concurrency(), 1U, 8U) : 0;
    std::ranges::stable_sort(tasks, {}, &Task::scene);
    std::vector<Outcome> outcomes(tasks.size());
    {
        Progress progress("Rendering");
        std::deque<std::future<void>> waiting;
        for (size_t i = 0; i < tasks.size(); ++i) {
            progress.update(static_cast<double>(i) / static_cast<double>(tasks.size()), tasks[i].name);
            log::debug("starting {}", tasks[i].name);
            outcomes[i] = {.index = tasks[i].index, .name = tasks[i].name};
            Task::Finish finish;
            attempt(outcomes[i], [&](Outcome& outcome) { finish = tasks[i].render(outcome); });
            if (finish)
                waiting.push_back(std::async(std::launch::async, attempt, std::ref(outcomes[i]), std::move(finish)));
            for (; waiting.size() > maxWaiting; waiting.pop_front()) waiting.front().get();
        }
        for (std::future<void>& last : waiting) last.get();
    }
    std::ranges::sort(outcomes, {}, &Outcome::index);
    return outcomes;
}

}  // namespace rl
