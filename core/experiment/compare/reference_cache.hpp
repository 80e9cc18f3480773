#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/gl/timings.hpp"
#include "core/image/image.hpp"
#include "core/io/protected_inputs.hpp"

namespace rl {

struct TracedFrame {
    ImageF linear;
    PassTimes passes;
};

/// Keeps ray-traced frames between runs, and drops the least recently used beyond 1 GiB. If the folder cannot be
/// written, it warns once and keeps nothing.
class ReferenceCache {
public:
    /// An empty path keeps nothing.
    explicit ReferenceCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// $XDG_CACHE_HOME/reflectlab/references
    static std::filesystem::path defaultFolder();

    [[nodiscard]] std::optional<TracedFrame> load(const std::string& key) const;
    void save(const std::string& key, const TracedFrame& frame, const ProtectedInputs& inputs);

private:
    void evict() const;

    std::filesystem::path folder_;
};

}  // namespace rl
