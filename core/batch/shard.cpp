#include "core/batch/shard.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace rl {

Shard Shard::parse(std::string_view text) {
    const auto whole = [](const std::string& part) {
        return static_cast<size_t>(parseWholeNumber(part, 1, 1e6).value_or(0));
    };
    const std::vector<std::string> parts = split(text, '/');
    if (parts.size() == 2) {
        const Shard shard{whole(parts[0]), whole(parts[1])};
        if (shard.number >= 1 && shard.number <= shard.count) return shard;
    }
    throw InputError("--shard takes I/N, with I from 1 to N, such as 2/4; not '{}'.", text);
}

}  // namespace rl
