#include "core/scene/shared_mesh.hpp"

#include <mutex>

#include "core/scene/deformation.hpp"

namespace rl {

struct SharedMesh::Deformed {
    Deformation deformation;
    std::once_flag once;
    std::optional<Mesh> result;
};

SharedMesh::SharedMesh(Deformation deformation)
    : mesh_(deformation.rest, &deformation.rest->mesh), deformed_(std::make_shared<Deformed>(std::move(deformation))) {}

const Deformation* SharedMesh::deformation() const { return deformed_ ? &deformed_->deformation : nullptr; }

bool SharedMesh::wasEvaluated() const { return deformed_ && deformed_->result; }

const Mesh& SharedMesh::evaluated() const {
    std::call_once(deformed_->once, [&] { deformed_->result = deform(deformed_->deformation); });
    return deformed_->result.value();
}

}  // namespace rl
