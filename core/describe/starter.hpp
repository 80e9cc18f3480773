#pragma once

#include <filesystem>

namespace rl {

/// Copies the built-in suite.toml, scenes/ and methods/ into `folder`. A file that is there already, and the same, is
/// left alone. If one is there and differs, this throws InputError and writes nothing.
void writeStarter(const std::filesystem::path& folder);

}  // namespace rl
