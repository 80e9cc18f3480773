#pragma once

#include <cstddef>
#include <string_view>

#include "core/base/error.hpp"

namespace rl {

/// An upper limit on one quantity of a scene, such as its triangles.
struct SceneLimit {
    size_t most;
    std::string_view what;

    void check(size_t count) const {
        if (count > most) throw InputError("{} {} are past the limit of {}", count, what, most);
    }
};

inline constexpr SceneLimit triangleLimit{50'000'000, "triangles"};
inline constexpr SceneLimit vertexLimit{150'000'000, "vertices"};
/// The GLB file that is written for assimp stores its lengths in 32 bits.
inline constexpr SceneLimit meshByteLimit{3'500'000'000, "bytes of glTF mesh data"};
inline constexpr SceneLimit texelLimit{4'000'000'000, "texels in one model"};
inline constexpr SceneLimit objectLimit{1'000'000, "objects"};
inline constexpr SceneLimit nestingLimit{1000, "levels of nested nodes"};

}  // namespace rl
