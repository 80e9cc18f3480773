#pragma once

#include "core/batch/task_runner.hpp"
#include "core/regression/check.hpp"
#include "core/regression/suite.hpp"

namespace rl {

/// The folders within the output folder that hold each case's NAME.png.
inline constexpr std::array<std::string_view, 3> caseFolders{"images", "expected", "errors"};

/// Renders and, on request, times one case. The function that it returns compares the picture with its reference.
Task::Finish renderCase(const CheckRequest& request, const Suite& suite, const Case& item, Session& session,
                        InputHasher& hasher, Outcome& outcome);

}  // namespace rl
