#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/image/metrics.hpp"
#include "core/regression/diff.hpp"

namespace rl {
namespace {

std::string conclusionOf(const Verdict& verdict) {
    if (!verdict.problems.empty()) return fmt::format("FAILED: {}", fmt::join(verdict.problems, "; "));
    if (!verdict.unmeasured.empty()) {
        return fmt::format("the picture passes, but {}", fmt::join(verdict.unmeasured, "; "));
    }
    return verdict.difference->pixels.changed == 0 ? "equal" : "within tolerance";
}

std::string measuresText(const Difference& difference) {
    const PixelChanges& pixels = difference.pixels;
    std::string text =
        fmt::format("{:9}{:.5f}\nRMSE     {:.5f}\nPSNR     {:.2f} dB\nSSIM     {:.5f}\nChanged  {} of {} pixels\n",
                    difference.hdr ? "HDR-FLIP" : "FLIP", difference.flip, difference.rmse, psnr(difference.rmse),
                    difference.ssim, pixels.changed, pixels.compared);
    if (pixels.changed > 0) {
        text += fmt::format("Worst    {:.4g} levels at ({}, {})\n", pixels.worst.value, pixels.worst.position.x,
                            pixels.worst.position.y);
    }
    if (difference.alpha > 0) text += fmt::format("Alpha    differs by up to {:.4g}\n", difference.alpha);
    return text;
}

Json pairJson(Json json, const Verdict& verdict) {
    json["passed"] = verdict.problems.empty();
    json["flip"] = nullptr;
    if (verdict.difference) json.update(differenceJson(*verdict.difference));
    json["problems"] = verdict.problems;
    json["unmeasured"] = verdict.unmeasured;
    return json;
}

Json foldersJson(const DiffResult& result) {
    Json pairs;
    double flipSum = 0;
    double compared = 0;
    for (const DiffedPair& pair : result.pairs) {
        pairs.push_back(pairJson({{"name", pair.name}}, pair.verdict));
        if (!pair.verdict.difference) continue;
        flipSum += pair.verdict.difference->flip;
        ++compared;
    }
    return {{"schema", 1},
            {"passed", result.code() == ExitCode::success},
            {"flip", flipSum / compared},
            {"results", pairs}};
}

}  // namespace

std::string diffText(const DiffResult& result) {
    if (!result.folders) {
        const Verdict& verdict = result.pairs.front().verdict;
        return (verdict.difference ? measuresText(*verdict.difference) : "") + conclusionOf(verdict) + "\n";
    }
    std::string text = "FLIP     SSIM     Image\n";
    for (const DiffedPair& pair : result.pairs) {
        const auto& difference = pair.verdict.difference;
        const std::string scores = difference ? fmt::format("{:.5f}  {:.5f}", difference->flip, difference->ssim) : "";
        text += fmt::format("{:18}{}: {}\n", scores, pair.name, conclusionOf(pair.verdict));
    }
    const auto passed = std::ranges::count(result.pairs, ExitCode::success, &DiffedPair::code);
    return text + fmt::format("{} passed, {} failed\n", passed, std::ssize(result.pairs) - passed);
}

std::string diffJson(const DiffResult& result) {
    return jsonText(result.folders ? foldersJson(result) : pairJson({{"schema", 1}}, result.pairs.front().verdict));
}

}  // namespace rl
