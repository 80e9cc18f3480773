#include "core/io/gltf/primitive.hpp"

#include <algorithm>
#include <numeric>

namespace rl::gltf {
namespace {

constexpr const char* dracoExtension = "KHR_draco_mesh_compression";
constexpr size_t listMode = 4;
constexpr size_t stripMode = 5;
constexpr size_t fanMode = 6;

std::vector<uint32_t> asTriangleList(std::vector<uint32_t> indices, size_t mode) {
    if (mode == listMode) {
        indices.resize(indices.size() / 3 * 3);
        return indices;
    }
    std::vector<uint32_t> list;
    for (size_t i = 0; i + 2 < indices.size(); ++i) {
        const size_t odd = mode == stripMode ? i % 2 : 0;
        list.insert(list.end(), {indices[mode == fanMode ? 0 : i], indices[i + 1 + odd], indices[i + 2 - odd]});
    }
    return list;
}

std::vector<float> withOpaqueAlpha(const std::vector<float>& rgb) {
    std::vector<float> rgba(rgb.size() / 3 * 4, 1.0F);
    for (size_t i = 0; i < rgb.size(); ++i) rgba[i / 3 * 4 + i % 3] = rgb[i];
    return rgba;
}

}  // namespace

bool Primitive::isSurface(const Json& json) {
    const size_t mode = whole(json, "mode", listMode);
    if (mode > fanMode) throw InputError("{} is not a primitive mode", mode);
    return mode >= listMode && member(json, "attributes").contains("POSITION");
}

Primitive::Primitive(Document& document, const Json& json)
    : document_(document), json_(json), dracoIds_(member(extension(json, dracoExtension), "attributes")) {
    const Accessor positions(document, whole(member(json, "attributes"), "POSITION", {}));
    size_t vertexCount = positions.count();
    if (!dracoIds_.is_null()) {
        draco_ = decodeDraco(document.view(whole(extension(json, dracoExtension), "bufferView", {})));
        indices_ = std::move(draco_.indices);
        vertexCount = draco_.vertexCount;
    } else {
        if (json.contains("indices")) {
            indices_ = Accessor(document, whole(json, "indices", {})).require(1, "an index").integers();
        } else {
            // A false count fails here, before it is allocated.
            if (vertexCount > 0) std::ignore = positions.floats(Elements{vertexCount - 1, 1});
            indices_.resize(vertexCount);
            std::iota(indices_.begin(), indices_.end(), 0);
        }
        indices_ = asTriangleList(std::move(indices_), whole(json, "mode", listMode));
    }
    if (indices_.empty()) return;
    const auto [lowest, highest] = std::ranges::minmax(indices_);
    if (highest >= vertexCount) throw InputError("a triangle uses vertex {} of only {}", highest, vertexCount);
    vertices_ = {lowest, highest - lowest + 1};
    for (uint32_t& index : indices_) index -= lowest;
}

std::vector<float> Primitive::attribute(const std::string& name, size_t width) const {
    const Json& index = member(member(json_, "attributes"), name.c_str());
    if (index.is_null()) return {};
    const Accessor accessor(document_, whole(index, name));
    const bool isRgb = name.starts_with("COLOR") && accessor.width() == 3;
    accessor.require(isRgb ? 3 : width, name);

    std::vector<float> values;
    if (dracoIds_.contains(name)) {
        const auto stored = draco_.attributes.find(whole(dracoIds_, name.c_str(), {}));
        if (stored == draco_.attributes.end() || stored->second.size() != draco_.vertexCount * accessor.width()) {
            throw InputError("its Draco data lacks {}", name);
        }
        const auto used =
            std::span(stored->second).subspan(vertices_.first * accessor.width(), vertices_.count * accessor.width());
        values.assign(used.begin(), used.end());
        accessor.normalize(values);
    } else {
        values = accessor.floats(vertices_);
    }
    return isRgb ? withOpaqueAlpha(values) : std::move(values);
}

std::vector<float> Primitive::morphOffsets(const Json& target, const char* name) const {
    if (!target.contains(name)) return std::vector<float>(3 * vertices_.count);
    return Accessor(document_, whole(target, name, {})).require(3, "a morph target").floats(vertices_);
}

}  // namespace rl::gltf
