#pragma once

#include <string>
#include <string_view>

namespace rl {

/// A user's code, with its lines numbered so that `inUsersTerms` can tell them from the program's own.
std::string numberedAsUsers(std::string_view code);

/// Turns "1:70000012(5): error: ..." or "1(70000012) : error ..." into a line "fog.glsl:12: error: ...".
std::string inUsersTerms(std::string_view log, std::string_view file, std::string_view code);

}  // namespace rl
