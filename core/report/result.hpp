#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/gl/timings.hpp"
#include "core/gl/work.hpp"
#include "core/pipeline/inspection.hpp"
#include "core/report/statistics.hpp"

namespace rl {

/// How far an image is from its reference.
struct Score {
    double flip = 0;
    double flipReflective = 0;  ///< Over the pixels that show a glossy surface; over all if there are none.
    double rmse = 0;
    double elsewhere = 0;        ///< The part of `flipReflective` that was charged for harm to the other pixels.
    std::optional<double> ssim;  ///< These two are of the whole picture, and are measured only on request.
    std::optional<double> relativeMse;

    /// The same with that charge.
    [[nodiscard]] Score charged(double harm) const {
        return {flip, std::min(flipReflective + harm, 1.0), rmse, harm, ssim, relativeMse};
    }
    /// Adds a share of another score, to build up a mean.
    void add(const Score& other, double weight);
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
    std::string group;             ///< What is looked at, such as "camera=low", where a run has several subjects.
    std::string sharedSettings;    ///< Equal for results whose frames differ only in their reflections.
    std::vector<double> waitedMs;  ///< For each frame, the wait for other programs that was taken out of its time.
    FrameWork work;                ///< Empty unless it was counted.
    bool timedOnGpu = false;
    std::string label;  ///< What tables and figures call it, in place of `method`.
    std::string
        source;  ///< The file of a picture that another renderer drew. Its one frame, if any, is the user's time.
    std::vector<std::string> beyondEngines;  ///< What it uses that the engines with presets do not have.

    [[nodiscard]] const std::string& name() const { return label.empty() ? method : label; }
    /// Whether this program drew and timed it. Only such results are ranked.
    [[nodiscard]] bool measuredHere() const { return source.empty(); }

    void takeShares(const Inspection& inspection);

    /// They add up to `frameMs`, and the reflection passes among them to `reflectionMs`.
    [[nodiscard]] PassTimes passes() const;
    [[nodiscard]] double frameMs() const { return frameQuantileMs(0.5); }
    [[nodiscard]] Interval frameInterval() const;
    /// The median processor time of a frame; see `PassTime::cpuMs`.
    [[nodiscard]] double cpuMs() const;
    /// Whether the processor takes longer to issue a frame than the GPU takes to draw it.
    [[nodiscard]] bool cpuBound() const { return timedOnGpu && cpuMs() > frameMs(); }
    /// Whether the reflections are looked up while the view is drawn, and so are not timed apart.
    [[nodiscard]] bool looksUpInView() const;
    /// The median time of a frame's reflection passes. There is none where `looksUpInView`, or for another renderer.
    [[nodiscard]] std::optional<double> reflectionMs() const;
    [[nodiscard]] Interval reflectionInterval() const;
    /// FLIP on reflective pixels, by which methods are ranked. 0 without a reference.
    [[nodiscard]] double reflectiveError() const { return error ? error->flipReflective : 0; }
    /// The frame time below which this fraction of the frames lie.
    [[nodiscard]] double frameQuantileMs(double fraction) const;
};

/// Adds each of `more`, times `weight`, to the entry of the same name.
void addTimes(PassTimes& total, const PassTimes& more, double weight = 1);

/// Whether a frame without reflections would not have this pass.
bool isReflectionPass(std::string_view pass);

}  // namespace rl
