#pragma once

#include "core/options/settings.hpp"

namespace rl {

/// Holds a frame budget by the rule of Valve's The Lab renderer: fall fast, rise slowly.
class AdaptiveQuality {
public:
    static constexpr int levelCount = 11;
    static constexpr int nativeLevel = 5;  ///< It changes no setting.

    explicit AdaptiveQuality(double budgetMs) : budgetMs_(budgetMs) {}

    /// For the next frame.
    [[nodiscard]] int level() const { return level_; }
    /// Takes the time of a frame that was drawn at `level`.
    void record(double frameMs);

    /// Each level has 15% more pixels than the last, from 0.81 to 1.42 times the width. The lowest two stay at 0.81,
    /// and make reflections cheaper.
    static Settings settingsAt(int level, Settings settings);

private:
    double budgetMs_;
    int level_ = nativeLevel;
    int framesAtLevel_ = 0;
    int easyFrames_ = 0;
    double lastLoad_ = 0;
};

}  // namespace rl
