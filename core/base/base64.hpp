#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rl {

std::string encodeBase64(std::string_view bytes);

/// Nothing if a letter before the padding is not a digit.
std::optional<std::string> decodeBase64(std::string_view text);

}  // namespace rl
