#pragma once

#include <set>

#include "core/render/gpu_scene.hpp"

namespace rl {

/// Every material and texture behind two samplers, since a ray may hit any. Textures keep their full size if
/// they fit (see AtlasPlan), and are read without mipmaps: the reference converges by taking more rays.
class MaterialAtlas {
public:
    explicit MaterialAtlas(const GpuScene& gpuScene);

    /// Tells the user if any of the scene's textures does not keep its size.
    static void noteReductions(const Scene& scene, std::set<std::string>& notes);

    /// Sets the inputs of tracing/hit.glsl.
    void bind(gl::Program& program) const;

private:
    struct Layout;
    MaterialAtlas(const GpuScene& gpuScene, const Layout& layout);

    gl::Texture texels_;  ///< Linear values.
    gl::Buffer<vec4> rows_;
    gl::Texture rowTexels_;
};

}  // namespace rl
