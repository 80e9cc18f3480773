#pragma once

#include <cstdint>
#include <string_view>

namespace rl::gl {

/// Mixes one more value into a hash (FNV-1a).
constexpr uint64_t combineHash(uint64_t hash, uint64_t value) { return (hash ^ value) * 0x100000001b3U; }

/// The name of a uniform, a shader, a define or a pass. A literal is hashed by the compiler, so that a frame finds
/// what it needs by number and never compares strings.
class Name {
public:
    constexpr Name() = default;
    consteval Name(const char* literal) : Name(std::string_view(literal)) {}

    /// For a name that is put together during set-up. The text must outlive the name.
    constexpr explicit Name(std::string_view text) : text_(text) {
        for (const char letter : text) hash_ = combineHash(hash_, static_cast<unsigned char>(letter));
    }

    [[nodiscard]] constexpr std::string_view text() const { return text_; }
    [[nodiscard]] constexpr uint64_t hash() const { return hash_; }
    constexpr bool operator==(const Name& other) const { return hash_ == other.hash_; }

private:
    std::string_view text_;
    uint64_t hash_ = 0xcbf29ce484222325U;
};

}  // namespace rl::gl
