#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <vector>

namespace rl {

/// The files that a command reads. Every function that writes a file takes one of these, and refuses to replace a file
/// in it. Several threads may use it at once.
class ProtectedInputs {
public:
    void add(const std::filesystem::path& file);

    /// It finds a file under any spelling of its path, and through links.
    [[nodiscard]] bool contains(const std::filesystem::path& file) const;

    /// Returns each file as it was first spelled.
    [[nodiscard]] std::vector<std::filesystem::path> list() const;

private:
    mutable std::mutex mutex_;
    std::map<std::filesystem::path, std::filesystem::path> spellings_;  ///< The key is the resolved path.
};

}  // namespace rl
