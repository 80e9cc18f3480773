#include "core/scene/staging/auto_camera.hpp"

#include <algorithm>
#include <set>

#include "core/scene/scene_graph.hpp"

namespace rl {
namespace {

using glm::radians;

/// `elevation` is how far the camera looks down.
Camera aimed(vec3 position, vec3 horizontal, float elevation, float yfov) {
    mat4 transform = mat4_cast(lookRotation(horizontal * std::cos(elevation) - vec3(0, std::sin(elevation), 0)));
    transform[3] = vec4(position, 1);
    return {.name = std::string(autoCameraName), .transform = transform, .yfov = yfov};
}

/// Moves the camera, without turning it, until the points span `fill` of its view.
Camera framed(Camera camera, const std::vector<vec3>& points, float fill) {
    const mat3 toWorld(camera.transform);
    const vec2 slope = fill * std::tan(camera.yfov / 2) * vec2(composedAspect, 1);
    // Push each side of the frustum against the points. Opposite sides then meet at the camera.
    vec2 high(-infinity);
    vec2 low(-infinity);
    Box box;
    for (const vec3 point : points) {
        const vec3 local = (point - points[0]) * toWorld;
        high = max(high, slope * local.z + vec2(local));
        low = max(low, slope * local.z - vec2(local));
        box.add(local);
    }
    const vec2 back = (high + low) / (2.0F * slope);
    const vec3 position((high - low) / 2.0F, std::max({back.x, back.y, box.max.z + 0.1F * box.diagonal()}));
    camera.transform[3] = vec4(points[0] + toWorld * position, 1);
    return camera;
}

/// Enough of the vertices to stand for the shape, without the ground's.
void addOutline(const Scene& scene, const Box& subject, bool onlyDynamic, std::vector<vec3>& points) {
    constexpr size_t mostPerObject = 4000;
    for (const Object& object : scene.objects) {
        if (onlyDynamic && !object.dynamic) continue;
        const std::vector<vec3>& positions = object.mesh->positions;
        for (size_t i = 0; i < positions.size(); i += 1 + positions.size() / mostPerObject) {
            const vec3 point = transformPoint(object.transform, positions[i]);
            if (object.dynamic || subject.contains(point)) points.push_back(point);
        }
    }
}

/// Rooms are framed without whatever stands far outside them.
Box regionToShow(const Survey& survey) {
    const Box& subject = survey.subject();
    if (!survey.interior()) return subject;
    Box floor;
    for (const vec3 spot : survey.interior()->spots) floor.add(spot);
    const vec3 margin = subject.size() * vec3(0.25F, 2, 0.25F);
    return {max(subject.min, floor.min - margin), min(subject.max, floor.max + margin)};
}

Camera fromOutside(const Survey& survey, std::vector<vec3> points, std::optional<float> mirrorLevel) {
    const vec3 size = survey.subject().size();
    const float thickness = std::min(size.x, size.z);
    const bool upright = thickness < size.y && thickness < 0.26F * maxComponent(size);  // A chart, best seen square on.
    const bool lying = size.y < 0.05F * thickness;
    const float azimuth = upright || lying ? 0 : radians(32.0F);
    float elevation = upright && !mirrorLevel ? 0 : radians(mirrorLevel ? 16.0F : 24.0F);
    if (lying || survey.interior()) elevation = radians(50.0F);

    if (mirrorLevel && !survey.interior()) {
        constexpr float shownPart = 0.75F;
        for (const vec3 point : std::vector(points)) {
            points.emplace_back(point.x, *mirrorLevel - shownPart * (point.y - *mirrorLevel), point.z);
        }
    }
    // Models face +Z by convention. Another side must show far more to be chosen.
    Camera best;
    float bestScore = -1;
    for (const float turn : {0.0F, pi / 2, pi, -pi / 2}) {
        const Camera camera = framed(aimed({}, -heading(azimuth + turn), elevation, 0.6F), points, 0.88F);
        const auto seen = std::ranges::count_if(survey.glance(camera, {32, 18}),
                                                [](const Survey::Ray& ray) { return ray.sight && ray.sight->drawn; });
        const float score = static_cast<float>(seen + 1) * (turn == 0 ? 3.0F : 1.0F);
        if (score > bestScore) std::tie(best, bestScore) = std::pair(camera, score);
    }
    return best;
}

/// High for a deep view of many things, with floor enough to hold their reflections and nothing in the way.
float interestOf(const Survey& survey, const Camera& camera, float roomHeight) {
    const std::vector<Survey::Ray> rays = survey.glance(camera, {12, 7});
    const float weight = 1 / static_cast<float>(rays.size());
    float depth = 0;
    float floor = 0;
    float furniture = 0;
    float spoiled = 0;
    std::set<size_t> objects;
    for (const auto& [origin, direction, sight] : rays) {
        if (!sight || !sight->drawn || sight->distance < 0.45F * roomHeight) {
            spoiled += sight ? weight : weight / 2;
            continue;
        }
        const float height = (origin.y + direction.y * sight->distance - survey.interior()->floor) / roomHeight;
        depth += weight * std::min(sight->distance / roomHeight, 3.0F);
        floor += height < 0.02F ? weight : 0;
        furniture += height >= 0.02F && height < 0.8F && std::abs(sight->normal.y) > 0.1F ? weight : 0;
        objects.insert(sight->object);
    }
    return depth + 4 * std::min(floor, 0.3F) + 4 * std::min(furniture, 0.2F) +
           0.08F * static_cast<float>(std::min<size_t>(objects.size(), 12)) - 5 * spoiled;
}

Camera fromInside(const Survey& survey, const Interior& room) {
    constexpr int headings = 16;
    constexpr size_t mostSpots = 80;
    const float height = *room.ceiling - room.floor;
    // In a tall hall, a person's eyes are far below half its height.
    const float eye = std::min(0.55F * height, 0.3F * std::sqrt(room.floorArea));
    Camera best;
    float bestScore = -infinity;
    for (size_t spot = 0; spot < room.spots.size(); spot += 1 + room.spots.size() / mostSpots) {
        for (int turn = 0; turn < headings; ++turn) {
            const vec3 direction = heading(static_cast<float>(turn) * 2 * pi / headings);
            const Camera camera = aimed(room.spots[spot] + vec3(0, eye, 0), direction, radians(13.0F), 0.9F);
            const float score = interestOf(survey, camera, eye / 0.55F);
            if (score > bestScore) std::tie(best, bestScore) = std::pair(camera, score);
        }
    }
    return best;
}

}  // namespace

Camera composeCamera(const Survey& survey, std::span<const Scene> laterPoses, std::optional<float> mirrorLevel) {
    if (survey.roofed() && !survey.interior()->opening) return fromInside(survey, *survey.interior());
    std::vector<vec3> points;
    addOutline(survey.scene(), survey.roofed() ? survey.subject() : regionToShow(survey), false, points);
    if (points.empty()) points = {survey.subject().min, survey.subject().max};
    if (survey.roofed()) return framed(aimed({}, -*survey.interior()->opening, 0, 0.7F), points, 1);
    for (const Scene& pose : laterPoses) addOutline(pose, survey.subject(), true, points);
    return fromOutside(survey, std::move(points), mirrorLevel);
}

Camera fitToImage(Camera camera, ivec2 imageSize) {
    const float narrowing = composedAspect * static_cast<float>(imageSize.y) / static_cast<float>(imageSize.x);
    if (narrowing > 1.01F)
        camera.yfov = std::min(2 * std::atan(narrowing * std::tan(camera.yfov / 2)), radians(100.0F));
    return camera;
}

}  // namespace rl
