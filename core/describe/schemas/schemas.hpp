#pragma once

#include <string>
#include <string_view>
#include <vector>

/// JSON Schemas (draft 7) of the files that users write and of reports. Options, presets, limits and scene files come
/// from their declarations; tests/packaging checks the rest against the readers and the writers.
namespace rl {

std::vector<std::string_view> schemaNames();

/// Throws InputError for an unknown name.
std::string schemaText(std::string_view name);

}  // namespace rl
