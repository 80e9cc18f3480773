#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

/// The files that an option names: a path option's one, the shaders of `method`, or the effects of `post.chain`.
namespace rl {

using PathChange = std::function<std::filesystem::path(const std::filesystem::path&)>;

/// Any option's value, with each path in it changed.
std::string withPaths(std::string_view key, const std::string& value, const PathChange& change);

/// The paths in any option's value.
std::vector<std::filesystem::path> pathsIn(std::string_view key, const std::string& value);

}  // namespace rl
