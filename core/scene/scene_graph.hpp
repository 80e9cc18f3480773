#pragma once

#include <glm/gtc/quaternion.hpp>

#include "core/scene/rest_mesh.hpp"
#include "core/scene/track.hpp"

/// An animated scene: a tree of nodes, the meshes, lights and cameras attached to them, and the tracks that move them.
namespace rl {

struct Node {
    std::string name;
    std::optional<size_t> parent;  ///< A parent always comes before its children.
    vec3 translation{0};
    glm::quat rotation{1, 0, 0, 0};
    vec3 scale{1};
    std::optional<vec3> target;  ///< In place of `rotation`: -Z points here, in the parent's space, with +Y up.
    std::optional<mat4> matrix;  ///< In place of all the above, unless a channel moves the node.
    std::vector<float> morphWeights;
};

struct Channel {
    enum class Property { translation, rotation, eulerDegrees, scale, target, morphWeights };

    size_t node = 0;
    Property property = Property::translation;
    Track track;
};

struct Joint {
    size_t node = 0;
    mat4 inverseBind{1};
};

/// A mesh with one material, attached to a node.
struct Part {
    Object object;  ///< Its transform is relative to the node, and its mesh is unset.
    size_t node = 0;
    std::shared_ptr<const RestMesh> geometry;
    std::vector<Joint> joints;  ///< If there are any, they place the mesh, and its node is ignored.
};

/// How far a light's intensity can be trusted to suit an exposure of 0.
enum class LightUnits { exact, photometric, arbitrary };

struct AttachedLight {
    Light light;  ///< In the node's space.
    size_t node = 0;
    LightUnits units = LightUnits::exact;
};

struct AttachedCamera {
    Camera camera;  ///< In the node's space.
    size_t node = 0;
};

struct SceneGraph {
    std::vector<Node> nodes{Node{}};  ///< The first is the root, and stays in world space.
    std::vector<Channel> channels;
    std::vector<Material> materials;
    std::vector<Part> parts;
    std::vector<AttachedLight> lights;
    std::vector<AttachedCamera> cameras;
    std::vector<Probe> probes;
    Environment environment;

    /// Returns the new node's index.
    size_t add(Node node);
    /// Attaches `other` below a node, which enlarges it by `scale`. Its lights and cameras are adjusted by that factor,
    /// so that they light and frame it as before.
    void attach(SceneGraph other, size_t parent, float scale);

    /// Marks animated parts as dynamic, applies the skins and morphs of still ones, and adds the tangents that normal
    /// maps need. Call it after the last change to parts, materials or channels.
    void finish();

    [[nodiscard]] Scene at(double seconds) const;
    /// The time of the last key that moves anything.
    [[nodiscard]] double duration() const;
};

/// The rotation that points -Z along `direction`, with +Y as near to up as it can be.
glm::quat lookRotation(vec3 direction);

}  // namespace rl
