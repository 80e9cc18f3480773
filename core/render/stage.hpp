#pragma once

#include "core/base/hash.hpp"
#include "core/render/geometry.hpp"
#include "core/render/lighting.hpp"
#include "core/render/lookup.hpp"
#include "core/render/materials.hpp"

namespace rl {

/// The scene on the device, which every view and every method shares. Its world space is the scene's, moved so
/// that the scene surrounds the origin, where floats are finest.
class Stage {
public:
    enum class Objects { all, staticOnly };

    Stage(gl::Gpu& gpu, const Scene& scene);

    /// Takes the same scene at another time; `update` uploads it.
    void pose(const Scene& scene);
    [[nodiscard]] Camera placed(Camera camera) const;

    /// Uploads what moves and redraws the shadows. `objects` are what is drawn until the next call.
    /// Shadow cascades gather around `camera`; a bake has none.
    void update(Objects objects, const View* camera = nullptr);

    /// Null brings back the ambient light.
    void setBakedLight(gl::Scratch light) { lighting_.setBakedLight(std::move(light)); }

    /// A hash of all that decides how the static objects look, to name a bake by.
    [[nodiscard]] Hash staticContent() const;

    [[nodiscard]] bool shows(const Object& object) const { return !object.dynamic || shown_ == Objects::all; }
    [[nodiscard]] bool moves() const;

    struct DrawStyle {
        gl::Cull cull = gl::Cull::back;
        bool shaded = true;                       ///< If not, only normals and depths are right.
        const gl::Texture* frontLayer = nullptr;  ///< Draws back faces that lie behind this G-buffer surface.
        const gl::Texture* occlusion = nullptr;   ///< Scales each pixel's indirect diffuse light.
        const Lookup* lookup = nullptr;           ///< Adds the reflection to the colour, which is then the only output.
    };

    /// Draws one object into the bound target.
    void draw(const View& view, size_t object, const DrawStyle& style) const;

    [[nodiscard]] gl::Gpu& gpu() const { return gpu_; }
    [[nodiscard]] const Settings& settings() const { return gpu_.settings(); }
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    /// The diagonal of the space in which detail matters, from which lengths take their defaults.
    [[nodiscard]] float size() const { return size_; }
    [[nodiscard]] const Geometry& geometry() const { return geometry_; }
    [[nodiscard]] Materials& materials() { return materials_; }
    [[nodiscard]] const Materials& materials() const { return materials_; }
    [[nodiscard]] const EnvironmentLight& environment() const { return environment_; }
    [[nodiscard]] const Lighting& lighting() const { return lighting_; }

private:
    void updateShadows(const View* camera);

    gl::Gpu& gpu_;
    vec3 origin_;
    Scene scene_;
    Box bounds_;
    float size_;
    Geometry geometry_;
    Materials materials_;
    EnvironmentLight environment_;
    Lighting lighting_;
    Objects shown_ = Objects::all;
};

}  // namespace rl
