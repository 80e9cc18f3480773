#pragma once

#include "core/job/session.hpp"
#include "core/report/table.hpp"

namespace rl {

/// Writes a plan of the job's scene, a sheet of up to `count` proposed cameras, and those cameras as TOML for a scene
/// file. Returns a row for each, with the flags that choose it.
Table writeViews(Session& session, const RenderJob& job, int count, const std::filesystem::path& folder);

}  // namespace rl
