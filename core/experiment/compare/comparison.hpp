#pragma once

#include "core/experiment/compare/reference.hpp"

namespace rl {

/// One job's picture, and what explains it.
struct Contender {
    Image8 image;
    Image8 errorMap;
    Inspection inspection;
    size_t reference = 0;  ///< In the comparison's list.
};

struct Comparison {
    /// The reference is good enough when its noise is at most this part of the lowest error that is measured.
    static constexpr double noiseShare = 0.25;

    std::vector<Result> results;
    std::vector<Contender> contenders;  ///< One for each result.
    /// The first is that of the first job. Jobs that differ in more than reflection options have their own.
    std::vector<Reference> references;

    [[nodiscard]] bool converged(size_t reference) const;
};

struct CompareOptions {
    std::optional<int> frames;  ///< Timed for each job. Without it, as many as fill `timedMs`.
    double timedMs = 300;
    ReferenceOptions reference;

    void time(Shot& shot) const { frames ? shot.bench(*frames) : shot.benchFor(timedMs); }
};

/// The jobs of `compare`: one for each method, or for each default one. With `besideReference`, a method that is the
/// reference itself is left out. Throws InputError for a method that is given twice or that changes what is looked at.
std::vector<RenderJob> comparedJobs(const RenderJob& base, std::vector<MethodSpec> methods,
                                    bool besideReference = true);

/// Times every job, and scores it against a reference that is traced until it has converged or reached its limit.
Comparison compareJobs(Session& session, std::span<const RenderJob> jobs, const CompareOptions& options);

}  // namespace rl
