#pragma once

#include <filesystem>
#include <functional>

#include "core/batch/outcome.hpp"

namespace rl {

/// One case of a suite or one job of a batch. It is first rendered, and then finished.
struct Task {
    /// The work that needs no GL context, such as comparing and encoding. It runs on another thread.
    using Finish = std::function<void(Outcome&)>;

    size_t index = 0;
    std::string name;
    std::filesystem::path scene;
    std::function<Finish(Outcome&)> render;  ///< It returns an empty function if no work is left.
};

/// Runs the tasks scene by scene, so that each is loaded once, and returns their outcomes by index. A step that throws
/// fails its own task. With `overlap`, tasks finish while the next one renders. That is quicker, but it slows
/// the frames, so a run that times them must not ask for it.
std::vector<Outcome> runTasks(std::vector<Task> tasks, bool overlap);

}  // namespace rl
