#pragma once

#include "core/experiment/compare/reference.hpp"
#include "core/experiment/motion/flicker.hpp"

namespace rl {

struct FrameRange {
    int first = 0;
    int last = 23;

    /// Reads "COUNT" or "FIRST..LAST". Throws InputError.
    static FrameRange parse(std::string_view text);
    [[nodiscard]] size_t count() const { return static_cast<size_t>(last) - static_cast<size_t>(first) + 1; }
};

struct MotionOptions {
    FrameRange frames;  ///< Frame N is at the job's time plus N / fps.
    double fps = 24;
    std::optional<float> orbitDegrees;    ///< Over the frames. Where nothing else moves, it is half a degree a frame.
    std::vector<std::string> keyCameras;  ///< The camera passes through these over the frames.
    std::optional<ReferenceOptions> reference;
    std::optional<double> budgetMs;                          ///< Turns adaptive quality on.
    std::map<std::string, std::vector<int>> replayedLevels;  ///< By method, in place of a budget.
};

/// One method's frames.
struct Sequence {
    std::string stem;              ///< Its folder, and its GIF.
    std::vector<Image8> previews;  ///< Small enough for a GIF.
    std::vector<int> levels;       ///< Of adaptive quality, if that is on.
    std::vector<double> errors;    ///< FLIP on reflective pixels, if there is a reference.
    FlickerMeter meter;
    size_t worstFrame = 0;  ///< The one that pops most, with its picture and its reference.
    std::array<Image8, 2> worstPair;
};

struct Motion {
    std::vector<Result> results;
    std::vector<Sequence> sequences;    ///< One for each result.
    std::optional<Sequence> reference;  ///< Its errors and its flicker are those of its own noise.
};

/// "STEM/0007.png"
std::string frameFile(std::string_view stem, int frame);

/// Renders every job's frames into the folder, as it goes.
Motion renderMotion(Session& session, std::span<const RenderJob> jobs, const MotionOptions& options,
                    const std::filesystem::path& folder);

}  // namespace rl
