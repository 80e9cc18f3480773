#pragma once

#include <vector>

#include "core/gl/texture.hpp"

namespace rl::gl {

/// Lends textures, and takes each back when its last copy is dropped.
class TexturePool {
public:
    /// Its texels are undefined.
    Scratch borrow(const TextureShape& shape);

    /// For the end of a bake, whose textures no frame needs.
    void freeIdle();

    /// From now on `borrow` frees nothing, so that no later frame pays for an allocation.
    void keepAll() { keepsAll_ = true; }

private:
    /// Frees the idle textures, so that the later passes of a single frame can reuse the memory of its earlier ones.
    /// Each shape is freed only once: if it is asked for again, it is in steady use, and is kept.
    void freeIdleOnce();

    std::vector<Scratch> textures_;
    std::vector<TextureShape> freed_;
    bool keepsAll_ = false;
};

}  // namespace rl::gl
