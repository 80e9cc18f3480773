#pragma once

#include "core/base/hash.hpp"
#include "core/render/geometry.hpp"
#include "core/render/lighting.hpp"
#include "core/render/materials.hpp"

namespace rl {

/// The scene without its cameras, moved so that `origin` comes to lie at zero.
Scene recentred(Scene scene, vec3 origin);

/// The scene on the device, which every view and every method shares. Its world space is the scene's, moved so
/// that the part in focus surrounds the origin, where floats are finest.
class GpuScene {
public:
    enum class Objects { all, staticOnly };

    GpuScene(gl::Gpu& gpu, const Scene& scene);

    /// The point of a scene that becomes the origin.
    static vec3 originOf(const Scene& scene);

    /// Takes up the settings that the device has been given, and goes back to the ambient light.
    void configure();

    /// Takes the same scene at another time; `update` sends it to the device.
    void pose(const Scene& scene);
    /// A camera of the original scene, in this world space.
    [[nodiscard]] Camera placed(Camera camera) const;

    /// Moves the dynamic objects and redraws the shadows. `objects` are what is drawn until the next call.
    /// Shadow cascades gather around `camera`; a bake has none.
    void update(Objects objects, const View* camera = nullptr);

    /// Null brings back the ambient light.
    void setBakedLight(std::shared_ptr<const BakedLight> light) { lighting_.setBakedLight(std::move(light)); }

    /// A hash of all that decides how the static objects look, to name a bake by.
    [[nodiscard]] Hash staticContent() const;

    [[nodiscard]] bool shows(size_t object) const { return shown_ == Objects::all || !source_.objects[object].dynamic; }
    [[nodiscard]] bool moves() const { return !dynamicObjects_.empty(); }
    /// The indices of the objects that are blended, or of the others, from the largest to the smallest.
    [[nodiscard]] const std::vector<size_t>& objects(bool blended) const { return blended ? blended_ : opaque_; }
    [[nodiscard]] const Material& materialOf(size_t object) const {
        return source_.materials[source_.objects[object].material];
    }
    [[nodiscard]] const MaterialSummary& summaryOf(size_t object) const {
        return materials_.summaries()[source_.objects[object].material];
    }

    [[nodiscard]] gl::Gpu& gpu() const { return gpu_; }
    [[nodiscard]] const Settings& settings() const { return gpu_.settings(); }
    /// The scene's data, in this world space.
    [[nodiscard]] const Scene& source() const { return source_; }
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    /// The diagonal of the space in which detail matters, from which lengths take their defaults.
    [[nodiscard]] float size() const { return size_; }
    [[nodiscard]] const Geometry& geometry() const { return geometry_; }
    [[nodiscard]] const Materials& materials() const { return materials_; }
    [[nodiscard]] const EnvironmentLight& environment() const { return environment_; }
    [[nodiscard]] const Lighting& lighting() const { return lighting_; }
    /// Room for the commands of an indirect draw.
    [[nodiscard]] gl::StreamBuffer& drawCommands() const { return drawCommands_; }

private:
    void updateShadows(const View* camera);

    gl::Gpu& gpu_;
    vec3 origin_;
    Scene source_;
    Box bounds_;
    float size_;
    Geometry geometry_;
    Materials materials_;
    EnvironmentLight environment_;
    Lighting lighting_;
    mutable gl::StreamBuffer drawCommands_;
    std::vector<size_t> dynamicObjects_;
    std::vector<size_t> opaque_;
    std::vector<size_t> blended_;
    Objects shown_ = Objects::all;
};

}  // namespace rl
