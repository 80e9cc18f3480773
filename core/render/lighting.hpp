#pragma once

#include <functional>

#include "core/render/baked_light.hpp"
#include "core/render/environment_light.hpp"
#include "core/render/shadow_layout.hpp"

namespace rl {

/// Everything that surface/lighting.glsl reads: the lights, their shadow atlas, and the baked or ambient light.
class Lighting {
public:
    /// Each draws into one tile.
    struct Casters {
        std::function<void(const gl::Target&, const gl::DrawState&, const View&)> drawOpaque;
        /// It adds up the optical depth of the glass before the given depths. Null if there is none that tints.
        std::function<void(const gl::Target&, const gl::DrawState&, const View&, const gl::Texture&)> drawTints;
    };

    Lighting(gl::Gpu& gpu, const EnvironmentLight& environment, size_t lightCount, bool hasSheen);

    void configure(const Settings& settings) { shadowOptions_ = ShadowOptions(settings); }

    /// Redraws every shadow.
    void update(const std::vector<Light>& lights, const ShadowScope& scope, const Casters& casters);
    /// The time that ripples stand at.
    void setTime(double seconds) { time_ = static_cast<float>(seconds); }

    void setBakedLight(std::shared_ptr<const BakedLight> light) { bakedLight_ = std::move(light); }

    /// The number of lights of each kind, which shaders are specialised to. `moving` says whether the surfaces to be
    /// lit move, if they are all of one kind.
    [[nodiscard]] gl::Defines defines(std::optional<bool> moving = {}) const;
    [[nodiscard]] bool hasBakedLight() const { return bakedLight_ != nullptr; }
    /// Whether moving surfaces need another shader than static ones.
    [[nodiscard]] bool hasLightGrid() const { return bakedLight_ && bakedLight_->grid; }
    void bind(gl::Program& program) const;
    /// Only what surface/layers.glsl reads.
    void bindMaterialInputs(gl::Program& program) const;

    /// The table of common/specular_albedo.glsl.
    [[nodiscard]] const gl::Texture& specularAlbedo() const { return specularAlbedo_; }

private:
    /// In std140 layout; surface/lighting.glsl explains the fields.
    struct GpuLight {
        vec4 positionAndRange;
        vec4 directionAndTexel;
        vec4 intensity;
        vec4 coneAndCube;
        vec4 tile;
        mat4 worldToTile;
        std::array<vec4, 3> cascades;
    };

    /// Directional and then local lights without a shadow, the same with a tile, and those with a cube.
    static constexpr size_t groupCount = 5;

    /// The tiles of the atlas, and their views.
    using Tiles = std::vector<std::pair<Rect, View>>;

    void drawTints(const Tiles& tiles, const Casters& casters);
    static GpuLight describe(const Light& light);
    static void describeShadow(GpuLight& light, const std::vector<View>& views, const Rect& firstTile, ivec2 atlasSize);

    gl::Gpu& gpu_;
    const EnvironmentLight& environment_;
    gl::Texture specularAlbedo_;
    gl::Scratch atlas_;
    gl::Scratch tints_;  ///< Half as wide as the atlas.
    std::shared_ptr<const BakedLight> bakedLight_;
    ShadowOptions shadowOptions_;
    gl::Buffer<GpuLight> lights_;
    std::array<int, groupCount> groupEnds_{};
    int cascades_ = 1;
    float time_ = 0;
};

}  // namespace rl
