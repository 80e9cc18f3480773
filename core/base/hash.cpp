#include "core/base/hash.hpp"

#include <fmt/format.h>
#include <xxhash.h>

namespace rl {

Hash& Hash::bytes(std::span<const std::byte> data) {
    state_ = XXH3_64bits_withSeed(data.data(), data.size(), state_);
    return *this;
}

std::string Hash::hex() const { return fmt::format("{:016x}", state_); }

}  // namespace rl
