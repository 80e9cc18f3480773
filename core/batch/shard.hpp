#pragma once

#include <cstddef>
#include <string_view>

namespace rl {

/// One of `count` parts of a list. Items are dealt in turn, so that costly neighbours are spread out.
struct Shard {
    size_t number = 1;  ///< From 1.
    size_t count = 1;

    /// Reads "I/N". Throws InputError.
    static Shard parse(std::string_view text);

    [[nodiscard]] bool takes(size_t index) const { return index % count == number - 1; }
};

}  // namespace rl
