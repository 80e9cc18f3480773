#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/gl/timings.hpp"
#include "core/pipeline/inspection.hpp"

namespace rl {

/// How far an image is from its reference.
struct Score {
    double flip = 0;
    double flipReflective = 0;  ///< Over the pixels that show a glossy surface; over all if there are none.
    double rmse = 0;
};

/// What is known of one method's render: an entry in a report.
struct Result {
    std::string method;
    std::string image;                            ///< As the report should name it. Empty if none was written.
    std::map<std::string, std::string> settings;  ///< Those not at their defaults.
    std::vector<PassTimes> frames;                ///< Every timed frame, in order.
    PassTimes setup;                              ///< One-off work: load, upload, compile and bakes.
    std::vector<std::string> notes;
    std::map<std::string, std::vector<Share>> shares;  ///< By AOV.
    std::optional<Score> error;

    void takeShares(const Inspection& inspection);

    /// The passes of the median frame, so that they add up to `frameMs`.
    [[nodiscard]] PassTimes passes() const;
    [[nodiscard]] double frameMs() const { return totalMs(passes()); }
    /// FLIP on reflective pixels, by which methods are ranked. 0 without a reference.
    [[nodiscard]] double reflectiveError() const { return error ? error->flipReflective : 0; }
    /// The frame time below which this fraction of the frames lie.
    [[nodiscard]] double frameQuantileMs(double fraction) const;
};

/// Adds each of `more`, times `weight`, to the entry of the same name.
void addTimes(PassTimes& total, const PassTimes& more, double weight = 1);

/// The indices of the scored results that no other beats in both time and error, fastest first.
std::vector<size_t> paretoFront(std::span<const Result> results);

}  // namespace rl
