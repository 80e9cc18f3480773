#include "core/io/gltf/compression.hpp"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include "core/io/gltf/document.hpp"
#include "core/io/model/limits.hpp"

namespace rl::gltf {
namespace {

/// meshoptimizer aborts on a size that it does not support, so they are checked here first.
bool suitsMeshopt(const std::string& mode, const std::string& filter, size_t count, size_t stride) {
    if (mode == "TRIANGLES" || mode == "INDICES") {
        return filter == "NONE" && (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
    }
    if (mode != "ATTRIBUTES" || stride == 0 || stride > 256 || stride % 4 != 0) return false;
    if (filter == "OCTAHEDRAL") return stride <= 8;
    if (filter == "QUATERNION") return stride == 8;
    return filter == "NONE" || filter == "EXPONENTIAL";
}

}  // namespace

std::string decodeMeshopt(const Json& settings, Bytes compressed) {
    const size_t count = whole(settings, "count", {});
    const size_t stride = whole(settings, "byteStride", {});
    const std::string mode = text(settings, "mode");
    const std::string filter = text(settings, "filter", "NONE");
    vertexLimit.check(count);
    constexpr size_t bestRatio = 128;  // The format cannot shrink data further, so a larger claim is false.
    if (!suitsMeshopt(mode, filter, count, stride) || count * stride > bestRatio * compressed.size()) {
        throw InputError("EXT_meshopt_compression has an invalid mode, filter, count or stride");
    }
    auto* decode = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    std::string bytes(count * stride, '\0');
    if (decode(bytes.data(), count, stride, reinterpret_cast<const uint8_t*>(compressed.data()), compressed.size()) !=
        0) {
        throw InputError("its meshopt data is damaged");
    }
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
    return bytes;
}

DracoMesh decodeDraco(Bytes compressed) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(compressed.data()), compressed.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) throw InputError("its Draco data is damaged: {}", decoded.status().error_msg());
    draco::Mesh& source = *decoded.value();

    DracoMesh mesh{source.num_points()};
    for (draco::FaceIndex face(0); face < source.num_faces(); ++face) {
        for (const draco::PointIndex& corner : source.face(face)) mesh.indices.push_back(corner.value());
    }
    for (int index = 0; index < source.num_attributes(); ++index) {
        draco::PointAttribute& attribute = *source.attribute(index);
        attribute.set_normalized(false);  // The accessor says whether to normalise.
        const size_t width = static_cast<uint8_t>(attribute.num_components());
        std::vector<float>& values = mesh.attributes[attribute.unique_id()];
        values.resize(mesh.vertexCount * width);
        for (draco::PointIndex point(0); point < source.num_points(); ++point) {
            attribute.ConvertValue(attribute.mapped_index(point), values.data() + point.value() * width);
        }
    }
    return mesh;
}

}  // namespace rl::gltf
