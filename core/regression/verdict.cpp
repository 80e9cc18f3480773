#include "core/regression/verdict.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base/error.hpp"
#include "core/image/metrics.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"

namespace rl {

ImageF readMask(const std::filesystem::path& file) {
    if (file.empty()) return {};
    protectInput(file);
    ImageF mask = toMask(readPicture(file));
    if (meanOf(mask) == 0) throw InputError("the mask {} selects nothing: white marks what to compare", file.string());
    return mask;
}

Verdict judge(Picture reference, Picture test, const ImageF& mask, const Tolerance& tolerance) {
    const ivec2 size = sizeOf(test);
    if (const ivec2 expected = sizeOf(reference); expected != size) {
        return {.problems = {fmt::format("the size is {}x{}, and the reference's is {}x{}", size.x, size.y, expected.x,
                                         expected.y)}};
    }
    if (!mask.values.empty() && mask.size() != size) {
        throw InputError("the mask is {}x{}, and the images are {}x{}", mask.width, mask.height, size.x, size.y);
    }
    Verdict verdict{measureDifference(std::move(reference), std::move(test), mask)};
    verdict.problems = violations(*verdict.difference, tolerance);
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
