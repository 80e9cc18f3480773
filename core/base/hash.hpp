#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace rl {

/// A running content hash, for cache keys. It is the same from run to run.
class Hash {
public:
    Hash& bytes(std::span<const std::byte> data);
    Hash& text(std::string_view data) { return bytes(std::as_bytes(std::span(data))); }

    /// T must have no padding.
    template <class T>
    Hash& value(const T& data) {
        static_assert(std::is_trivially_copyable_v<T>);
        return bytes(std::as_bytes(std::span(&data, 1)));
    }

    template <class T>
    Hash& values(const std::vector<T>& data) {
        static_assert(std::is_trivially_copyable_v<T>);
        return bytes(std::as_bytes(std::span(data)));
    }

    [[nodiscard]] std::string hex() const;

private:
    uint64_t state_ = 0;
};

}  // namespace rl
