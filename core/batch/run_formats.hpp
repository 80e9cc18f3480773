#pragma once

#include "core/report/report.hpp"

/// Turns the JSON report of `check` or `batch` into text, JUnit XML, Markdown and HTML.
namespace rl {

/// For a terminal: what failed or changed, and a last line of counts.
std::string runText(const Json& report);

std::string runJunit(const Json& report);

/// A summary that is short enough for a comment on a pull request.
std::string runMarkdown(const Json& report);

/// The viewer, with the pictures that the report names within `folder`.
std::string runHtml(const Json& report, const std::filesystem::path& folder);

}  // namespace rl
