#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>

#include "core/io/image_file.hpp"
#include "core/io/load_record.hpp"
#include "core/scene/scene.hpp"

namespace rl {

/// Collects the images that materials ask for, to decode each once and all in parallel. An image that it hands out
/// is empty until `decode` returns.
class TextureSet {
public:
    using Handle = std::shared_ptr<const Image8>;

    explicit TextureSet(LoadRecord& record) : record_(record) {}

    Handle file(const std::filesystem::path& path, Slot slot);
    /// Searches from `folder`. Null, and recorded as missing, if the file is not found.
    Handle referenced(const std::filesystem::path& folder, const std::string& reference, Slot slot);
    /// `name` identifies the bytes, which must last until `decode`.
    Handle embedded(std::span<const std::byte> bytes, const std::string& name, Slot slot);

    void decode();

private:
    Handle request(const std::string& name, Slot slot, std::function<Image8(TextureEncoding)> read);

    LoadRecord& record_;
    std::map<std::pair<std::string, TextureEncoding>, std::shared_ptr<Image8>> images_;
    std::vector<std::function<void()>> pending_;
    std::atomic<size_t> texels_ = 0;
};

}  // namespace rl
