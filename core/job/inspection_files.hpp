#pragma once

#include <filesystem>

#include "core/io/protected_inputs.hpp"
#include "core/job/render_job.hpp"
#include "core/pipeline/inspection.hpp"

namespace rl {

/// Reads --aov and --dump: lists with commas, in any letter case, or "all". Throws InputError for an AOV that is
/// unknown or that the method lacks.
InspectionRequest parseInspection(const std::vector<std::string>& aovs, const std::vector<std::string>& dumps,
                                  const RenderJob& job);

/// "out/a.png" gives "out/a.depth.png".
std::filesystem::path aovFile(const std::filesystem::path& image, std::string_view name);

/// Writes beside `image`: AOVs in its format, and dumps as EXR.
void writeInspection(const std::filesystem::path& image, const Inspection& inspection, const ProtectedInputs& inputs);

}  // namespace rl
