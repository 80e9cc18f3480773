#include "core/image/tolerance.hpp"

#include <fmt/format.h>

#include "core/image/metrics.hpp"

namespace rl {
namespace {

const std::array<Limit, 9> limits{{
    {"max_flip", "Mean FLIP", "FLIP is {:.4g}", 1, [](const Difference& d) { return d.flip; }},
    {"max_rmse", "Root mean square error, with white at 1", "RMSE is {:.4g}", 1e9F,
     [](const Difference& d) { return d.rmse; }},
    {"min_psnr", "Peak signal-to-noise ratio, in dB", "PSNR is {:.2f} dB", 1000,
     [](const Difference& d) { return psnr(d.rmse); }},
    {"min_ssim", "Mean structural similarity", "SSIM is {:.5f}", 1, [](const Difference& d) { return d.ssim; }},
    {"max_changed", "Pixels that differ at all", "pixels that differ: {:.0f}", 1e9F,
     [](const Difference& d) { return static_cast<double>(d.pixels.changed); }},
    {"max_worst", "The largest difference in any channel, in levels of 255", "a pixel differs by {:.4g} levels", 1e9F,
     [](const Difference& d) { return d.pixels.worst.value; }, &PixelChanges::worst},
    {"max_spot", "Pixels in any 8x8 window that differ by more than 8 levels", "{:.0f} of 8x8 pixels differ strongly",
     64, [](const Difference& d) { return d.pixels.spot.value; }, &PixelChanges::spot},
    {"max_drift", "The shift of any 8x8 window's mean, in levels of 255", "a patch is {:.2f} levels lighter or darker",
     255, [](const Difference& d) { return d.pixels.drift.value; }, &PixelChanges::drift},
    {"max_speckle", "The percentage of all pixels that differ by more than 8 levels",
     "{:.3g}% of all pixels differ strongly", 100, [](const Difference& d) { return d.pixels.strongPercent(); }},
}};

}  // namespace

std::span<const Limit> limitTable() { return limits; }

Tolerance exactTolerance() { return {{"max_changed", 0}}; }

Tolerance driverNoiseTolerance() { return {{"max_spot", 4}, {"max_drift", 1.25F}, {"max_speckle", 0.25F}}; }

std::vector<std::string> violations(const Difference& difference, const Tolerance& tolerance) {
    std::vector<std::string> found;
    if (difference.nonFinite > 0) found.push_back(fmt::format("NaN or infinity in {} pixels", difference.nonFinite));
    for (const Limit& limit : limits) {
        const auto bound = tolerance.find(limit.key);
        if (bound == tolerance.end()) continue;
        const auto value = static_cast<float>(limit.measure(difference));
        if (limit.key.starts_with("min_") ? value >= bound->second : value <= bound->second) continue;
        std::string text = fmt::format(fmt::runtime(limit.finding), value);
        if (limit.peak != nullptr) {
            const ivec2 position = (difference.pixels.*limit.peak).position;
            text += fmt::format(" at ({}, {})", position.x, position.y);
        }
        found.push_back(fmt::format("{} ({} = {})", text, limit.key, bound->second));
    }
    return found;
}

}  // namespace rl
