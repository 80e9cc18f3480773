#include "core/experiment/motion/settling.hpp"

#include <algorithm>
#include <ranges>

namespace rl {

int framesToSettle(std::span<const double> errors) {
    constexpr double invisible = 0.001;
    // The last quarter stands for the end, so that its noise counts as settled.
    const double end = std::ranges::max(errors.last(errors.size() / 4 + 1));
    const double limit = end + std::max(0.1 * end, invisible);
    const auto lastUnsettled =
        std::ranges::find_if(std::views::reverse(errors), [&](double error) { return error > limit; });
    return static_cast<int>(lastUnsettled.base() - errors.begin());
}

}  // namespace rl
