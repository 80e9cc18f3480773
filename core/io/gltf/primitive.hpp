#pragma once

#include "core/io/gltf/accessor.hpp"
#include "core/io/gltf/compression.hpp"

namespace rl::gltf {

/// The data of a primitive of triangles, however it is stored. It covers only the run of vertices that the primitive
/// uses, because many primitives may share one large accessor.
class Primitive {
public:
    Primitive(Document& document, const Json& json);

    /// Whether it is made of triangles, and has positions.
    static bool isSurface(const Json& json);

    /// A list of triangles, even for a strip or a fan.
    [[nodiscard]] const std::vector<uint32_t>& indices() const { return indices_; }
    /// Empty if it is absent. Colours always have alpha.
    [[nodiscard]] std::vector<float> attribute(const std::string& name, size_t width) const;
    [[nodiscard]] std::vector<float> morphOffsets(const Json& target, const char* name) const;

private:
    Document& document_;
    const Json& json_;
    const Json& dracoIds_;
    DracoMesh draco_;
    std::vector<uint32_t> indices_;
    Elements vertices_;
};

}  // namespace rl::gltf
