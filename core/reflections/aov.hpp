#pragma once

#include <span>
#include <string_view>

namespace rl {

/// The declaration of an AOV: an image beside the picture that helps to explain it.
struct AovInfo {
    /// It decides how the values are shown in an 8-bit file.
    enum class Kind { fraction, length, direction, radiance, classes };

    std::string_view name;
    Kind kind;
    /// For `Kind::classes`, whose values are indices into this. A pixel that reflects, and whose value is negative or
    /// never written, falls in the last class.
    std::span<const std::string_view> classes;
};

}  // namespace rl
