#include "core/image/metrics.hpp"

#include <cmath>
#include <numeric>

#include "core/base/parallel.hpp"

namespace rl {
namespace {

/// Rows are summed apart and then in order, so that the result does not depend on the number of threads.
template <class ValueAt>
double maskedMean(ivec2 size, const ImageF& mask, ValueAt valueAt) {
    std::vector<glm::dvec2> rows(static_cast<size_t>(size.y));
    parallelFor(size.y, [&](int y) {
        double sum = 0;
        int count = 0;
        for (int x = 0; x < size.x; ++x) {
            if (!selects(mask, x, y)) continue;
            sum += valueAt(x, y);
            ++count;
        }
        rows[static_cast<size_t>(y)] = {sum, count};
    });
    const glm::dvec2 total = std::accumulate(rows.begin(), rows.end(), glm::dvec2(0));
    return total.y > 0 ? total.x / total.y : 0;
}

}  // namespace

double meanOf(const ImageF& map, const ImageF& mask) {
    return maskedMean(map.size(), mask, [&](int x, int y) { return *map.pixel(x, y); });
}

template <class T>
double rmse(const Image<T>& reference, const Image<T>& test, const ImageF& mask) {
    using Wide = std::conditional_t<std::is_integral_v<T>, int64_t, double>;
    const double meanSquare = maskedMean(reference.size(), mask, [&](int x, int y) {
        Wide sum = 0;
        for (int c = 0; c < 3; ++c) {
            const Wide delta = Wide{reference.pixel(x, y)[c]} - Wide{test.pixel(x, y)[c]};
            sum += delta * delta;
        }
        return static_cast<double>(sum);
    });
    return std::sqrt(meanSquare / 3) / fullScale<T>;
}

template double rmse(const Image8&, const Image8&, const ImageF&);
template double rmse(const Image16&, const Image16&, const ImageF&);
template double rmse(const ImageF&, const ImageF&, const ImageF&);

double psnr(double rootMeanSquareError) { return -20 * std::log10(rootMeanSquareError); }

}  // namespace rl
