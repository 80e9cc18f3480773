#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/math.hpp"
#include "core/image/image.hpp"
#include "core/scene/shared_mesh.hpp"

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

/// Channels are glTF's.
enum class Slot {
    baseColor,
    metalRough,
    normal,
    emissive,
    occlusion,
    specular,
    specularColor,
    transmission,
    clearcoat,
    clearcoatRoughness,
    clearcoatNormal,
    sheenColor,
    sheenRoughness,
    anisotropy,
    iridescence,
    iridescenceThickness
};
inline constexpr size_t slotCount = 16;

/// Whether a slot's images are sRGB-encoded.
constexpr bool holdsColor(Slot slot) {
    return slot == Slot::baseColor || slot == Slot::emissive || slot == Slot::specularColor || slot == Slot::sheenColor;
}

enum class AlphaMode { opaque, mask, blend };

/// A clear layer over the whole material, with an index of 1.5.
struct Clearcoat {
    float weight = 0;
    float roughness = 0;
    float normalScale = 1;
};

/// The glow of cloth at grazing angles.
struct Sheen {
    vec3 color{0};
    float roughness = 0;
};

/// Stretches the specular lobe along the tangent.
struct Anisotropy {
    float strength = 0;
    float rotation = 0;  ///< From the tangent toward the bitangent, in radians.
};

/// A thin film, whose interference colours the specular lobe.
struct Iridescence {
    float weight = 0;
    float ior = 1.3F;
    vec2 thickness{100, 400};  ///< In nanometres, where its texture is black and where it is white or absent.
};

/// White light has turned to `color` after `distance` scene units inside a volume.
struct Attenuation {
    vec3 color{1};
    float distance = infinity;
};

/// Waves that run across the world's XZ plane, and tilt the normals.
struct Ripples {
    float slope = 0;      ///< The root mean square.
    float length = 0.5F;  ///< Of the longest wave, in scene units.
    float speed = 1;      ///< 1 is that of deep water in a scene in metres.
};

struct Material {
    std::string name;
    vec4 baseColor{1};
    float metallic = 0;
    float roughness = 0.5F;  ///< Perceptual: GGX alpha is its square.
    vec3 emissive{0};        ///< Radiance, with any strength multiplied in.
    float ior = 1.5F;
    float specular = 1;  ///< This and specularColor are KHR_materials_specular's factors.
    vec3 specularColor{1};
    float transmission = 0;
    bool volume = false;  ///< The surface bounds a solid or a liquid, which refracts. If not, it is a thin sheet.
    Attenuation attenuation;
    Clearcoat clearcoat;
    Sheen sheen;
    Anisotropy anisotropy;
    Iridescence iridescence;
    Ripples ripples;
    float normalScale = 1;
    float occlusionStrength = 1;
    AlphaMode alphaMode = AlphaMode::opaque;
    float alphaCutoff = 0.5F;
    bool doubleSided = false;
    bool unlit = false;
    std::array<TextureRef, slotCount> textures;

    [[nodiscard]] TextureRef& texture(Slot slot) { return textures[static_cast<size_t>(slot)]; }
    [[nodiscard]] const TextureRef& texture(Slot slot) const { return textures[static_cast<size_t>(slot)]; }
    /// Whether light passes through it in any way but by holes.
    [[nodiscard]] bool blended() const { return alphaMode == AlphaMode::blend || transmission > 0; }
    /// Whether light enters a body through it.
    [[nodiscard]] bool boundsVolume() const { return volume && transmission > 0 && !unlit; }
    /// Whether it is a thin sheet that is rough enough to blur what lies behind it.
    [[nodiscard]] bool frosted() const { return !volume && transmission > 0 && !unlit && roughness > 0.05F; }
    /// Whether the light that it transmits changes direction.
    [[nodiscard]] bool refracts() const { return boundsVolume() || frosted(); }
    /// Whether a ray can hit it from behind.
    [[nodiscard]] bool showsBacks() const { return doubleSided || boundsVolume(); }
    [[nodiscard]] bool rippled() const { return ripples.slope > 0 && !unlit; }
    /// Whether any part of it has a diffuse colour or a sheen that a light would show.
    [[nodiscard]] bool diffuse() const {
        const bool allMetal = metallic == 1 && !texture(Slot::metalRough).image;
        const bool allGlass = transmission == 1 && !texture(Slot::transmission).image;
        return !unlit && ((!allMetal && !allGlass && maxComponent(baseColor) > 0) || maxComponent(sheen.color) > 0);
    }
};

struct Object {
    std::string name;
    SharedMesh mesh;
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
    Box box;             ///< For box projection. An empty box is fitted to the geometry.
    float rotation = 0;  ///< Of the box about +Y through its own centre, in radians.

    /// From world space to the space in which `box` holds.
    [[nodiscard]] mat4 worldToBox() const;
    [[nodiscard]] bool boxContains(vec3 point) const { return box.contains(transformPoint(worldToBox(), point)); }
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
    double time = 0;  ///< In seconds. Only ripples depend on it.
};

/// World-space bounds.
Box bounds(const Object& object);
Box bounds(const Scene& scene);

/// Its ripples stand as they do at time 0.
Scene withoutDynamicObjects(Scene scene);

/// Leaves out moving objects where it can, so that a bake does not depend on where they stood. Never empty.
Box steadyBounds(const Scene& scene);

/// Changes whenever anything that affects a picture does. Names do not count.
std::string contentHash(const Scene& scene);

}  // namespace rl
