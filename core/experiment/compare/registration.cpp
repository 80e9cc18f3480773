#include "core/experiment/compare/registration.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/image/color.hpp"
#include "core/image/metrics.hpp"
#include "core/report/statistics.hpp"

namespace rl {
namespace {

/// Channel 0 is encoded luma, and channel 1 the pixel's weight.
ImageF weightedLuma(const Image8& image, const ImageF& ignored, glm::bvec2 flipped = {false, false}) {
    ImageF luma(image.width, image.height, 2);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const ivec2 from = mix(ivec2(x, y), image.size() - 1 - ivec2(x, y), flipped);
            const uint8_t* rgb = image.pixel(from.x, from.y);
            luma.pixel(x, y)[0] = luminance(vec3(rgb[0], rgb[1], rgb[2]));
            luma.pixel(x, y)[1] = !ignored.values.empty() && selects(ignored, x, y) ? 0 : 1;
        }
    }
    return luma;
}

ImageF halvedLuma(const ImageF& luma) {
    ImageF half(luma.width / 2, luma.height / 2, 2);
    for (int y = 0; y < 2 * half.height; ++y) {
        for (int x = 0; x < 2 * half.width; ++x) {
            for (int c = 0; c < 2; ++c) half.pixel(x / 2, y / 2)[c] += 0.25F * luma.pixel(x, y)[c];
        }
    }
    return half;
}

/// The correlation of the two images' gradients, from -1 to 1. It does not depend on exposure.
double edgeLikeness(const ImageF& reference, const ImageF& test, ivec2 shift) {
    const auto gradient = [](const ImageF& luma, int x, int y) {
        return glm::dvec2(*luma.pixel(x + 1, y), *luma.pixel(x, y + 1)) - double{*luma.pixel(x, y)};
    };
    const ivec2 first = max(-shift, 0);
    const ivec2 end = reference.size() - 1 - max(shift, 0);
    glm::dvec3 sums(0);
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            const glm::dvec2 a = gradient(reference, x, y);
            const glm::dvec2 b = gradient(test, x + shift.x, y + shift.y);
            sums += double{reference.pixel(x, y)[1]} * glm::dvec3(dot(a, b), dot(a, a), dot(b, b));
        }
    }
    return sums.y == 0 ? 1 : sums.x / std::sqrt(std::max(sums.y * sums.z, 1e-30));  // A blank view matches any.
}

struct Alignment {
    ivec2 shift{0};
    double likeness = -1;
    double coarseLikeness = -1;  ///< At the smallest size, where noise and texture filtering hardly count.
};

/// Searches widely at a small size, and refines the best shift at each larger one.
Alignment alignEdges(const ImageF& reference, const ImageF& test) {
    const bool coarsest =
        std::max(reference.width, reference.height) <= 160 || std::min(reference.width, reference.height) < 32;
    const Alignment rough = coarsest ? Alignment() : alignEdges(halvedLuma(reference), halvedLuma(test));
    const int reach = coarsest ? std::min(8, std::min(reference.width, reference.height) / 4) : 1;
    // A pattern that repeats matches in many places, so a shift must do clearly better than none.
    constexpr double margin = 0.02;
    const double unshifted = edgeLikeness(reference, test, ivec2(0));
    Alignment best{ivec2(0), unshifted};
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            const ivec2 shift = 2 * rough.shift + ivec2(x, y);
            const double likeness = edgeLikeness(reference, test, shift);
            if (likeness > std::max(best.likeness, unshifted + margin)) best = {shift, likeness};
        }
    }
    best.coarseLikeness = coarsest ? best.likeness : rough.coarseLikeness;
    return best;
}

/// The median over pixels that are neither black nor clipped in either picture.
float stopsBrighter(const ImageF& reference, const ImageF& test, ivec2 shift) {
    std::vector<double> stops;
    for (int y = std::max(-shift.y, 0); y < reference.height - std::max(shift.y, 0); ++y) {
        for (int x = std::max(-shift.x, 0); x < reference.width - std::max(shift.x, 0); ++x) {
            const vec2 lumas = vec2(*reference.pixel(x, y), *test.pixel(x + shift.x, y + shift.y)) / 255.0F;
            if (reference.pixel(x, y)[1] > 0 && lumas == clamp(lumas, 0.02F, 0.99F))
                stops.push_back(std::log2(srgbToLinear(lumas.y) / srgbToLinear(lumas.x)));
        }
    }
    return static_cast<float>(quantile(std::move(stops), 0.5));
}

}  // namespace

std::vector<std::string> Registration::faults() const {
    constexpr float toleratedStops = 0.1F;
    if (!sameView) return {"does not seem to show the reference's view"};
    std::vector<std::string> found;
    if (upsideDown) found.emplace_back("seems upside down");
    if (mirrored) found.emplace_back("seems mirrored from left to right");
    if (shift != ivec2(0)) {
        found.push_back(fmt::format("seems shifted by {} pixels {} and {} {}", std::abs(shift.x),
                                    shift.x < 0 ? "left" : "right", std::abs(shift.y), shift.y < 0 ? "up" : "down"));
    }
    if (std::abs(stops) > toleratedStops) {
        found.push_back(fmt::format("seems differently exposed or tone-mapped: {:.2f} stops {}", std::abs(stops),
                                    stops > 0 ? "brighter" : "darker"));
    }
    return found;
}

Registration registerPicture(const Image8& reference, const Image8& picture, const ImageF& reflective) {
    constexpr double goodMatch = 0.7;
    constexpr double leastMatch = 0.35;
    const bool leavesEnough = !reflective.values.empty() && meanOf(reflective) < 0.85;
    const ImageF expected = weightedLuma(reference, leavesEnough ? reflective : ImageF());
    Registration best;
    double bestLikeness = -2;
    for (const glm::bvec2 flipped : {glm::bvec2(false, false), {false, true}, {true, false}}) {
        const ImageF given = weightedLuma(picture, {}, flipped);
        const Alignment found = alignEdges(expected, given);
        if (found.coarseLikeness <= bestLikeness + 0.1) continue;
        bestLikeness = found.coarseLikeness;
        best = {bestLikeness > leastMatch, flipped.y, flipped.x, found.shift,
                stopsBrighter(expected, given, found.shift)};
        if (bestLikeness > goodMatch) break;
    }
    return best;
}

}  // namespace rl
