#include "core/io/model/texture_set.hpp"

#include "core/base/parallel.hpp"
#include "core/io/model/limits.hpp"

namespace rl {

TextureSet::Handle TextureSet::request(const std::string& name, Slot slot,
                                       std::function<Image8(TextureEncoding)> read) {
    const TextureEncoding encoding = holdsColor(slot) ? TextureEncoding::srgb : TextureEncoding::linear;
    auto& image = images_[{name, encoding}];
    if (!image) {
        image = std::make_shared<Image8>();
        pending_.emplace_back([this, image, encoding, read = std::move(read)] {
            *image = read(encoding);
            texelLimit.check(texels_ += image->values.size() / 4);
        });
    }
    return image;
}

TextureSet::Handle TextureSet::file(const std::filesystem::path& path, Slot slot) {
    record_.addInput(path);
    return request(path.string(), slot, [path](TextureEncoding encoding) { return readTexture(path, encoding); });
}

TextureSet::Handle TextureSet::referenced(const std::filesystem::path& folder, const std::string& reference,
                                          Slot slot) {
    if (const auto path = record_.findFile(folder, reference)) return file(*path, slot);
    record_.addMissingTexture(reference);
    return nullptr;
}

TextureSet::Handle TextureSet::embedded(std::span<const std::byte> bytes, const std::string& name, Slot slot) {
    return request(name, slot,
                   [bytes, name](TextureEncoding encoding) { return decodeTexture(bytes, name, encoding); });
}

void TextureSet::decode() {
    parallelFor(pending_.size(), [&](size_t index) { pending_[index](); });
    pending_.clear();
}

}  // namespace rl
