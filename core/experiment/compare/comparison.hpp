#pragma once

#include "core/experiment/compare/outside_picture.hpp"
#include "core/experiment/compare/reference.hpp"
#include "core/experiment/timing_rounds.hpp"

namespace rl {

/// One job's picture, and what explains it.
struct Contender {
    Image8 image;
    Image8 errorMap;
    Inspection inspection;
    size_t reference = 0;  ///< In the comparison's list.
    ImageF linear;         ///< Held only until it is scored, and only for the relative MSE.
};

struct Comparison {
    /// The reference is good enough when its noise is at most this part of the lowest error that is measured.
    static constexpr double noiseShare = 0.25;

    std::vector<Result> results;
    std::vector<Contender> contenders;  ///< One for each result.
    /// One for each group: the jobs that look at the same subject. The first is that of the first job.
    std::vector<Reference> references;
    std::vector<std::string> omissions;  ///< What was approximated or left out of the scene or of its reflections.
    std::vector<std::string> warnings;

    [[nodiscard]] bool converged(size_t reference) const;
};

struct CompareOptions {
    TimingOptions timing;
    ReferenceOptions reference;
    bool ssim = false;
    bool relativeMse = false;
};

/// The jobs of `compare`: one for each method, or for each default one. A method that is `referenceMethod`
/// itself is left out. Throws InputError for a method that is given twice or that changes what is looked at.
std::vector<RenderJob> comparedJobs(const RenderJob& base, std::vector<MethodSpec> methods,
                                    std::string_view referenceMethod = {});

/// Times every job, and scores it against its group's reference, which is traced until it has converged or reached
/// its limit. The jobs are variants of `base`. `pictures` are scored after them, in the first group.
Comparison compareJobs(Session& session, const RenderJob& base, std::span<const RenderJob> jobs,
                       const CompareOptions& options, std::span<const OutsidePicture> pictures = {});

/// Throws InputError if the pictures of so many jobs could not be held in memory.
void checkComparisonSize(std::span<const RenderJob> jobs);

}  // namespace rl
