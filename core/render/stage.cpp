#include "core/render/stage.hpp"

#include <algorithm>

#include "core/base/renderer_identity.hpp"
#include "core/scene/focus.hpp"

namespace rl {
namespace {

Scene recentred(Scene scene, vec3 origin) {
    for (Object& object : scene.objects) object.transform[3] -= vec4(origin, 0);
    for (Light& light : scene.lights) light.position -= origin;
    for (Probe& probe : scene.probes)
        probe = {probe.position - origin, {probe.box.min - origin, probe.box.max - origin}};
    if (scene.focus) scene.focus->bounds = {scene.focus->bounds.min - origin, scene.focus->bounds.max - origin};
    scene.cameras.clear();
    return scene;
}

}  // namespace

Stage::Stage(gl::Gpu& gpu, const Scene& scene)
    : gpu_(gpu),
      origin_(focusBounds(scene).center()),
      scene_(recentred(scene, origin_)),
      bounds_(steadyBounds(scene_)),
      size_(focusBounds(scene_).diagonal()),
      geometry_(scene_),
      materials_(scene_, gpu.device()),
      environment_(gpu, scene.environment, materials_.maxRoughness()),
      lighting_(gpu, environment_) {}

void Stage::pose(const Scene& scene) {
    Scene posed = recentred(scene, origin_);
    for (size_t i = 0; i < scene_.objects.size(); ++i) {
        if (scene_.objects[i].dynamic) scene_.objects[i] = std::move(posed.objects.at(i));
    }
    scene_.lights = std::move(posed.lights);
}

Camera Stage::placed(Camera camera) const {
    camera.transform[3] -= vec4(origin_, 0);
    return camera;
}

bool Stage::moves() const { return std::ranges::any_of(scene_.objects, &Object::dynamic); }

Hash Stage::staticContent() const {
    Hash hash;
    // Drivers round and filter differently, so a bake from another one would change the picture.
    hash.text(rendererIdentity())
        .text(gpu_.device().renderer)
        .text(gpu_.device().version)
        .text(contentHash(withoutDynamicObjects(scene_)))
        .value(bounds_)
        .value(materials_.maxRoughness());
    for (const Option& option : optionTable()) {
        if (option.key.starts_with("shadows.") || option.key.starts_with("radiosity."))
            hash.text(settings().text(option.key));
    }
    return hash;
}

void Stage::update(Objects objects, const View* camera) {
    shown_ = objects;
    if (moves()) {
        const auto pass = gpu_.pass("scene/upload");
        geometry_.update(scene_);
    }
    const auto pass = gpu_.pass("scene/shadows");
    updateShadows(camera);
}

void Stage::updateShadows(const View* camera) {
    std::vector<size_t> casters;
    Box casterBounds;
    for (size_t i = 0; i < scene_.objects.size(); ++i) {
        const Object& object = scene_.objects[i];
        if (!shows(object) || !object.castsShadow || scene_.materials[object.material].transmission > 0.5F) continue;
        casters.push_back(i);
        casterBounds.add(geometry_.part(i).bounds);
    }
    const ShadowScope scope{casterBounds.empty() ? bounds_ : casterBounds, scene_.focus, camera};
    lighting_.update(scene_.lights, scope, [&](const View& view) {
        for (const size_t i : casters) draw(view, i, {.cull = gl::Cull::none, .shaded = false});
    });
}

void Stage::draw(const View& view, size_t object, const DrawStyle& style) const {
    const std::vector<gl::TriangleRange> triangles = geometry_.trianglesIn(Frustum(view), object);
    if (triangles.empty()) return;
    const size_t material = scene_.objects[object].material;
    const MaterialFeatures all = materials_.shaderFeatures(material);
    const MaterialFeatures features = style.shaded ? all : all.alphaOnly();
    gl::Defines defines = features.defines();
    const Lookup* lookup = features.lit ? style.lookup : nullptr;
    defines.insert(defines.end(), {{"SHADED", style.shaded},
                                   {"BACK_LAYER", style.frontLayer != nullptr},
                                   {"OCCLUDED", style.occlusion != nullptr},
                                   {"COLOR_ONLY", style.lookup != nullptr},
                                   {"LOOKS_UP", lookup != nullptr}});
    if (features.lit) lighting_.appendDefines(defines);
    if (lookup != nullptr) defines.insert(defines.end(), lookup->defines.begin(), lookup->defines.end());

    gl::Program& program =
        gpu_.program("surface/forward.vert", "surface/forward.frag", defines, lookup != nullptr ? lookup->shader : "")
            .with(view);
    if (lookup != nullptr) program.with(*lookup);
    materials_.bind(program, scene_.materials[material], material);
    if (features.lit) program.with(lighting_);
    if (style.frontLayer != nullptr) program.set("uFrontLayer", *style.frontLayer);
    if (style.occlusion != nullptr) program.set("uScreenOcclusion", *style.occlusion);
    gl::setCulling(style.cull, view.clockwiseFronts());
    geometry_.draw(program, triangles);
}

}  // namespace rl
