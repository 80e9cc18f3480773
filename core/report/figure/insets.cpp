#include "core/report/figure/insets.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace rl {
namespace {

constexpr int cellsPerInset = 6;

vec3 colorAt(const Image8& image, ivec2 at) {
    const uint8_t* bytes = image.pixel(at.x, at.y);
    return {bytes[0], bytes[1], bytes[2]};
}

/// Sums over neighbours in the list. The root keeps one odd method from outweighing the rest.
float disagreement(const std::vector<const Image8*>& images, ivec2 at) {
    float sum = 0;
    for (size_t i = 0; i < images.size(); ++i) {
        sum += std::sqrt(distance(colorAt(*images[i], at), colorAt(*images[(i + 1) % images.size()], at)));
    }
    return sum;
}

/// Each cell's mean colour, which hides noise from the measures.
Image8 cellColors(const Image8& image, int cell) { return resized(image, glm::max(image.size() / cell, 1)); }

float insetInterest(const std::vector<const Image8*>& cells, ivec2 corner) {
    float differences = 0;
    float detail = 1;
    for (int y = 0; y < cellsPerInset; ++y) {
        for (int x = 0; x < cellsPerInset; ++x) {
            const ivec2 at = corner + ivec2(x, y);
            const float here = disagreement(cells, at);
            differences += here;
            detail += here * distance(colorAt(*cells[0], at), colorAt(*cells[0], glm::max(at - 1, corner)));
        }
    }
    return differences * std::sqrt(detail);
}

}  // namespace

Region parseInset(std::string_view text, ivec2 imageSize) {
    std::vector<int> numbers;
    for (const std::string& part : split(text, ',')) numbers.push_back(parseWholeNumber(part, 0, 1e6).value_or(-1));
    if (numbers.size() < 3 || numbers.size() > 4 || std::ranges::contains(numbers, -1) || numbers[2] == 0 ||
        numbers.back() == 0) {
        throw InputError("--inset must be X,Y,SIZE or X,Y,WIDTH,HEIGHT in pixels from the top left, not '{}'.", text);
    }
    const Region region{{numbers[0], numbers[1]}, {numbers[2], numbers.back()}};
    if (any(greaterThan(region.origin + region.size, imageSize))) {
        throw InputError("--inset {} reaches past the {}x{} image.", text, imageSize.x, imageSize.y);
    }
    return region;
}

std::vector<Region> chooseInsets(const std::vector<const Image8*>& images, int count) {
    const ivec2 size = images.front()->size();
    const int cell = std::max(std::min(size.x, size.y) / (5 * cellsPerInset), 1);
    std::vector<Image8> small(images.size());
    std::vector<const Image8*> cells(images.size());
    for (size_t i = 0; i < images.size(); ++i) cells[i] = &(small[i] = cellColors(*images[i], cell));

    std::vector<std::pair<float, ivec2>> candidates;
    for (int y = 0; y + cellsPerInset <= small[0].height; ++y) {
        for (int x = 0; x + cellsPerInset <= small[0].width; ++x)
            candidates.emplace_back(insetInterest(cells, {x, y}), ivec2(x, y));
    }
    std::vector<Region> insets;
    while (std::ssize(insets) < count && !candidates.empty()) {
        const ivec2 best = std::ranges::max_element(candidates, {}, &std::pair<float, ivec2>::first)->second;
        insets.push_back({best * size / small[0].size(), ivec2(cell * cellsPerInset)});
        std::erase_if(candidates, [&](const auto& other) {
            return all(lessThan(abs(other.second - best), ivec2(2 * cellsPerInset)));
        });
    }
    return insets;
}

}  // namespace rl
