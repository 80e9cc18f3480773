#pragma once

#include <glm/gtc/matrix_transform.hpp>

#include "core/scene/shapes.hpp"

/// Scenes built in memory, so that the renderer can be tested and timed without reading a file.
namespace rl::studio {

inline const vec3 black(0), white(1), red(1, 0, 0), green(0, 1, 0), blue(0, 0, 1), magenta(1, 0, 1);

inline Material unlit(vec3 color) { return {.baseColor = {color, 1}, .unlit = true}; }
inline Material matte(vec3 color) { return {.baseColor = {color, 1}, .roughness = 1, .specular = 0}; }
inline Material plastic(vec3 color, float roughness) { return {.baseColor = {color, 1}, .roughness = roughness}; }
inline Material metal(float roughness) { return {.metallic = 1, .roughness = roughness}; }

inline mat4 at(float x, float y, float z) { return glm::translate(mat4(1), vec3(x, y, z)); }
inline mat4 turned(float degrees, vec3 axis) { return glm::rotate(mat4(1), glm::radians(degrees), axis); }

inline Camera lookingAt(vec3 target, vec3 eye, float yfov = 0.8F) {
    return {.transform = inverse(glm::lookAt(eye, target, vec3(0, 1, 0))), .yfov = yfov};
}

inline Environment uniformSky(vec3 radiance) {
    auto map = std::make_shared<ImageF>(8, 4, 3);
    for (size_t i = 0; i < map->values.size(); ++i) map->values[i] = radiance[static_cast<int>(i % 3)];
    return {.map = map};
}

/// `texel(x, y)` gives sRGB or linear codes, as the slot has them.
template <class Texel>
TextureRef textureOf(int size, const Texel& texel) {
    auto image = std::make_shared<Image8>(size, size, 4);
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const glm::u8vec4 codes(texel(x, y));
            std::copy_n(&codes.r, 4, image->pixel(x, y));
        }
    }
    return {.image = image};
}

struct Set : Scene {
    explicit Set(vec3 sky = black) { environment = uniformSky(sky); }

    Object& add(Mesh mesh, const mat4& transform, Material material) {
        materials.push_back(std::move(material));
        objects.push_back({.mesh = std::make_shared<Mesh>(std::move(mesh)),
                           .transform = transform,
                           .material = materials.size() - 1});
        return objects.back();
    }

    Object& addFloor(Material material, float width = 12) {
        return add(planeMesh(vec2(width)), mat4(1), std::move(material));
    }

    /// Four walls and a ceiling that face inward.
    void addWalls(const Box& room, const Material& material) {
        const vec3 size = room.size();
        const mat4 center = at(room.center().x, room.center().y, room.center().z);
        for (const int quarter : {0, 1, 2, 3}) {
            const vec2 span = quarter % 2 == 0 ? vec2(size.x, size.z) : vec2(size.z, size.x);
            add(quadMesh({span.x, size.y}),
                center * turned(90.0F * static_cast<float>(quarter), {0, 1, 0}) * at(0, 0, -span.y / 2), material);
        }
        add(planeMesh({size.x, size.z}), center * at(0, size.y / 2, 0) * turned(180, {1, 0, 0}), material);
    }
};

/// A lit room with a little of everything: textures, shadows of each kind, glass, a mirror and a moving ball.
inline Set showroom() {
    Set set(vec3(0.4F));
    Material tiles = plastic(white, 0.8F);
    tiles.texture(Slot::baseColor) = textureOf(
        64, [](int x, int y) { return (x / 8 + y / 8) % 2 == 0 ? vec4(220, 120, 60, 255) : vec4(60, 140, 190, 255); });
    set.addWalls({{-4, 0, -4}, {4, 3.5F, 5}}, tiles);
    set.addFloor({.baseColor = {0.6F, 0.6F, 0.6F, 1}, .metallic = 1, .roughness = 0.12F}, 10);
    set.add(quadMesh({2.4F, 2}), at(-2.6F, 1.2F, -2.6F) * turned(35, {0, 1, 0}), metal(0));
    set.add(sphereMesh(0.7F), at(-0.6F, 0.7F, -0.4F), metal(0));
    set.add(torusMesh(0.5F, 0.18F), at(2, 0.9F, -1.5F) * turned(70, {1, 0, 0}), metal(0.3F));
    set.add(boxMesh({1.6F, 0.1F, 0.9F}), at(1.3F, 0.7F, 0.4F), plastic({0.1F, 0.6F, 0.2F}, 0.7F));
    set.add(quadMesh({0.8F, 0.8F}), at(-1.8F, 0.4F, 1), {.roughness = 0, .transmission = 1, .doubleSided = true});
    set.add(sphereMesh(0.3F), at(0.2F, 0.3F, 1.4F), plastic(red, 0.4F)).dynamic = true;
    set.lights = {{.intensity = vec3(14), .position = {1, 3, 2}},
                  {.type = LightType::spot, .intensity = {16, 12, 8}, .position = {-1.5F, 3.2F, 0}, .outerCone = 0.9F}};
    set.cameras = {lookingAt({0, 0.5F, 0}, {0.4F, 1.7F, 4.6F})};
    return set;
}

}  // namespace rl::studio
