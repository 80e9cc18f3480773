#pragma once

#include "core/io/gltf/accessor.hpp"
#include "core/io/gltf/compression.hpp"

namespace rl::gltf {

/// The data of a primitive of triangles, however it is stored. Many primitives may share one large accessor, so it
/// leaves out the vertices that it does not use, where those are many.
class Primitive {
public:
    Primitive(Document& document, const Json& json);
    Primitive(const Primitive&) = delete;
    Primitive& operator=(const Primitive&) = delete;

    /// Whether it is made of triangles, and has positions.
    static bool isSurface(const Json& json);
    /// Returns the count that the file states, without decoding anything.
    static size_t triangleCount(Document& document, const Json& json);

    /// A list of triangles, even for a strip or a fan.
    [[nodiscard]] const std::vector<uint32_t>& indices() const { return indices_; }
    /// Empty if it is absent. Colours always have alpha.
    [[nodiscard]] std::vector<float> attribute(const std::string& name, size_t width) const;
    [[nodiscard]] std::vector<float> morphOffsets(const Json& target, const char* name) const;

private:
    void readIndices();
    void keepOnlyUsedVertices();

    Document& document_;
    const Json& json_;
    const Json& dracoIds_;
    DracoMesh draco_;
    std::vector<uint32_t> indices_;
    std::vector<uint32_t> used_;
    Elements vertices_;
};

}  // namespace rl::gltf
