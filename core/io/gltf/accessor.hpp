#pragma once

#include "core/io/gltf/document.hpp"

namespace rl::gltf {

inline constexpr size_t unsignedShortType = 5123;
inline constexpr size_t unsignedIntType = 5125;
inline constexpr size_t floatType = 5126;

/// Some of an accessor's elements: the first `count`, or else the indices in `chosen`, in ascending order.
struct Elements {
    size_t count = 0;
    std::span<const uint32_t> chosen;

    [[nodiscard]] size_t operator[](size_t index) const { return chosen.empty() ? index : chosen[index]; }
    /// One past the last.
    [[nodiscard]] size_t end() const { return count == 0 ? 0 : (*this)[count - 1] + 1; }
    /// The index of an element among these; `count` or more if it is not one.
    [[nodiscard]] size_t find(size_t element) const;
};

/// An accessor of any component type, dense or sparse, as plain numbers.
class Accessor {
public:
    Accessor(Document& document, size_t index);

    [[nodiscard]] size_t count() const { return count_; }
    /// Components in one element.
    [[nodiscard]] size_t width() const { return width_; }
    /// Throws InputError unless it has `width` components. `use` names it in the message.
    const Accessor& require(size_t width, std::string_view use) const;

    [[nodiscard]] std::vector<float> floats(std::optional<Elements> elements = {}) const;
    [[nodiscard]] std::vector<uint32_t> integers() const;
    /// Scales stored values to what they stand for, if the accessor is normalised.
    void normalize(std::vector<float>& values) const;

private:
    template <class T>
    [[nodiscard]] std::vector<T> read(Elements elements) const;

    Document& document_;
    const Json& json_;
    size_t index_;
    size_t count_;
    size_t width_;
    size_t type_;
};

}  // namespace rl::gltf
