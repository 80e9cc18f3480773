#pragma once

#include <memory>
#include <vector>

#include "core/base/math.hpp"

namespace rl {

struct Mesh;
struct RestMesh;

/// How a mesh is morphed and then skinned at one instant.
struct Deformation {
    std::shared_ptr<const RestMesh> rest;
    std::vector<float> morphWeights;
    std::vector<mat4> joints;  ///< From the mesh's space to the result's. Empty if it has no skin.
    mat4 unskinned{1};         ///< Moves the vertices of a skin that no joint influences.
};

/// A pointer to a constant mesh. The device deforms meshes by itself, so the processor works out a deformed one only
/// when it is first read.
class SharedMesh {
public:
    SharedMesh() = default;
    SharedMesh(std::shared_ptr<const Mesh> mesh) : mesh_(std::move(mesh)) {}
    SharedMesh(std::shared_ptr<Mesh> mesh) : mesh_(std::move(mesh)) {}
    explicit SharedMesh(Deformation deformation);

    [[nodiscard]] const Mesh* get() const { return deformed_ ? &evaluated() : mesh_.get(); }
    const Mesh* operator->() const { return get(); }
    const Mesh& operator*() const { return *get(); }

    /// Null for a rigid mesh.
    [[nodiscard]] const Deformation* deformation() const;
    /// The mesh before any deformation. It has the same vertices and triangles in number.
    [[nodiscard]] const std::shared_ptr<const Mesh>& atRest() const { return mesh_; }
    /// Whether the processor has had to deform it.
    [[nodiscard]] bool wasEvaluated() const;

private:
    struct Deformed;

    [[nodiscard]] const Mesh& evaluated() const;

    std::shared_ptr<const Mesh> mesh_;
    std::shared_ptr<Deformed> deformed_;
};

}  // namespace rl
