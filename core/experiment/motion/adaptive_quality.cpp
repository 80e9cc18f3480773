#include "core/experiment/motion/adaptive_quality.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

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

    const auto cap = [&](std::string_view key, float most) {
        settings.set(key, fmt::format("{}", std::min(settings.number(key), most)));
    };
    cap("mirror.scale", level == 0 ? 0.5F : 0.75F);
    cap("reflections.max_roughness", level == 0 ? 0.3F : 0.45F);
    if (!settings.is("ssr.resolution", "half")) settings.set("ssr.resolution", level == 0 ? "half" : "adaptive");
    if (level == 0) settings.set("mirror.depth", "1");
    return settings;
}

}  // namespace rl
