#include "core/report/figure/caption.hpp"

#include <fmt/ranges.h>

#include "core/base/text.hpp"

namespace rl {
namespace {

/// Breaks the text between words, into lines that stay legible under the narrowest figure.
std::vector<std::string> captionLines(std::string_view text) {
    constexpr size_t longest = 110;
    std::vector<std::string> lines;
    for (const std::string& word : split(text, ' ')) {
        if (lines.empty() || lines.back().size() + word.size() >= longest) {
            lines.push_back(word);
        } else {
            lines.back().append(" ").append(word);
        }
    }
    return lines;
}

}  // namespace

std::vector<std::string> runCaption(const RunInfo& run, ivec2 size, std::span<const std::string> omissions) {
    constexpr size_t mostNamed = 12;
    std::string subject = std::filesystem::path(run.scene).filename().string();
    if (!run.subjects.empty()) subject = fmt::format("{} views, each named above its reference", run.subjects.size());
    if (size.x > 0) subject += fmt::format(", {} × {}", size.x, size.y);
    if (!run.presets.empty())
        subject += fmt::format(", preset{} {}", run.presets.size() > 1 ? "s" : "", fmt::join(run.presets, " and "));
    std::vector<std::string> lines{fmt::format("{}. Rendered on {}.", subject, run.device.renderer)};
    if (omissions.empty()) return lines;

    std::string notes =
        fmt::format("Note: {}", fmt::join(omissions.first(std::min(omissions.size(), mostNamed)), "; "));
    if (omissions.size() > mostNamed)
        notes += fmt::format("; and {} more in report.json", omissions.size() - mostNamed);
    std::ranges::move(captionLines(notes.ends_with('.') ? notes : notes + '.'), std::back_inserter(lines));
    return lines;
}

}  // namespace rl
