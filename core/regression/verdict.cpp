#include "core/regression/verdict.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base/error.hpp"
#include "core/image/metrics.hpp"
#include "core/io/image_file.hpp"

namespace rl {
namespace {

void judgeUnshown(const ChannelHashes& reference, const ChannelHashes& test, bool exact, Verdict& verdict) {
    std::vector<std::string> different;
    std::vector<std::string> onlyInReference;
    std::vector<std::string> onlyInTest;
    for (const auto& [name, hash] : reference) {
        if (!test.contains(name)) {
            onlyInReference.push_back(name);
        } else if (test.at(name) != hash) {
            different.push_back(name);
        }
    }
    for (const auto& channel : test) {
        if (!reference.contains(channel.first)) onlyInTest.push_back(channel.first);
    }
    const auto tell = [](std::vector<std::string>& list, std::string_view finding, std::vector<std::string> names) {
        constexpr size_t mostNames = 8;
        const std::string more = names.size() > mostNames ? fmt::format(" and {} more", names.size() - mostNames) : "";
        names.resize(std::min(names.size(), mostNames));
        if (!names.empty()) list.push_back(fmt::format("{} {}{}", finding, fmt::join(names, ", "), more));
    };
    tell(exact ? verdict.problems : verdict.unmeasured, "beside the picture, the files differ in", different);
    tell(verdict.unmeasured, "only the reference has", onlyInReference);
    tell(verdict.unmeasured, "only the test has", onlyInTest);
}

}  // namespace

ImageF readMask(const std::filesystem::path& file) {
    if (file.empty()) return {};
    ImageF mask = toMask(viewImage(file).picture);
    if (meanOf(mask) == 0) throw InputError("the mask {} selects nothing: white marks what to compare", file.string());
    return mask;
}

Verdict judge(ViewedImage reference, ViewedImage test, const ImageF& mask, const Tolerance& tolerance) {
    const ivec2 size = sizeOf(test.picture);
    if (const ivec2 expected = sizeOf(reference.picture); expected != size) {
        return {.problems = {fmt::format("the size is {}x{}, and the reference's is {}x{}", size.x, size.y, expected.x,
                                         expected.y)}};
    }
    if (!mask.values.empty() && mask.size() != size) {
        throw InputError("the mask is {}x{}, and the images are {}x{}", mask.width, mask.height, size.x, size.y);
    }
    Verdict verdict{measureDifference(std::move(reference.picture), std::move(test.picture), mask)};
    verdict.problems = violations(*verdict.difference, tolerance);
    const auto changed = tolerance.find("max_changed");
    judgeUnshown(reference.unshown, test.unshown, changed != tolerance.end() && changed->second == 0, verdict);
    return verdict;
}

std::vector<std::string> renderFaults(const ImageF& linear, const std::vector<std::string>& missingTextures) {
    std::vector<std::string> faults;
    faults.reserve(missingTextures.size());
    for (const std::string& texture : missingTextures)
        faults.push_back(fmt::format("the texture {} is missing", texture));
    if (!std::ranges::all_of(linear.values, [](float value) { return std::isfinite(value); })) {
        faults.emplace_back("the render holds a NaN or an infinity");
    }
    return faults;
}

}  // namespace rl
