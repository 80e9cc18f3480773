#include "core/light/sampling/quadtree.hpp"

#include <numeric>

namespace rl {

std::vector<vec4> quadtreeOf(std::span<const float> leaves) {
    std::vector<vec4> nodes((leaves.size() - 1) / 3);
    const auto weight = [&](size_t node) {
        return node < nodes.size() ? dot(nodes[node], vec4(1)) : leaves[node - nodes.size()];
    };
    for (size_t node = nodes.size(); node-- > 0;)
        nodes[node] = {weight(4 * node + 1), weight(4 * node + 2), weight(4 * node + 3), weight(4 * node + 4)};
    return nodes;
}

float scaleToTotal(std::span<float> weights, float total) {
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (sum > 0) {
        for (float& weight : weights) weight = static_cast<float>(weight / sum * total);
    }
    return static_cast<float>(sum);
}

}  // namespace rl
