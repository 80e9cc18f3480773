#pragma once

#include "core/experiment/compare/comparison.hpp"
#include "core/experiment/tune/tune_choice.hpp"
#include "core/report/report.hpp"

namespace rl {

struct TuneOptions {
    TuneGoal goal;
    std::vector<MethodSpec> starts;  ///< Empty tries the usual chains.
    int trials = 40;
    std::string heldOutCamera;  ///< Empty orbits the job's.
    CompareOptions measuring;
};

struct Tuning {
    std::vector<Result> trials;  ///< On the cameras that were tuned on.
    double referenceNoise = 0;
    TuneChoice choice;

    /// The trials that the held-out camera ruled out, which take no part in the front.
    [[nodiscard]] std::vector<size_t> rejected() const;
    /// The trials, with the errors of those taken away, so that no ranking counts them.
    [[nodiscard]] std::vector<Result> ranked() const;
};

/// The methods that the search starts from: the given ones, or the usual chains.
std::vector<MethodSpec> startingMethods(const std::vector<MethodSpec>& given);

/// Searches on the job's camera and one beside it, then checks the best trials and the defaults on a third.
Tuning tune(Session& session, const RenderJob& base, const TuneOptions& options);

/// A config file with the job's method and every option that was given for it, but not its camera or time.
std::string configText(const RenderJob& job, const OptionLayers& given, std::string_view comment);

void writeTuningReport(const std::filesystem::path& file, const RunInfo& run, const Tuning& tuning,
                       const TuneGoal& goal, const ProtectedInputs& inputs);

}  // namespace rl
