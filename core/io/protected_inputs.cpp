#include "core/io/protected_inputs.hpp"

#include "core/io/files.hpp"

namespace rl {

void ProtectedInputs::add(const std::filesystem::path& file) {
    const std::scoped_lock lock(mutex_);
    spellings_.emplace(resolvedPath(file), file);
}

bool ProtectedInputs::contains(const std::filesystem::path& file) const {
    const std::scoped_lock lock(mutex_);
    return spellings_.contains(resolvedPath(file));
}

std::vector<std::filesystem::path> ProtectedInputs::list() const {
    const std::scoped_lock lock(mutex_);
    std::vector<std::filesystem::path> files;
    files.reserve(spellings_.size());
    for (const auto& entry : spellings_) files.push_back(entry.second);
    return files;
}

}  // namespace rl
