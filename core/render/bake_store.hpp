#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/image/image.hpp"

namespace rl {

namespace gl {
class Texture;
}

/// Keeps bakes between runs, as RGBA images with 32-bit precision and no meaning in alpha. A name is fit for a
/// file and holds a hash of everything that the bake depends on, so a stale bake is never found.
struct BakeStore {
    std::function<std::optional<ImageF>(const std::string& name)> load;
    std::function<void(const std::string& name, const ImageF& image)> save;
};

/// Returns false if the store has no image of that name and shape. A store may be empty.
bool loadBake(const BakeStore& store, const std::string& name, gl::Texture& texture);
void saveBake(const BakeStore& store, const std::string& name, const gl::Texture& texture);

}  // namespace rl
