#include "core/render/bake_store.hpp"

#include "core/gl/texture.hpp"

namespace rl {

bool loadBake(const BakeStore& store, const std::string& name, gl::Texture& texture) {
    const std::optional<ImageF> image = store.load ? store.load(name) : std::nullopt;
    if (!image || image->channels != 4 || image->size() != texture.size() * ivec2(1, texture.shape().layers))
        return false;
    texture.write(*image);
    return true;
}

void saveBake(const BakeStore& store, const std::string& name, const gl::Texture& texture) {
    if (store.save) store.save(name, texture.read<float>(4));
}

}  // namespace rl
