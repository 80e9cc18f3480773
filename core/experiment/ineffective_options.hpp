#pragma once

#include "core/base/hash.hpp"
#include "core/experiment/compare/comparison.hpp"

/// Finds options that have no effect by trying them, so no list of which option depends on which has to be kept.
namespace rl {

/// Equal for two jobs that draw the same pixels with the same passes.
std::string outcomeHash(Hash pixels, const PassTimes& passes);

/// Gives a job's `outcomeHash`, or nothing if that is not worth finding out.
using OutcomeOf = std::function<std::optional<std::string>(const RenderJob&)>;

/// A sentence for each option, of a method or of `--set`, whose value makes no difference to any job that has it.
/// A job is held against the others that differ from it in that option alone or, if there are none, against itself
/// without the option.
std::vector<std::string> ineffectiveOptions(const SceneRequest& request, std::span<const RenderJob> jobs,
                                            const OutcomeOf& outcomeOf);

/// The same, with the comparison's pictures where it has them. It draws those that are missing.
std::vector<std::string> ineffectiveOptions(Session& session, const SceneRequest& request,
                                            std::span<const RenderJob> jobs, const Comparison& comparison,
                                            const TimingOptions& timing);

}  // namespace rl
