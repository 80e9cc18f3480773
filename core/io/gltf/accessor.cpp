#include "core/io/gltf/accessor.hpp"

#include <algorithm>
#include <cstring>

#include "core/io/model/limits.hpp"

namespace rl::gltf {
namespace {

/// Calls `visit` with a zero of the C++ type for a glTF component type.
template <class Visit>
auto withComponent(size_t type, const Visit& visit) {
    switch (type) {
        case 5120:
            return visit(int8_t{});
        case 5121:
            return visit(uint8_t{});
        case 5122:
            return visit(int16_t{});
        case unsignedShortType:
            return visit(uint16_t{});
        case unsignedIntType:
            return visit(uint32_t{});
        case floatType:
            return visit(float{});
        default:
            throw InputError("{} is not a component type", type);
    }
}

size_t widthOf(const std::string& type) {
    static const std::map<std::string, size_t> widths{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    if (!widths.contains(type)) throw InputError("an accessor of type '{}' has no use in a scene", type);
    return widths.at(type);
}

/// Reads from the view and offset that `location` gives.
template <class T>
std::vector<T> readDense(Document& document, const Json& location, size_t type, size_t width, Elements elements) {
    const size_t view = whole(location, "bufferView", {});
    const Bytes bytes = document.view(view);
    return withComponent(type, [&]<class Stored>(Stored component) {
        const size_t size = width * sizeof component;
        const size_t stride = std::max(size, whole(document.item("bufferViews", view), "byteStride", 0));
        const size_t start = whole(location, "byteOffset", 0);
        if (stride > 4096 || (elements.count > 0 && start + (elements.end() - 1) * stride + size > bytes.size())) {
            throw InputError("an accessor reaches past the end of bufferViews[{}]", view);
        }
        std::vector<T> values(elements.count * width);
        if constexpr (std::is_integral_v<T> && !std::is_unsigned_v<Stored>) {
            throw InputError("indices must be unsigned integers");
        } else {
            for (size_t row = 0; row < elements.count; ++row) {
                const Bytes stored = bytes.subspan(start + elements[row] * stride);
                for (size_t column = 0; column < width; ++column) {
                    std::memcpy(&component, &stored[column * sizeof component], sizeof component);
                    values[row * width + column] = static_cast<T>(component);
                }
            }
        }
        return values;
    });
}

}  // namespace

size_t Elements::find(size_t element) const {
    if (chosen.empty()) return element;
    const auto found = std::ranges::lower_bound(chosen, element);
    return found != chosen.end() && *found == element ? static_cast<size_t>(found - chosen.begin()) : count;
}

Accessor::Accessor(Document& document, size_t index)
    : document_(document),
      json_(document.item("accessors", index)),
      index_(index),
      count_(whole(json_, "count", {})),
      width_(widthOf(text(json_, "type"))),
      type_(whole(json_, "componentType", {})) {
    vertexLimit.check(count_);
}

const Accessor& Accessor::require(size_t width, std::string_view use) const {
    if (width_ != width)
        throw InputError("accessors[{}] has {} components, but {} needs {}", index_, width_, use, width);
    return *this;
}

template <class T>
std::vector<T> Accessor::read(Elements elements) const {
    if (elements.end() > count_) throw InputError("accessors[{}] has too few elements", index_);
    std::vector<T> values = json_.contains("bufferView") ? readDense<T>(document_, json_, type_, width_, elements)
                                                         : std::vector<T>(elements.count * width_);
    const Json& sparse = member(json_, "sparse");
    if (sparse.is_null()) return values;

    const Elements all{whole(sparse, "count", {})};
    const Json& indices = member(sparse, "indices");
    const auto rows = readDense<uint32_t>(document_, indices, whole(indices, "componentType", {}), 1, all);
    const auto changes = readDense<T>(document_, member(sparse, "values"), type_, width_, all);
    for (size_t change = 0; change < rows.size(); ++change) {
        const size_t index = elements.find(rows[change]);
        if (index < elements.count) std::copy_n(&changes[change * width_], width_, &values[index * width_]);
    }
    return values;
}

void Accessor::normalize(std::vector<float>& values) const {
    if (member(json_, "normalized") != true || type_ == floatType) return;
    const float one =
        withComponent(type_, []<class T>(T) { return static_cast<float>(std::numeric_limits<T>::max()); });
    for (float& value : values) value = std::max(value / one, -1.0F);
}

std::vector<float> Accessor::floats(std::optional<Elements> elements) const {
    std::vector<float> values = read<float>(elements.value_or(Elements{count_}));
    normalize(values);
    return values;
}

std::vector<uint32_t> Accessor::integers() const { return read<uint32_t>({count_}); }

}  // namespace rl::gltf
