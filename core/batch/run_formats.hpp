#pragma once

#include "core/report/report.hpp"

/// A report of `check` or `batch`, for each of its readers.
namespace rl {

/// For a terminal: what failed or changed, and a last line of counts.
std::string runText(const Json& report);

std::string runJunit(const Json& report);

/// For a pull request.
std::string runMarkdown(const Json& report);

/// The viewer, with the pictures that the report names within `folder`.
std::string runHtml(const Json& report, const std::filesystem::path& folder);

}  // namespace rl
