#include "core/io/scene_file/placement.hpp"

namespace rl::scene_file {
namespace {

using Property = Channel::Property;

constexpr double longestTime = 1e6;

Fields<PoseKeys> poseFields(Placeable kind) {
    const auto scale = checked(oneOrThree(-largestLength, largestLength), [](vec3 factors, const TomlValue& source) {
        if (any(equal(factors, vec3(0)))) source.fail("scale must not be 0");
    });
    return {{"position", point(), &PoseKeys::position},
            {"rotation", point(), &PoseKeys::rotation, "Degrees about X, then Y, then Z."},
            kind == Placeable::body ? Field<PoseKeys>{"scale", scale, &PoseKeys::scale}
                                    : Field<PoseKeys>{"target", point(), &PoseKeys::target, "A point to face."}};
}

/// One turn a period, counter-clockwise seen from the axis's tip. A negative period turns the other way.
Track revolutionTrack(const PeriodicMotion& motion) {
    Track track{.times = {0, std::abs(motion.period)}, .values = std::vector<float>(6), .loops = true};
    track.values[3 + motion.axis] = std::copysign(360.0F, motion.period);
    return track;
}

/// Eases out to the offset and back.
Track swingTrack(const PeriodicMotion& motion) {
    const float period = std::abs(motion.period);
    const vec3 offset = motion.offset;
    return smoothed(
        {.times = {0, period / 2, period}, .values = {0, 0, 0, offset.x, offset.y, offset.z, 0, 0, 0}, .loops = true});
}

/// A keyframe need not set every property, so each property gets a track with its own times.
Track keyedTrack(const PlacementKeys& placement, std::optional<vec3> PoseKeys::* property) {
    Track track{.loops = placement.loops};
    vec3 last(0);
    const auto add = [&](float seconds, vec3 value) {
        track.times.push_back(seconds);
        track.values.insert(track.values.end(), {value.x, value.y, value.z});
        last = value;
    };
    for (const auto& [keyframe, source] : placement.keyframes) {
        const std::optional<vec3>& value = keyframe.pose.*property;
        if (!value) continue;
        if (!track.times.empty() && keyframe.seconds <= track.times.back()) {
            source.at("time").fail("each key's time must be later than the last");
        }
        add(keyframe.seconds, *value);
    }
    if (track.times.empty()) return track;
    // In a loop, a property holds its value until the last keyframe, so that all of them start again together.
    const float end = placement.keyframes.back().value.seconds;
    if (track.loops && track.times.back() < end) add(end, last);
    if (placement.interpolation == Interpolation::cubic) return smoothed(track);
    track.interpolation = placement.interpolation;
    return track;
}

void addKeyframes(const PlacementKeys& placement, size_t node, SceneGraph& graph) {
    for (const auto& [member, property] : {std::pair(&PoseKeys::position, Property::translation),
                                           {&PoseKeys::rotation, Property::eulerDegrees},
                                           {&PoseKeys::scale, Property::scale},
                                           {&PoseKeys::target, Property::target}}) {
        Track track = keyedTrack(placement, member);
        if (!track.times.empty()) graph.channels.push_back({node, property, std::move(track)});
    }
}

Node restingNode(const PlacementKeys& placement, const TomlValue& source) {
    const PoseKeys& pose = placement.pose;
    if ((pose.target && placement.direction) || ((pose.target || placement.direction) && pose.rotation)) {
        source.fail("give only one of target, direction and rotation");
    }
    Node node{
        .translation = pose.position.value_or(vec3(0)), .scale = pose.scale.value_or(vec3(1)), .target = pose.target};
    if (node.target == node.translation && placement.keyframes.empty()) {
        source.at("target").fail("target must differ from position");
    }
    if (pose.rotation) node.rotation = glm::quat(radians(*pose.rotation));
    if (placement.direction) node.rotation = lookRotation(*placement.direction);
    return node;
}

}  // namespace

Fields<PlacementKeys> placementFields(Placeable kind) {
    using Motion = PeriodicMotion;
    const auto seconds = checked(number(-longestTime, longestTime), [](float value, const TomlValue& source) {
        if (std::abs(value) < 1e-3F) source.fail("period must not be 0");
    });
    const Field<Motion> period{"period", required(seconds), &Motion::period, "In seconds."};
    const Field<Motion> axis{"axis", choice<size_t>({"x", "y", "z"}), &Motion::axis};
    const Field<Motion> center{"center", required(point()), &Motion::center};
    const Field<Motion> offset{"offset", required(point()), &Motion::offset};
    const auto keyframe = including<Keyframe>({{"time", required(number(0, longestTime)), &Keyframe::seconds}},
                                              &Keyframe::pose, poseFields(kind));
    const auto hasKeyframes = [](const PlacementKeys& placement) { return !placement.keyframes.empty(); };
    Fields<PlacementKeys> fields{
        {"spin", table<Motion>({period, axis}), &PlacementKeys::spin, "Turns about its own axis."},
        {"orbit", table<Motion>({center, period, axis}), &PlacementKeys::orbit},
        {"swing", table<Motion>({offset, period}), &PlacementKeys::swing, "Out and back."},
        {"keys", listOf(located(table(keyframe))), &PlacementKeys::keyframes, "Keyframes."},
        {"interpolation", choice<Interpolation>({"step", "linear", "smooth"}), &PlacementKeys::interpolation, "",
         hasKeyframes},
        {"loop", boolean(), &PlacementKeys::loops, "Repeats the keyframes.", hasKeyframes},
    };
    if (kind == Placeable::viewpoint) {
        const auto direction = checked(point(), [](vec3 value, const TomlValue& source) {
            if (value == vec3(0)) source.fail("direction must not be zero");
        });
        fields.emplace_back("direction", direction, &PlacementKeys::direction, "The way to face.");
    }
    return including(fields, &PlacementKeys::pose, poseFields(kind));
}

size_t addPlacement(const PlacementKeys& placement, const TomlValue& source, SceneGraph& graph) {
    size_t last = 0;
    const auto addNode = [&](Node node) {
        node.parent = last;
        return last = graph.add(std::move(node));
    };
    if (const auto& orbit = placement.orbit) {
        graph.channels.push_back(
            {addNode({.translation = orbit->center}), Property::eulerDegrees, revolutionTrack(*orbit)});
        addNode({.translation = -orbit->center});
    }
    if (placement.swing) graph.channels.push_back({addNode({}), Property::translation, swingTrack(*placement.swing)});
    addKeyframes(placement, addNode(restingNode(placement, source)), graph);
    if (placement.spin)
        graph.channels.push_back({addNode({}), Property::eulerDegrees, revolutionTrack(*placement.spin)});
    return last;
}

}  // namespace rl::scene_file
