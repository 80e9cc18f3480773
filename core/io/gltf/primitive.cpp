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

size_t Primitive::triangleCount(Document& document, const Json& json) {
    if (!isSurface(json)) return 0;
    const size_t positions = whole(member(json, "attributes"), "POSITION", {});
    const size_t corners = whole(document.item("accessors", whole(json, "indices", positions)), "count", {});
    return whole(json, "mode", listMode) == listMode ? corners / 3 : std::max<size_t>(corners, 2) - 2;
}

Primitive::Primitive(Document& document, const Json& json)
    : document_(document), json_(json), dracoIds_(member(extension(json, dracoExtension), "attributes")) {
    if (dracoIds_.is_null()) {
        readIndices();
    } else {
        draco_ = decodeDraco(document.view(whole(extension(json, dracoExtension), "bufferView", {})));
        indices_ = std::move(draco_.indices);
        vertices_.count = draco_.vertexCount;
    }
    if (const uint32_t highest = indices_.empty() ? 0 : std::ranges::max(indices_); highest >= vertices_.count) {
        throw InputError("a triangle uses vertex {} of only {}", highest, vertices_.count);
    }
    if (dracoIds_.is_null() && vertices_.count > indices_.size()) keepOnlyUsedVertices();
}

void Primitive::readIndices() {
    vertices_.count = Accessor(document_, whole(member(json_, "attributes"), "POSITION", {})).count();
    if (json_.contains("indices")) {
        indices_ = Accessor(document_, whole(json_, "indices", {})).require(1, "an index").integers();
    } else {
        // The positions are read first, so that a false count in the file cannot cause a huge allocation.
        indices_.resize(attribute("POSITION", 3).size() / 3);
        std::iota(indices_.begin(), indices_.end(), 0);
    }
    indices_ = asTriangleList(std::move(indices_), whole(json_, "mode", listMode));
}

void Primitive::keepOnlyUsedVertices() {
    used_ = indices_;
    std::ranges::sort(used_);
    used_.erase(std::unique(used_.begin(), used_.end()), used_.end());
    vertices_ = {used_.size(), used_};
    for (uint32_t& index : indices_) index = static_cast<uint32_t>(vertices_.find(index));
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
        values = stored->second;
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
