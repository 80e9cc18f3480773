#include "core/describe/views/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/scene/scene_graph.hpp"
#include "core/scene/world_mesh.hpp"

namespace rl {
namespace {

constexpr ivec2 planMargin{90, 50};
constexpr int planSide = 1000;  // The picture's longer side, in pixels.
constexpr vec3 planInk{0.09F, 0.10F, 0.13F};

/// Draws a name on a plate, centred on a point, unless that would cover another. Returns whether it did.
bool drawPlate(Canvas& canvas, vec2 center, const std::string& name, vec3 plate, const TextStyle& usual,
               std::vector<Region>& taken) {
    const TextStyle style = fitted(name, usual, 220);
    const ivec2 size(textWidth(name, style) + 10, usual.size + 7);
    const Region area{clamp(ivec2(center) - size / 2, ivec2(0), canvas.size() - size), size};
    if (std::ranges::any_of(taken, [&](const Region& other) {
            return all(lessThan(area.origin, other.origin + other.size)) &&
                   all(lessThan(other.origin, area.origin + size));
        }))
        return false;
    canvas.fill(taken.emplace_back(area), plate, 0.85F);
    canvas.text(area.origin + ivec2(5, usual.size + 1), name, style);
    return true;
}

}  // namespace

Plan::Plan(const Survey& survey) : survey_(survey), shown_(survey.subject()) {
    const std::optional<Interior>& room = survey.interior();
    if (room && room->ceiling) {
        // What stands far outside the room would leave it a speck.
        Box floor;
        for (const vec3 spot : room->spots) floor.add(spot);
        const vec3 margin(0.6F * floor.diagonal() + (*room->ceiling - room->floor));
        shown_ = {max(shown_.min, floor.min - margin), min(shown_.max, floor.max + margin)};
    }
    const float longest = std::max({shown_.size().x, shown_.size().z, 0.2F * shown_.size().y});
    const vec2 extent = max(vec2(shown_.size().x, shown_.size().z), 0.5F * longest) + (room ? 0.1F : 0.6F) * longest;
    size_ = round(float{planSide} * extent / std::max(extent.x, extent.y));
    const vec3 half = 0.5F * vec3(extent.y * static_cast<float>(size_.x) / static_cast<float>(size_.y), 0, extent.y);
    const float top =
        room && room->ceiling ? std::lerp(room->floor, *room->ceiling, 0.7F) : shown_.max.y + 0.1F * longest;
    shown_ = {shown_.center() - half, shown_.center() + half};
    shown_.max.y = top;
    shown_.min.y = survey.subject().min.y;
}

Camera Plan::camera() const {
    mat4 transform = mat4_cast(lookRotation({0, -1, 0}));
    transform[3] = vec4(shown_.center().x, shown_.max.y, shown_.center().z, 1);
    return {.transform = transform, .orthoHeight = shown_.size().z};
}

vec2 Plan::place(vec3 point) const {
    const vec3 share = (point - shown_.min) / shown_.size();
    return vec2(planMargin) + vec2(share.x, share.z) * vec2(size_);
}

void Plan::drawGrid(Canvas& canvas) const {
    const double rough = std::max(shown_.size().x, shown_.size().z) / 12;
    const double decade = std::pow(10.0, std::floor(std::log10(rough)));
    const double step = decade * (rough > 5 * decade ? 10 : rough > 2 * decade ? 5 : 2);
    for (const int axis : {0, 2}) {
        const double first = std::ceil(shown_.min[axis] / step);
        for (int i = 0; i < 16 && (first + i) * step <= shown_.max[axis]; ++i) {
            vec3 from = shown_.min;
            vec3 to = shown_.max;
            from[axis] = to[axis] = static_cast<float>((first + i) * step);
            canvas.line(place(from), place(to), 1, vec3(0.5F), 0.5F);
            const bool across = axis == 0;
            canvas.text(ivec2(place(from)) + (across ? ivec2(0, -8) : ivec2(-8, 5)),
                        fmt::format("{:.7g}", (first + i) * step + 0.0),
                        {15, planInk, false, across ? TextStyle::Align::center : TextStyle::Align::right});
        }
    }
    canvas.text({planMargin.x + size_.x / 2, 18}, "X", {16, planInk, true});
    canvas.text({8, planMargin.y + size_.y / 2}, "Z", {16, planInk, true});
}

void Plan::drawSection(Canvas& canvas) const {
    int linesLeft = 20000;
    const float level = shown_.max.y;
    for (const Object& object : survey_.scene().objects) {
        const WorldMesh mesh(object);
        for (const uvec3 triangle : mesh.triangles) {
            const std::array<vec3, 3> corners = mesh.corners(triangle);
            std::vector<vec2> ends;
            for (size_t i = 0; i < 3; ++i) {
                const vec3 a = corners.at(i);
                const vec3 b = corners.at((i + 1) % 3);
                if ((a.y < level) != (b.y < level))
                    ends.push_back(place(clamp(mix(a, b, (level - a.y) / (b.y - a.y)), shown_.min, shown_.max)));
            }
            if (ends.size() == 2 && linesLeft-- > 0) canvas.line(ends[0], ends[1], 3, planInk);
        }
    }
}

/// A camera beyond the plan is drawn at its edge.
void Plan::drawCamera(Canvas& canvas, const Camera& camera, std::vector<Region>& taken) const {
    const vec2 eye = place(clamp(vec3(camera.transform[3]), shown_.min, shown_.max));
    const vec3 forward = normalizeOr(-vec3(camera.transform[2]) * vec3(1, 0, 1), {0, 0, -1});
    const vec2 ahead = 46.0F * vec2(forward.x, forward.z);
    const vec2 aside = 0.45F * vec2(-ahead.y, ahead.x);
    canvas.polygon({eye, eye + ahead + aside, eye + ahead - aside}, distinctColor(0), 0.6F);
    // Cameras often share a place, so a name moves along the view until it finds room.
    for (const float along : {0.0F, 0.7F, 1.3F, -0.6F, 1.9F, -1.2F}) {
        if (drawPlate(canvas, eye + along * ahead, camera.name, distinctColor(0), {16, planInk, true}, taken)) return;
    }
}

void Plan::drawNames(Canvas& canvas, std::vector<Region>& taken) const {
    std::vector<std::tuple<float, vec3, const std::string*>> named;
    for (const Object& object : survey_.scene().objects) {
        const Box box = bounds(object);
        const vec3 share = box.size() / shown_.size();
        const vec3 foot(box.center().x, std::max(box.min.y, shown_.min.y), box.center().z);
        // Floors and walls have no one place.
        if (!object.name.empty() && std::max(share.x, share.z) < 0.7F && shown_.contains(foot))
            named.emplace_back(-share.x * share.z - 0.01F * (share.x + share.z), foot, &object.name);
    }
    std::ranges::stable_sort(named, {}, [](const auto& entry) { return std::get<0>(entry); });
    int namesLeft = 30;
    for (const auto& [rank, foot, name] : named) {
        if (namesLeft > 0 && drawPlate(canvas, place(foot), *name, vec3(1), {13, planInk}, taken)) --namesLeft;
    }
}

Canvas Plan::labelled(const Image8& picture, const std::vector<Camera>& cameras) const {
    Canvas canvas(size_ + planMargin + ivec2(50, 80), vec3(1));
    canvas.picture({planMargin, size_}, picture);
    drawGrid(canvas);
    drawSection(canvas);
    std::vector<Region> taken;
    for (const Camera& camera : cameras) drawCamera(canvas, camera, taken);
    drawNames(canvas, taken);
    const float ground = survey_.interior() ? survey_.interior()->floor : shown_.min.y;
    const std::string caption =
        fmt::format("Seen from Y = {:.4g}, in scene units. The ground is at Y = {:.4g}. Cameras are orange.",
                    shown_.max.y, std::abs(ground) < 1e-4F * shown_.diagonal() ? 0 : ground);
    canvas.text(planMargin + ivec2(0, size_.y + 66), caption,
                fitted(caption, {15, planInk}, static_cast<float>(size_.x)));
    return canvas;
}

}  // namespace rl
