#include "core/render/draw_list.hpp"

#include <algorithm>

namespace rl {
namespace {

/// Walls lie on a room's sides, and a whole building spans it; furniture does neither.
bool isFurnitureOf(const Box& room, const Box& object) {
    const float margin = 0.1F * std::min({room.size().x, room.size().y, room.size().z, object.diagonal()});
    const glm::ivec3 spans(greaterThan(object.size(), 0.8F * room.size()));
    return Box{room.min + margin, room.max - margin}.contains(object.center()) && spans.x + spans.y + spans.z < 2;
}

bool isShown(const GpuScene& scene, const View& view, size_t object) {
    const Box& box = scene.geometry().part(object).bounds;
    if (box.empty() || !scene.shows(object)) return false;
    const Probe& room = view.hideFurnitureOf;
    return room.box.empty() || scene.source().objects[object].dynamic ||
           !isFurnitureOf(room.box, transformBox(room.worldToBox(), box));
}

using ObjectsByDepth = std::vector<std::pair<float, size_t>>;

std::vector<size_t> inDrawingOrder(ObjectsByDepth objects, bool blended) {
    std::ranges::sort(objects);
    if (blended) std::ranges::reverse(objects);
    std::vector<size_t> ordered(objects.size());
    std::ranges::transform(objects, ordered.begin(), &ObjectsByDepth::value_type::second);
    return ordered;
}

}  // namespace

DrawList DrawList::of(const GpuScene& scene, const View& view, bool blended) {
    const Frustum frustum(view);
    const vec3 forward = view.forward();
    ObjectsByDepth visible;
    Rect area;
    for (const size_t object : scene.objects(blended)) {
        const Box& box = scene.geometry().part(object).bounds;
        if (!frustum.touches(box) || !isShown(scene, view, object)) continue;
        // The largest objects come first, and indoors they soon fill the view.
        if (area != view.crop && !scene.materialOf(object).unlit) area = area | view.cover(box);
        // Opaque objects are sorted by their far side, so that a wall or a floor is drawn after what stands before it.
        const float farSide = blended ? 0 : 0.5F * dot(box.size(), abs(forward));
        visible.emplace_back(dot(box.center(), forward) + farSide, object);
    }
    return {inDrawingOrder(std::move(visible), blended), area};
}

DrawList DrawList::only(const GpuScene& scene, const View& view,
                        const std::function<bool(const Material&)>& keeps) const {
    DrawList kept;
    for (const size_t object : objects) {
        const Material& material = scene.materialOf(object);
        if (!keeps(material)) continue;
        kept.objects.push_back(object);
        if (kept.reflectingArea != view.crop && !material.unlit)
            kept.reflectingArea = kept.reflectingArea | view.cover(scene.geometry().part(object).bounds);
    }
    return kept;
}

Box DrawList::paddedBounds(const GpuScene& scene) const {
    Box all;
    for (const size_t object : objects) all.add(scene.geometry().part(object).bounds);
    const float margin = 0.01F * all.diagonal();
    return {all.min - margin, all.max + margin};
}

DrawList DrawList::aroundEye(const GpuScene& scene, const View& face, bool blended) {
    std::vector<size_t> shown;
    std::ranges::copy_if(scene.objects(blended), std::back_inserter(shown),
                         [&](size_t object) { return isShown(scene, face, object); });
    // A cube's faces are so small that sorting the opaque objects would cost more than it saves.
    if (!blended) return {shown};
    ObjectsByDepth byDistance;
    for (const size_t object : shown)
        byDistance.emplace_back(distance(scene.geometry().part(object).bounds.center(), face.eye()), object);
    return {inDrawingOrder(std::move(byDistance), blended)};
}

}  // namespace rl
