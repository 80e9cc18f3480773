#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/protected_inputs.hpp"

namespace rl {

inline const std::filesystem::path standardOutput = "/dev/stdout";

/// Throws InputError if the file cannot be read.
std::string readFile(const std::filesystem::path& path);

/// At most the first `count` bytes of a regular file, to tell its format. Throws InputError.
std::string readStart(const std::filesystem::path& path, size_t count);

/// In lower case, with the dot.
std::string extensionOf(const std::filesystem::path& path);

/// The files at any depth in `folder`, relative to it, in order, less hidden files and folders. None if it is missing.
std::vector<std::filesystem::path> listFiles(const std::filesystem::path& folder);

/// One absolute spelling for each file, through links and dots. The file need not exist.
std::filesystem::path resolvedPath(const std::filesystem::path& path);

/// Whether `path` is `folder` or lies below it.
bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Makes the folder for `path`, and throws what writing it would: InputError if it is one of `inputs`, OutputError
/// if it cannot be written. Call it to fail before long work.
void prepareOutput(const std::filesystem::path& path, const ProtectedInputs& inputs);

/// The same for each, and throws InputError if two are one file. An empty path is an output that was not asked for.
void prepareOutputs(const std::vector<std::filesystem::path>& paths, const ProtectedInputs& inputs);

/// Deletes what an earlier run wrote at `path`, if anything. It throws what `prepareOutput` does.
void removeOutput(const std::filesystem::path& path, const ProtectedInputs& inputs);

/// Makes missing folders, writes under a hidden name, and renames. Whatever happens, `path` holds either its old
/// contents or all of the new.
void writeFile(const std::filesystem::path& path, std::string_view bytes, const ProtectedInputs& inputs);

}  // namespace rl
