#include "core/experiment/motion/adaptive_quality.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/reflections/catalog.hpp"

namespace rl {

void AdaptiveQuality::record(double frameMs) {
    constexpr int settlingFrames = 3;
    const double load = frameMs / budgetMs_;
    const bool heavy = load > 0.9 || (load > 0.85 && 2 * load - lastLoad_ > 0.9);
    lastLoad_ = load;
    easyFrames_ = load < 0.7 ? easyFrames_ + 1 : 0;
    if (++framesAtLevel_ < settlingFrames) return;

    const int next = std::clamp(level_ + (heavy ? -2 : static_cast<int>(easyFrames_ >= 3)), 0, levelCount - 1);
    if (next != level_) framesAtLevel_ = easyFrames_ = 0;
    level_ = next;
}

Settings AdaptiveQuality::settingsAt(int level, Settings settings) {
    constexpr int lowestScaledLevel = 2;
    const float scale = std::pow(1.15F, 0.5F * static_cast<float>(std::max(level, lowestScaledLevel) - nativeLevel));
    const ivec2 size =
        clamp(round(scale * vec2(settings.size("size"))), 1.0F, static_cast<float>(findOption("size")->max));
    settings.set("size", fmt::format("{}x{}", size.x, size.y));
    if (level >= lowestScaledLevel) return settings;

    const int steps = lowestScaledLevel - level;
    settings.limit("reflections.max_roughness", steps == 2 ? 0.3F : 0.45F);
    for (const MethodInfo& method : methodCatalog()) {
        if (method.reduceQuality != nullptr) method.reduceQuality(settings, steps);
    }
    return settings;
}

}  // namespace rl
