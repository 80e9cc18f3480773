#include "core/gl/texture_pool.hpp"

#include <algorithm>

namespace rl::gl {

Scratch TexturePool::borrow(const TextureShape& shape) {
    const auto idle = std::ranges::find_if(
        textures_, [&](const Scratch& texture) { return texture.use_count() == 1 && texture->shape() == shape; });
    if (idle != textures_.end()) return *idle;
    if (!keepsAll_) freeIdleOnce();
    return textures_.emplace_back(std::make_shared<Texture>(shape));
}

void TexturePool::freeIdle() {
    std::erase_if(textures_, [](const Scratch& texture) { return texture.use_count() == 1; });
}

void TexturePool::freeIdleOnce() {
    const std::vector<TextureShape> steady = freed_;
    std::erase_if(textures_, [&](const Scratch& texture) {
        const bool frees = texture.use_count() == 1 && !std::ranges::contains(steady, texture->shape());
        if (frees) freed_.push_back(texture->shape());
        return frees;
    });
}

}  // namespace rl::gl
