#pragma once

#include <glm/gtc/quaternion.hpp>

#include "core/scene/rest_mesh.hpp"
#include "core/scene/track.hpp"

/// A scene over time: a tree of nodes, what hangs on them, and the tracks that move them.
namespace rl {

struct Node {
    std::string name;
    std::optional<size_t> parent;  ///< It comes earlier in the list.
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

struct Part {
    Object object;  ///< Its transform is relative to the node, and its mesh is unset.
    size_t node = 0;
    std::shared_ptr<const RestMesh> geometry;
    std::vector<Joint> joints;  ///< With a skin, these place the mesh and the node does not.
};

/// How far a light's intensity can be trusted to suit an exposure of 0.
enum class LightUnits { exact, photometric, arbitrary };

struct LightMount {
    Light light;  ///< In the node's space.
    size_t node = 0;
    LightUnits units = LightUnits::exact;
};

struct CameraMount {
    Camera camera;  ///< In the node's space.
    size_t node = 0;
};

struct SceneGraph {
    std::vector<Node> nodes{Node{}};  ///< The first is the root, and stays in world space.
    std::vector<Channel> channels;
    std::vector<Material> materials;
    std::vector<Part> parts;
    std::vector<LightMount> lights;
    std::vector<CameraMount> cameras;
    std::vector<Probe> probes;
    Environment environment;

    /// Returns its index.
    size_t add(Node node);
    /// Hangs `other` below a node. `scale` is how much larger that makes it: lights and cameras keep their effect.
    void graft(SceneGraph other, size_t parent, float scale);

    /// Marks what the channels move as dynamic, deforms once what they do not, and adds the tangents that normal maps
    /// need. Call it after the last change to parts, materials or channels.
    void finish();

    [[nodiscard]] Scene at(double seconds) const;
    /// The time of the last key that moves anything.
    [[nodiscard]] double duration() const;
};

/// The turn that points -Z along `direction`, with +Y as near to up as it can be.
glm::quat lookRotation(vec3 direction);

}  // namespace rl
