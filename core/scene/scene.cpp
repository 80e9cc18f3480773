#include "core/scene/scene.hpp"

#include <algorithm>
#include <map>

#include "core/base/hash.hpp"

namespace rl {
namespace {

/// Hashes a shared mesh or image once, however many objects use it.
class SceneHasher {
public:
    void add(const Material& m) {
        hash_.value(m.baseColor).value(m.metallic).value(m.roughness).value(m.emissive).value(m.ior);
        hash_.value(m.specular).value(m.specularColor).value(m.transmission).value(m.normalScale);
        hash_.value(m.occlusionStrength).value(m.alphaMode).value(m.alphaCutoff).value(m.doubleSided).value(m.unlit);
        hash_.value(m.volume).value(m.attenuation).value(m.clearcoat).value(m.sheen).value(m.anisotropy);
        hash_.value(m.iridescence).value(m.ripples);
        for (const TextureRef& texture : m.textures) {
            addShared(texture.image.get());
            hash_.value(texture.uvSet).value(texture.transform).value(texture.wrap).value(texture.nearest);
        }
    }

    void add(const Object& object) {
        addShared(object.mesh.get());
        hash_.value(object.transform).value(object.material).value(object.dynamic).value(object.castsShadow);
        hash_.value(object.mirror.has_value()).value(object.mirror.value_or(false));
    }

    void add(const Light& light) {
        hash_.value(light.type).value(light.intensity).value(light.position).value(light.direction);
        hash_.value(light.range).value(light.innerCone).value(light.outerCone).value(light.castsShadow);
    }

    void add(const Camera& camera) {
        hash_.value(camera.transform).value(camera.yfov).value(camera.orthoHeight).value(camera.near);
    }

    void add(const Focus& focus) { hash_.value(focus); }

    void add(double time) { hash_.value(time); }

    void add(const Probe& probe) { hash_.value(probe.position).value(probe.box).value(probe.rotation); }

    void add(const Environment& environment) {
        addShared(environment.map.get());
        hash_.value(environment.intensity).value(environment.rotation);
    }

    template <class T>
    void add(const std::vector<T>& items) {
        hash_.value(items.size());
        for (const T& item : items) add(item);
    }

    [[nodiscard]] std::string hex() const { return hash_.hex(); }

private:
    void add(const Mesh& mesh) {
        hash_.values(mesh.positions).values(mesh.normals).values(mesh.tangents).values(mesh.uvs[0]);
        hash_.values(mesh.uvs[1]).values(mesh.colors).values(mesh.triangles);
    }

    template <class T>
    void add(const Image<T>& image) {
        hash_.value(image.size()).values(image.values);
    }

    template <class T>
    void addShared(const T* data) {
        const auto [entry, isNew] = order_.try_emplace(data, order_.size());
        hash_.value(entry->second).value(data != nullptr);
        if (isNew && data != nullptr) add(*data);
    }

    Hash hash_;
    std::map<const void*, size_t> order_;
};

}  // namespace

mat4 Probe::worldToBox() const {
    if (rotation == 0) return mat4(1);
    const mat3 turn(std::cos(rotation), 0, std::sin(rotation), 0, 1, 0, -std::sin(rotation), 0, std::cos(rotation));
    mat4 matrix(turn);
    matrix[3] = vec4(box.center() - turn * box.center(), 1);
    return matrix;
}

Box bounds(const Object& object) {
    Box box;
    for (const vec3 position : object.mesh->positions) box.add(transformPoint(object.transform, position));
    return box;
}

Box bounds(const Scene& scene) {
    Box box;
    for (const Object& object : scene.objects) box.add(bounds(object));
    return box;
}

Scene withoutDynamicObjects(Scene scene) {
    std::erase_if(scene.objects, [](const Object& object) { return object.dynamic; });
    scene.time = 0;
    return scene;
}

Box steadyBounds(const Scene& scene) {
    for (const Box& box : {bounds(withoutDynamicObjects(scene)), bounds(scene)}) {
        if (!box.empty() && box.diagonal() > 0) return box;
    }
    return {vec3(-1), vec3(1)};
}

std::string contentHash(const Scene& scene) {
    SceneHasher hasher;
    hasher.add(scene.materials);
    hasher.add(scene.objects);
    hasher.add(scene.lights);
    hasher.add(scene.cameras);
    hasher.add(scene.probes);
    hasher.add(scene.environment);
    if (scene.focus) hasher.add(*scene.focus);
    if (std::ranges::any_of(scene.materials, &Material::rippled)) hasher.add(scene.time);
    return hasher.hex();
}

}  // namespace rl
