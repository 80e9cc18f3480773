#include "core/scene/staging/survey.hpp"

#include <algorithm>
#include <set>

namespace rl {
namespace {

constexpr int columnsAcross = 16;
constexpr int columnCount = columnsAcross * columnsAcross;
constexpr int raysAround = 16;
constexpr float levelTolerance = 0.02F;  // Of the subject's height.

float footprint(const Box& box) { return box.size().x * box.size().z; }

/// A point in the air that has a floor below it and walls on most sides.
struct Standpoint {
    vec3 position;
    int column;
    float floor;
    std::optional<float> ceiling;
    bool floorFacesUp;
    int frontsSeen;
};

std::optional<Standpoint> standAt(const Survey& survey, vec3 position, int column) {
    const auto below = survey.look(position, {0, -1, 0});
    if (!below || !below->drawn || below->normal.y < 0.97F) return std::nullopt;
    int walls = 0;
    int fronts = 0;
    for (int ray = 0; ray < raysAround; ++ray) {
        const auto sight = survey.look(position, heading((static_cast<float>(ray) + 0.3F) * 2 * pi / raysAround));
        walls += sight && sight->drawn && std::abs(sight->normal.y) < 0.7F ? 1 : 0;
        fronts += sight && sight->front ? 1 : 0;
    }
    if (walls < raysAround * 5 / 8) return std::nullopt;
    const auto above = survey.look(position, {0, 1, 0});
    return Standpoint{position,
                      column,
                      position.y - below->distance,
                      above ? std::optional(position.y + above->distance) : std::nullopt,
                      below->front,
                      fronts};
}

/// A point in one of a grid of columns over the box, at a fraction of its height.
vec3 inColumn(const Box& box, int column, float height) {
    // Off centre, so that no ray runs along the walls of a model built on a grid.
    const vec2 cell =
        (vec2(column % columnsAcross, column / columnsAcross) + vec2(0.47F, 0.53F)) / float{columnsAcross};
    return box.min + box.size() * vec3(cell.x, height, cell.y);
}

std::vector<Standpoint> findStandpoints(const Survey& survey) {
    std::vector<Standpoint> found;
    for (const float height : {0.51F, 0.27F, 0.77F, 0.11F}) {
        for (int column = 0; column < columnCount; ++column) {
            const auto point = standAt(survey, inColumn(survey.subject(), column, height), column);
            if (point) found.push_back(*point);
        }
    }
    return found;
}

/// The columns in which the sky looks down on a floor at this level.
size_t openAirColumns(const Survey& survey, float floor) {
    const Box& box = survey.subject();
    size_t count = 0;
    for (int column = 0; column < columnCount; ++column) {
        const vec3 sky = inColumn(box, column, 1.1F);
        const auto sight = survey.look(sky, {0, -1, 0});
        if (sight && std::abs(sky.y - sight->distance - floor) < levelTolerance * box.size().y) ++count;
    }
    return count;
}

/// One standpoint for each column of the level that has the most.
std::vector<Standpoint> onLargestFloor(const std::vector<Standpoint>& points, float tolerance) {
    std::vector<Standpoint> best;
    std::set<int> tried;
    for (const Standpoint& candidate : points) {
        if (!tried.insert(static_cast<int>(4 * (candidate.floor - points[0].floor) / tolerance)).second) continue;
        std::vector<Standpoint> level;
        std::set<int> columns;
        for (const Standpoint& point : points) {
            if (std::abs(point.floor - candidate.floor) <= tolerance && columns.insert(point.column).second) {
                level.push_back(point);
            }
        }
        if (level.size() > best.size()) best = std::move(level);
    }
    return best;
}

template <class Test>
float shareOf(const std::vector<Standpoint>& points, const Test& test) {
    return static_cast<float>(std::ranges::count_if(points, test)) / static_cast<float>(points.size());
}

float median(std::vector<float> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

Interior describeInterior(const Survey& survey, const std::vector<Standpoint>& points) {
    Interior interior;
    std::vector<float> floors;
    std::vector<float> ceilings;
    for (const Standpoint& point : points) {
        interior.spots.emplace_back(point.position.x, point.floor, point.position.z);
        floors.push_back(point.floor);
        if (point.ceiling) ceilings.push_back(*point.ceiling);
    }
    interior.floor = median(floors);
    // Arcades round a square do not make it a room.
    if (ceilings.size() > std::max(points.size() / 2, openAirColumns(survey, interior.floor)))
        interior.ceiling = median(ceilings);
    for (const vec3 side : {vec3(0, 0, 1), vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, -1)}) {
        const auto escapes = [&](const Standpoint& point) { return !survey.look(point.position, side); };
        if (!interior.opening && shareOf(points, escapes) > 0.6F) interior.opening = side;
    }
    return interior;
}

std::optional<Interior> findInterior(const Survey& survey) {
    const vec3 size = survey.subject().size();
    if (!(std::min({size.x, size.y, size.z}) > 0)) return std::nullopt;
    const std::vector<Standpoint> points = onLargestFloor(findStandpoints(survey), levelTolerance * size.y);
    const float coverage = static_cast<float>(points.size()) / columnCount;
    if (coverage < 0.15F) return std::nullopt;

    Interior interior = describeInterior(survey, points);
    interior.floorArea = coverage * footprint(survey.subject());
    // Something that is tall and open at the top is a mug or a crate, not a room.
    if (!interior.ceiling && size.y > 0.7F * std::min(size.x, size.z)) return std::nullopt;
    // A low gap under the rest of a model is the hollow of its base.
    const float height = interior.ceiling.value_or(infinity) - interior.floor;
    if (height < 0.5F * size.y && height < 0.1F * std::sqrt(interior.floorArea)) return std::nullopt;
    // A point that sees only back faces is inside a solid, unless those faces form a box with objects in it.
    if (!interior.opening && shareOf(points, [](const Standpoint& point) { return point.floorFacesUp; }) < 0.5F) {
        const float furnished = shareOf(points, [](const Standpoint& point) { return point.frontsSeen > 0; });
        if (coverage < 0.6F || height < 0.8F * size.y || furnished < 0.2F) return std::nullopt;
    }
    return interior;
}

/// Water is no ceiling, and a glass case is no room. The objects keep their numbers.
Scene withoutGlass(Scene scene) {
    const auto nothing = std::make_shared<Mesh>();
    for (Object& object : scene.objects) {
        const Material& material = scene.materials[object.material];
        if (material.transmission > 0 || (material.blended() && material.baseColor.a < 1)) object.mesh = nothing;
    }
    return scene;
}

}  // namespace

Survey::Survey(Scene scene) : scene_(std::move(scene)), caster_(withoutGlass(scene_)) {
    findGround();
    interior_ = findInterior(*this);
}

void Survey::findGround() {
    Box widestSheet;
    Box rest;
    for (const Object& object : scene_.objects) {
        const Box box = bounds(object);
        subject_.add(box);
        if (box.size().y > 0.02F * std::min(box.size().x, box.size().z)) {
            rest.add(box);
        } else if (widestSheet.empty() || footprint(box) > footprint(widestSheet)) {
            widestSheet = box;
        }
    }
    if (widestSheet.empty() || rest.empty() || footprint(widestSheet) < 0.9F * footprint(subject_)) return;
    if (widestSheet.max.y > rest.min.y + 0.25F * rest.size().y) return;
    ground_ = widestSheet.max.y;
    if (footprint(widestSheet) < 1.5F * footprint(rest)) return;
    subject_ = rest;
    subject_.add(vec3(rest.min.x, *ground_, rest.min.z));
}

std::optional<Survey::Sight> Survey::look(vec3 from, vec3 direction, float maxDistance) const {
    const auto hit = caster_.cast(from, direction, maxDistance);
    if (!hit) return std::nullopt;
    const bool front = dot(hit->normal, direction) < 0;
    const bool drawn = front || scene_.materials[scene_.objects[hit->object].material].doubleSided;
    return Sight{hit->distance, front ? hit->normal : -hit->normal, hit->object, front, drawn};
}

std::vector<Survey::Ray> Survey::glance(const Camera& camera, ivec2 grid) const {
    std::vector<Ray> rays;
    for (int cell = 0; cell < grid.x * grid.y; ++cell) {
        const vec2 screen =
            ((vec2(cell % grid.x, cell / grid.x) + 0.5F) / vec2(grid) * 2.0F - 1.0F) * vec2(composedAspect, 1);
        const float spread = camera.orthoHeight > 0 ? 0 : std::tan(camera.yfov / 2);
        const vec3 origin = transformPoint(camera.transform, vec3(screen * camera.orthoHeight / 2.0F, 0));
        const vec3 direction = normalize(mat3(camera.transform) * vec3(screen * spread, -1));
        rays.push_back({origin, direction, look(origin, direction)});
    }
    return rays;
}

}  // namespace rl
