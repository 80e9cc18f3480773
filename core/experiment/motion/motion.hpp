#pragma once

#include "core/base/hash.hpp"
#include "core/experiment/compare/outside_picture.hpp"
#include "core/experiment/compare/reference.hpp"
#include "core/experiment/motion/flicker.hpp"

namespace rl {

struct FrameRange {
    int first = 0;
    int last = 23;
    bool whole = true;  ///< It was given as a count, and so is no part of a longer run.

    /// Reads "COUNT" or "FIRST..LAST". Throws InputError.
    static FrameRange parse(std::string_view text);
    [[nodiscard]] size_t count() const { return static_cast<size_t>(last) - static_cast<size_t>(first) + 1; }
};

struct MotionOptions {
    FrameRange frames;  ///< Frame N is at the job's time plus N / fps.
    double fps = 24;
    std::optional<int> length;          ///< Of the whole run, in frames. Without it, the run ends with `frames`.
    std::optional<float> orbitDegrees;  ///< Over the whole run. Where nothing else moves, it is half a degree a frame.
    std::vector<std::string> keyCameras;  ///< The camera passes through these over the whole run.
    std::optional<ReferenceOptions> reference;
    std::optional<double> budgetMs;                            ///< Turns adaptive quality on.
    std::map<std::string, std::map<int, int>> replayedLevels;  ///< By method and frame, in place of a budget.
    std::vector<OutsidePicture> pictures;                      ///< Folders of frames, which follow the methods.
    std::vector<std::string> labels;                           ///< In place of the first methods' names.
    std::string video;                                         ///< One of `videoFormats`, or empty for none.
};

/// One method's frames.
struct Sequence {
    std::string stem;                   ///< Its folder, and its GIF.
    std::vector<Image8> previews;       ///< Small enough for a GIF.
    std::vector<int> levels;            ///< Of adaptive quality, if that is on.
    std::vector<double> errors;         ///< FLIP on reflective pixels, if there is a reference.
    std::vector<Unsteadiness> changes;  ///< Of each frame, beside its error.
    size_t worstFrame = 0;              ///< The one that pops most or, if nothing pops, the one with the highest error.
    Unsteadiness overall;    ///< The mean flicker and drain of the frames that follow another, and the most popping.
    int settlingFrames = 0;  ///< Once all stands still after the last frame; see `framesToSettle`.
    Hash pixels;             ///< Of all the frames.
};

struct Motion {
    std::vector<Result> results;
    std::vector<Sequence> sequences;     ///< One for each result.
    std::optional<Sequence> reference;   ///< Its errors and its flicker are those of its own noise.
    std::vector<std::string> omissions;  ///< What was approximated or left out of the scene.
    std::vector<std::string> warnings;
};

/// Renders every job's frames into the folder, as it goes. The jobs are variants of `base`. A range of frames
/// gives the pictures and the scores that those frames have in the whole run.
Motion renderMotion(Session& session, const RenderJob& base, std::span<const RenderJob> jobs,
                    const MotionOptions& options, const std::filesystem::path& folder);

}  // namespace rl
