#include "core/regression/work_gate.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rl {

std::vector<std::string> workIncreases(const FrameWork& baseline, const FrameWork& now, double maxIncrease) {
    std::vector<std::string> increases;
    for (const auto& [name, work] : now) {
        const auto recorded = std::ranges::find(baseline, name, &PassWork::name);
        for (const WorkField& field : workFields) {
            const uint64_t before = recorded == baseline.end() ? 0 : recorded->work.*field.count;
            const double growth = static_cast<double>(work.*field.count) - static_cast<double>(before);
            if (growth <= maxIncrease * static_cast<double>(before)) continue;
            increases.push_back(
                fmt::format("{} has {} {}, and its baseline has {}", name, work.*field.count, field.name, before));
            if (before > 0)
                increases.back() += fmt::format(": {:.1f}% more", 100 * growth / static_cast<double>(before));
        }
    }
    return increases;
}

}  // namespace rl
