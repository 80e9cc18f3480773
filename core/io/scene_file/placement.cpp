#include "core/io/scene_file/placement.hpp"

namespace rl {
namespace {

using Property = Channel::Property;

constexpr float longestTime = 1e6F;

vec3 readPoint(const TomlValue& value) { return value.vector<3>(-largestLength, largestLength); }

vec3 readScale(const TomlValue& value) {
    const vec3 scale = readTriple(value, -largestLength, largestLength);
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) value.fail("scale must not be 0");
    return scale;
}

float readPeriod(const TomlValue& motion) {
    const TomlValue period = motion.at("period");
    const float seconds = period.number(-longestTime, longestTime);
    if (std::abs(seconds) < 1e-3F) period.fail("period must not be 0");
    return seconds;
}

/// One turn a period, counter-clockwise seen from the axis's tip. A negative period turns the other way.
Track revolution(const TomlValue& motion) {
    const float period = readPeriod(motion);
    const auto axis = motion.find("axis");
    Track track{.times = {0, std::abs(period)}, .values = std::vector<float>(6), .loops = true};
    track.values[3 + (axis ? axis->choice({"x", "y", "z"}) : 1)] = std::copysign(360.0F, period);
    return track;
}

/// Out to `offset` and back.
Track swing(const TomlValue& motion) {
    const float period = std::abs(readPeriod(motion));
    const vec3 offset = readPoint(motion.at("offset"));
    return smoothed(
        {.times = {0, period / 2, period}, .values = {0, 0, 0, offset.x, offset.y, offset.z, 0, 0, 0}, .loops = true});
}

/// The keys that set `name`. They may be any of the keys, so that each property has its own times.
Track keyedTrack(const std::vector<TomlValue>& keys, const char* name, vec3 (*read)(const TomlValue&)) {
    Track track;
    for (const TomlValue& key : keys) {
        const TomlValue time = key.at("time");
        const float seconds = time.number(0, longestTime);
        const auto value = key.find(name);
        if (!value) continue;
        if (!track.times.empty() && seconds <= track.times.back())
            time.fail("each key's time must be later than the last");
        const vec3 xyz = read(*value);
        track.times.push_back(seconds);
        track.values.insert(track.values.end(), {xyz.x, xyz.y, xyz.z});
    }
    return track;
}

void readKeys(const TomlValue& table, Placeable kind, size_t node, SceneGraph& graph) {
    const std::vector<TomlValue> keys = table.list("keys");
    if (keys.empty()) return;
    const auto mode = table.find("interpolation");
    const auto interpolation =
        mode ? static_cast<Interpolation>(mode->choice({"step", "linear", "smooth"})) : Interpolation::linear;
    const auto loop = table.find("loop");
    const auto add = [&](const char* name, Property property, vec3 (*read)(const TomlValue&)) {
        Track track = keyedTrack(keys, name, read);
        if (track.times.empty()) return;
        track.loops = loop && loop->boolean();
        // Every property of a loop must start again together.
        if (const float end = keys.back().at("time").number(); track.loops && track.times.back() < end) {
            const std::vector<float> held(track.values.end() - 3, track.values.end());
            track.times.push_back(end);
            track.values.insert(track.values.end(), held.begin(), held.end());
        }
        if (interpolation == Interpolation::step) track.interpolation = interpolation;
        graph.channels.push_back({node, property, interpolation == Interpolation::cubic ? smoothed(track) : track});
    };
    add("position", Property::translation, readPoint);
    add("rotation", Property::eulerDegrees, readPoint);
    kind == Placeable::body ? add("scale", Property::scale, readScale) : add("target", Property::target, readPoint);
}

void readAim(const TomlValue& table, Node& node) {
    const auto target = table.find("target");
    const auto direction = table.find("direction");
    if ((target && direction) || ((target || direction) && table.find("rotation"))) {
        table.fail("give only one of target, direction and rotation");
    }
    if (target) node.target = readPoint(*target);
    if (node.target == node.translation && table.list("keys").empty()) target->fail("target must differ from position");
    if (!direction) return;
    if (readPoint(*direction) == vec3(0)) direction->fail("direction must not be zero");
    node.rotation = lookRotation(readPoint(*direction));
}

}  // namespace

vec3 readTriple(const TomlValue& value, float min, float max) {
    return value.isNumber() ? vec3(value.number(min, max)) : value.vector<3>(min, max);
}

size_t readPlacement(const TomlValue& table, Placeable kind, SceneGraph& graph) {
    size_t last = 0;
    const auto addNode = [&](Node node) {
        node.parent = last;
        return last = graph.add(std::move(node));
    };
    if (const auto orbit = table.find("orbit")) {
        const vec3 center = readPoint(orbit->at("center"));
        graph.channels.push_back({addNode({.translation = center}), Property::eulerDegrees, revolution(*orbit)});
        addNode({.translation = -center});
    }
    if (const auto motion = table.find("swing"))
        graph.channels.push_back({addNode({}), Property::translation, swing(*motion)});

    Node node;
    if (const auto position = table.find("position")) node.translation = readPoint(*position);
    if (const auto rotation = table.find("rotation")) node.rotation = glm::quat(radians(readPoint(*rotation)));
    if (kind == Placeable::viewpoint) {
        readAim(table, node);
    } else if (const auto scale = table.find("scale")) {
        node.scale = readScale(*scale);
    }
    readKeys(table, kind, addNode(node), graph);
    if (const auto spin = table.find("spin"))
        graph.channels.push_back({addNode({}), Property::eulerDegrees, revolution(*spin)});
    return last;
}

}  // namespace rl
