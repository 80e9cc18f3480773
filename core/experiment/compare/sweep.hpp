#pragma once

#include <span>

#include "core/job/render_job.hpp"
#include "core/report/figure/plot.hpp"
#include "core/report/table.hpp"

namespace rl {

/// An option and the values that it takes.
struct SweepAxis {
    std::string key;  ///< As in a method's options, it may be short.
    std::vector<std::string> values;

    /// Reads "KEY=A,B,C". An item may be a range: "1..4", "0..1:0.25" with a step, or "16..256:x2" with a factor.
    static SweepAxis parse(std::string_view text);
};

/// Every method under every combination of the axes that apply to it. Throws InputError for an axis that none uses.
std::vector<RenderJob> sweptJobs(const RenderJob& base, std::span<const MethodSpec> methods,
                                 std::span<const SweepAxis> axes);

/// The results' table, with a column for each option that the jobs' methods set.
Table sweepTable(std::span<const RenderJob> jobs, std::span<const Result> results);

/// For each axis, by its option's key: the error against that option, with a line for each choice of the others.
std::map<std::string, Plot> sweepPlots(std::span<const RenderJob> jobs, std::span<const Result> results,
                                       std::span<const SweepAxis> axes);

}  // namespace rl
