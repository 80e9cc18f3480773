#pragma once

#include "core/job/render_job.hpp"

namespace rl {

/// A sentence for each flag, and each of the method's own options, that the job's other settings leave unread.
/// Commands that draw several jobs find such options by trying them instead.
std::vector<std::string> unreadOptions(const SceneRequest& request, const RenderJob& job);

}  // namespace rl
