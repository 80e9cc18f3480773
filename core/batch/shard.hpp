#pragma once

#include <cstddef>
#include <string_view>

namespace rl {

/// One of `count` parts of a list. Items are assigned round-robin, so that a run of costly ones is spread out.
struct Shard {
    size_t number = 1;  ///< The first shard is 1.
    size_t count = 1;

    /// Reads "I/N". Throws InputError.
    static Shard parse(std::string_view text);

    [[nodiscard]] bool takes(size_t index) const { return index % count == number - 1; }
};

}  // namespace rl
