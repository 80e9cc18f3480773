#include "core/render/gpu_scene.hpp"

#include <algorithm>

#include "core/base/renderer_identity.hpp"
#include "core/render/object_draws.hpp"
#include "core/scene/focus.hpp"

namespace rl {

Scene recentred(Scene scene, vec3 origin) {
    for (Object& object : scene.objects) object.transform[3] -= vec4(origin, 0);
    for (Light& light : scene.lights) light.position -= origin;
    for (Probe& probe : scene.probes)
        probe = {probe.position - origin, {probe.box.min - origin, probe.box.max - origin}, probe.rotation};
    if (scene.focus) scene.focus->bounds = {scene.focus->bounds.min - origin, scene.focus->bounds.max - origin};
    scene.cameras.clear();
    return scene;
}

vec3 GpuScene::originOf(const Scene& scene) { return focusBounds(scene).center(); }

GpuScene::GpuScene(gl::Gpu& gpu, const Scene& scene)
    : gpu_(gpu),
      origin_(originOf(scene)),
      source_(recentred(scene, origin_)),
      bounds_(steadyBounds(source_)),
      size_(source_.focus ? source_.focus->bounds.diagonal() : bounds_.diagonal()),
      geometry_(gpu, source_),
      materials_(gpu, source_),
      environment_(gpu, scene.environment, materials_.maxRoughness()),
      lighting_(gpu, environment_, scene.lights.size(), materials_.allFeatures().sheen) {
    for (size_t i = 0; i < source_.objects.size(); ++i) {
        if (source_.objects[i].dynamic) dynamicObjects_.push_back(i);
        (materialOf(i).blended() ? blended_ : opaque_).push_back(i);
    }
    const auto staticSize = [&](size_t i) {
        return source_.objects[i].dynamic ? 0 : geometry_.part(i).bounds.diagonal();
    };
    for (auto* list : {&opaque_, &blended_}) std::ranges::stable_sort(*list, std::greater{}, staticSize);
}

void GpuScene::configure() {
    materials_.configure(gpu_);
    lighting_.configure(settings());
    setBakedLight(nullptr);
}

void GpuScene::pose(const Scene& scene) {
    for (const size_t i : dynamicObjects_) {
        source_.objects[i].mesh = scene.objects.at(i).mesh;
        source_.objects[i].transform = scene.objects.at(i).transform;
        source_.objects[i].transform[3] -= vec4(origin_, 0);
    }
    if (scene.lights.size() != source_.lights.size()) throw std::logic_error("a pose must keep the scene's lights");
    source_.time = scene.time;
    source_.lights = scene.lights;
    for (Light& light : source_.lights) light.position -= origin_;
}

Camera GpuScene::placed(Camera camera) const {
    camera.transform[3] -= vec4(origin_, 0);
    return camera;
}

Hash GpuScene::staticContent() const {
    Hash hash;
    // Drivers round and filter differently, so a bake from another one would change the picture.
    hash.text(rendererIdentity())
        .text(gpu_.device().renderer)
        .text(gpu_.device().version)
        .text(contentHash(withoutDynamicObjects(source_)))
        .value(bounds_)
        .value(materials_.maxRoughness());
    for (const Option& option : optionTable()) {
        if (option.key.starts_with("shadows.") || option.key.starts_with("radiosity.") ||
            option.key == "multiple_scattering")
            hash.text(settings().text(option.key));
    }
    return hash;
}

void GpuScene::update(Objects objects, const View* camera) {
    shown_ = objects;
    lighting_.setTime(objects == Objects::all ? source_.time : 0);
    if (moves()) {
        const auto pass = gpu_.pass("scene/upload");
        geometry_.update(gpu_, source_);
    }
    const auto pass = gpu_.pass("scene/shadows");
    updateShadows(camera);
}

void GpuScene::updateShadows(const View* camera) {
    if (source_.lights.empty()) return;
    std::vector<size_t> opaque;
    std::vector<size_t> tinting;
    Box casterBounds;
    for (size_t i = 0; i < source_.objects.size(); ++i) {
        // Only opaque casters shadow themselves, which matters more than a little transmitted light.
        const bool transmits = materialOf(i).transmission > 0.1F;
        if (!shows(i) || !source_.objects[i].castsShadow || (transmits && !summaryOf(i).tintsShadow)) continue;
        (transmits ? tinting : opaque).push_back(i);
        casterBounds.add(geometry_.part(i).bounds);
    }
    const DrawStyle depthOnly{.cull = gl::Cull::none, .shaded = false};
    groupIntoBatches(*this, depthOnly, opaque);
    Lighting::Casters casters{[&](const gl::Target& atlas, const gl::DrawState& state, const View& view) {
        drawObjects({*this, atlas, state, depthOnly}, view, opaque);
    }};
    if (!tinting.empty()) {
        casters.drawTints = [&](const gl::Target& tints, const gl::DrawState& state, const View& view,
                                const gl::Texture& depths) {
            drawObjects(
                {*this, tints, state, {.cull = gl::Cull::none, .output = DrawOutput::tint, .casterDepths = &depths}},
                view, tinting);
        };
    }
    lighting_.update(source_.lights, {casterBounds.empty() ? bounds_ : casterBounds, source_.focus, camera}, casters);
}

}  // namespace rl
