#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/math.hpp"
#include "core/image/image.hpp"

/// A scene at one instant, as plain data. It follows glTF: right-handed, +Y up, counter-clockwise front faces,
/// linear colours, texture coordinates from the top left. Copies are cheap, because bulk data is shared.
namespace rl {

/// Triangles in object space. `positions` and unit `normals` are required; the other arrays may be empty.
struct Mesh {
    std::vector<vec3> positions;
    std::vector<vec3> normals;
    std::vector<vec4> tangents;  ///< bitangent = cross(normal, xyz) * w. Required under a normal map.
    std::array<std::vector<vec2>, 2> uvs;
    std::vector<vec4> colors;
    std::vector<uvec3> triangles;
};

enum class Wrap { repeat, clamp, mirror };

struct TextureRef {
    std::shared_ptr<const Image8> image;  ///< RGBA. Null where the material has no such texture.
    int uvSet = 0;
    glm::mat3x2 transform{1.0F};  ///< Applied to (u, v, 1).
    std::array<Wrap, 2> wrap{Wrap::repeat, Wrap::repeat};
    bool nearest = false;
};

/// Channels are glTF's. baseColor, emissive and specularColor are sRGB-encoded.
enum class Slot { baseColor, metalRough, normal, emissive, occlusion, specular, specularColor, transmission };
inline constexpr size_t slotCount = 8;

enum class AlphaMode { opaque, mask, blend };

struct Material {
    std::string name;
    vec4 baseColor{1};
    float metallic = 0;
    float roughness = 0.5F;  ///< Perceptual: GGX alpha is its square.
    vec3 emissive{0};        ///< Radiance, with any strength multiplied in.
    float ior = 1.5F;
    float specular = 1;  ///< This and specularColor are KHR_materials_specular's factors.
    vec3 specularColor{1};
    float transmission = 0;  ///< Drawn as thin glass, without refraction.
    float normalScale = 1;
    float occlusionStrength = 1;
    AlphaMode alphaMode = AlphaMode::opaque;
    float alphaCutoff = 0.5F;
    bool doubleSided = false;
    bool unlit = false;
    std::array<TextureRef, slotCount> textures;

    [[nodiscard]] TextureRef& texture(Slot slot) { return textures[static_cast<size_t>(slot)]; }
    [[nodiscard]] const TextureRef& texture(Slot slot) const { return textures[static_cast<size_t>(slot)]; }
    [[nodiscard]] bool blended() const { return alphaMode == AlphaMode::blend || transmission > 0; }
    /// Whether any part of it has a diffuse colour that a light would show.
    [[nodiscard]] bool diffuse() const {
        const bool allMetal = metallic == 1 && !texture(Slot::metalRough).image;
        const bool allGlass = transmission == 1 && !texture(Slot::transmission).image;
        return !unlit && !allMetal && !allGlass && maxComponent(baseColor) > 0;
    }
};

struct Object {
    std::string name;
    std::shared_ptr<const Mesh> mesh;
    mat4 transform{1};  ///< Object to world. A negative determinant reverses the winding.
    size_t material = 0;
    bool dynamic = false;  ///< It may move, so bakes leave it out.
    bool castsShadow = true;
    std::optional<bool> mirror;  ///< Overrides whether its flat faces get planar mirrors.
};

enum class LightType { directional, point, spot };

struct Light {
    std::string name;
    LightType type = LightType::point;
    /// Irradiance for a directional light; else irradiance at a distance of one scene unit. A white matte
    /// surface that faces an irradiance of pi has a radiance of 1.
    vec3 intensity{1};
    vec3 position{0};
    vec3 direction{0, -1, 0};  ///< The way the light travels; unit length.
    float range = infinity;
    float innerCone = 0;  ///< Half angles, in radians.
    float outerCone = pi / 4;
    bool castsShadow = true;
};

/// Looks along its local -Z. The image's shape sets the horizontal extent, and there is no far plane.
struct Camera {
    std::string name;
    mat4 transform{1};      ///< Camera to world, without scale.
    float yfov = 0.8F;      ///< Full angle, in radians.
    float orthoHeight = 0;  ///< Full height in scene units; 0 for a perspective camera.
    float near = 0;         ///< 0 derives it from the scene's size.
};

struct Probe {
    vec3 position{0};
    Box box;  ///< For box projection. An empty box is fitted to the geometry.
};

struct Environment {
    std::shared_ptr<const ImageF> map;  ///< Equirectangular linear RGB, centred on -Z. Null for the built-in sky.
    float intensity = 1;
    float rotation = 0;  ///< About +Y, in radians.
};

/// The part of a huge scene that a camera looks at; see core/scene/focus.hpp.
struct Focus {
    Box bounds;
    float depth = 0;       ///< The typical depth of what the camera sees.
    float viewHeight = 0;  ///< The height of the camera's view at that depth, in scene units.

    bool operator==(const Focus&) const = default;
};

struct Scene {
    std::vector<Material> materials;
    std::vector<Object> objects;
    std::vector<Light> lights;
    std::vector<Camera> cameras;
    std::vector<Probe> probes;  ///< If there are none, the probe methods place their own.
    Environment environment;
    std::optional<Focus> focus;
};

/// World-space bounds.
Box bounds(const Object& object);
Box bounds(const Scene& scene);

Scene withoutDynamicObjects(Scene scene);

/// Leaves out moving objects where it can, so that a bake does not depend on where they stood. Never empty.
Box steadyBounds(const Scene& scene);

/// Changes whenever anything that affects a picture does. Names do not count.
std::string contentHash(const Scene& scene);

}  // namespace rl
