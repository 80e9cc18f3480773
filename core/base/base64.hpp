#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rl {

std::string encodeBase64(std::string_view bytes);

/// Returns nothing if a character before the padding is not a Base64 digit.
std::optional<std::string> decodeBase64(std::string_view text);

}  // namespace rl
