#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rl {

/// What a pass asks of the device. The counts repeat exactly, and mean the same on any device.
struct Work {
    uint64_t triangles = 0;    ///< Drawn, after culling against the view.
    uint64_t invocations = 0;  ///< Fragments that pass the depth test, and pixels or vertices that a shader runs for.
    uint64_t bytes = 0;        ///< Of the outputs of those invocations, and of clears and copies.
    uint64_t rays = 0;
    uint64_t steps = 0;  ///< Depth cells, probe texels or BVH nodes that the rays visit.

    bool operator==(const Work&) const = default;
};

struct WorkField {
    std::string_view name;  ///< As reports spell it.
    uint64_t Work::* count;
};

inline constexpr auto workFields = std::to_array<WorkField>({{"triangles", &Work::triangles},
                                                             {"invocations", &Work::invocations},
                                                             {"bytes", &Work::bytes},
                                                             {"rays", &Work::rays},
                                                             {"steps", &Work::steps}});

struct PassWork {
    std::string name;
    Work work;

    bool operator==(const PassWork&) const = default;
};

/// In the order that the passes first ran. A pass that runs several times is listed once, with its total.
using FrameWork = std::vector<PassWork>;

}  // namespace rl
