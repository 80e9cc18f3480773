#pragma once

#include "core/render/forward.hpp"

namespace rl {

/// The slab of space that each pixel of a view fills, and the bounds of those slabs over ever larger cells.
/// reflections/screen/trace.glsl walks it.
class DepthPyramid {
public:
    struct Source {
        const View& view;
        const gl::Texture& front;           ///< G-buffer surfaces.
        const gl::Texture* back = nullptr;  ///< Where it has a back face, that ends the slab.
        float thickness = 0;                ///< Of the other slabs; 0 derives it from `sceneSize` and depth.
        float sceneSize = 1;
        bool hierarchical = true;
    };

    DepthPyramid(gl::Gpu& gpu, const Source& source);

    /// Sets the view and the inputs of reflections/screen/slabs.glsl.
    void bind(gl::Program& program) const;

private:
    View view_;
    vec2 thickness_;
    ivec2 padded_;
    gl::Scratch levels_;
};

}  // namespace rl
