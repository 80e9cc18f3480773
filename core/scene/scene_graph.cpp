#include "core/scene/scene_graph.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <map>

#include "core/scene/deformation.hpp"

namespace rl {
namespace {

void animate(Node& node, Channel::Property property, std::vector<float> value) {
    using Property = Channel::Property;
    if (property == Property::morphWeights) {
        node.morphWeights = std::move(value);
        return;
    }
    node.matrix.reset();
    const vec3 xyz(value[0], value[1], value[2]);
    if (property == Property::translation) node.translation = xyz;
    if (property == Property::rotation) node.rotation = glm::quat(value[3], xyz);
    if (property == Property::eulerDegrees) node.rotation = glm::quat(radians(xyz));
    if (property == Property::scale) node.scale = xyz;
    if (property == Property::target) node.target = xyz;
}

mat4 localTransform(const Node& node) {
    if (node.matrix) return *node.matrix;
    const glm::quat rotation = node.target ? lookRotation(*node.target - node.translation) : normalize(node.rotation);
    return scale(translate(mat4(1), node.translation) * mat4_cast(rotation), node.scale);
}

/// The nodes at one instant.
class Pose {
public:
    Pose(const SceneGraph& graph, double seconds) : nodes_(graph.nodes) {
        for (const Channel& channel : graph.channels) {
            animate(nodes_[channel.node], channel.property, channel.track.sample(seconds));
        }
        for (const Node& node : nodes_) {
            world_.push_back(node.parent ? world_[*node.parent] * localTransform(node) : localTransform(node));
        }
    }

    [[nodiscard]] Deformation deformationOf(const Part& part) const {
        std::vector<mat4> joints;
        joints.reserve(part.joints.size());
        for (const Joint& joint : part.joints) joints.push_back(world_[joint.node] * joint.inverseBind);
        return {part.geometry, nodes_[part.node].morphWeights, std::move(joints), world_[part.node]};
    }

    [[nodiscard]] Object place(const Part& part) const {
        Object object = part.object;
        object.transform = part.joints.empty() ? world_[part.node] * object.transform : mat4(1);
        if (part.joints.empty() && part.geometry->targets.empty()) {
            object.mesh = std::shared_ptr<const Mesh>(part.geometry, &part.geometry->mesh);
        } else {
            object.mesh = SharedMesh(deformationOf(part));
        }
        return object;
    }

    [[nodiscard]] Light place(const AttachedLight& attached) const {
        Light light = attached.light;
        light.position = transformPoint(world_[attached.node], light.position);
        light.direction = normalizeOr(mat3(world_[attached.node]) * light.direction, {0, -1, 0});
        return light;
    }

    /// A camera takes no scale, shear or mirroring from its node.
    [[nodiscard]] Camera place(const AttachedCamera& attached) const {
        Camera camera = attached.camera;
        const mat4 world = world_[attached.node] * camera.transform;
        const vec3 back = normalizeOr(world[2], {0, 0, 1});
        const vec3 right = normalizeOr(cross(vec3(world[1]), back), lookRotation(-back) * vec3(1, 0, 0));
        camera.transform = {vec4(right, 0), vec4(cross(back, right), 0), vec4(back, 0), world[3]};
        return camera;
    }

private:
    std::vector<Node> nodes_;
    std::vector<mat4> world_;
};

/// The set of texture coordinates that a material's tangents follow, if it needs any.
std::optional<int> tangentUvSet(const Material& material) {
    for (const Slot slot : {Slot::normal, Slot::clearcoatNormal, Slot::anisotropy}) {
        if (material.texture(slot).image) return material.texture(slot).uvSet;
    }
    return material.anisotropy.strength > 0 ? std::optional(0) : std::nullopt;
}

void addMissingTangents(SceneGraph& graph) {
    // The key keeps the old geometry alive, so that its address cannot be reused.
    std::map<std::pair<std::shared_ptr<const RestMesh>, int>, std::shared_ptr<RestMesh>> done;
    for (Part& part : graph.parts) {
        const std::optional<int> uvSet = tangentUvSet(graph.materials[part.object.material]);
        if (!uvSet || !part.geometry->mesh.tangents.empty()) continue;
        auto& geometry = done[{part.geometry, *uvSet}];
        if (!geometry) {
            geometry = std::make_shared<RestMesh>(*part.geometry);
            generateTangents(*geometry, static_cast<size_t>(*uvSet));
        }
        part.geometry = geometry;
    }
}

}  // namespace

size_t SceneGraph::add(Node node) {
    nodes.push_back(std::move(node));
    return nodes.size() - 1;
}

void SceneGraph::attach(SceneGraph other, size_t parent, float scale) {
    const size_t firstNode = nodes.size();
    for (Node& node : other.nodes) node.parent = node.parent ? *node.parent + firstNode : parent;
    for (Part& part : other.parts) {
        part.object.material += materials.size();
        for (Joint& joint : part.joints) joint.node += firstNode;
    }
    for (Material& material : other.materials) material.attenuation.distance *= scale;
    for (AttachedLight& attached : other.lights) {
        if (attached.light.type != LightType::directional) attached.light.intensity *= scale * scale;
        attached.light.range *= scale;
    }
    for (AttachedCamera& attached : other.cameras) {
        attached.camera.orthoHeight *= scale;
        attached.camera.near *= scale;
    }
    const auto adopt = [&](auto& items, auto& added) {
        for (auto& item : added) {
            if constexpr (requires { item.node; }) item.node += firstNode;
            items.push_back(std::move(item));
        }
    };
    adopt(nodes, other.nodes);
    adopt(channels, other.channels);
    adopt(materials, other.materials);
    adopt(parts, other.parts);
    adopt(lights, other.lights);
    adopt(cameras, other.cameras);
}

void SceneGraph::finish() {
    addMissingTangents(*this);
    std::vector<bool> moves(nodes.size());
    std::vector<bool> morphs(nodes.size());
    for (const Channel& channel : channels) {
        if (!channel.track.changes()) continue;
        (channel.property == Channel::Property::morphWeights ? morphs : moves)[channel.node] = true;
    }
    for (size_t node = 0; node < nodes.size(); ++node) {
        if (const auto parent = nodes[node].parent; parent && moves[*parent]) moves[node] = true;
    }
    const Pose rest(*this, 0);
    for (Part& part : parts) {
        const bool deforms = !part.joints.empty() || !part.geometry->targets.empty();
        const bool moving = moves[part.node] || (deforms && morphs[part.node]) ||
                            std::ranges::any_of(part.joints, [&](const Joint& joint) { return moves[joint.node]; });
        part.object.dynamic = part.object.dynamic || moving;
        if (moving || !deforms) continue;
        part.geometry = std::make_shared<RestMesh>(RestMesh{deform(rest.deformationOf(part))});
        if (part.joints.empty()) continue;
        part.joints.clear();
        part.node = 0;  // A skinned mesh is already in world space.
        part.object.transform = mat4(1);
    }
}

Scene SceneGraph::at(double seconds) const {
    const Pose pose(*this, seconds);
    Scene scene{.materials = materials, .probes = probes, .environment = environment, .time = seconds};
    for (const Part& part : parts) scene.objects.push_back(pose.place(part));
    for (const AttachedLight& attached : lights) scene.lights.push_back(pose.place(attached));
    for (const AttachedCamera& attached : cameras) scene.cameras.push_back(pose.place(attached));
    return scene;
}

double SceneGraph::duration() const {
    float last = 0;
    for (const Channel& channel : channels) {
        if (channel.track.changes()) last = std::max(last, channel.track.times.back());
    }
    return last;
}

glm::quat lookRotation(vec3 direction) {
    const vec3 forward = normalizeOr(direction, {0, 0, -1});
    const bool vertical = std::abs(forward.y) > 0.99999F;
    return quatLookAt(forward, vertical ? vec3(0, 0, forward.y) : vec3(0, 1, 0));
}

}  // namespace rl
