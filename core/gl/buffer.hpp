#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/gl/egl_context.hpp"
#include "core/gl/handle.hpp"

namespace rl::gl {

/// An array of T on the device.
template <class T>
class Buffer {
public:
    explicit Buffer(size_t count)
        : handle_(Handle<Kind::buffer>::from(glCreateBuffers)), count_(std::max<size_t>(count, 1)) {
        glNamedBufferStorage(name(), bytes(count_), nullptr, GL_DYNAMIC_STORAGE_BIT);
        checkErrors();
    }
    explicit Buffer(const std::vector<T>& items) : Buffer(items.size()) { write(0, items); }

    void write(size_t first, std::span<const T> items) {
        glNamedBufferSubData(name(), bytes(first), bytes(items.size()), items.data());
    }

    [[nodiscard]] T read(size_t index) const {
        T item{};
        glGetNamedBufferSubData(name(), bytes(index), bytes(1), &item);
        return item;
    }

    [[nodiscard]] GLuint name() const { return handle_.name(); }
    [[nodiscard]] size_t byteSize() const { return count_ * sizeof(T); }

private:
    static GLsizeiptr bytes(size_t count) { return static_cast<GLsizeiptr>(count * sizeof(T)); }

    Handle<Kind::buffer> handle_;
    size_t count_;
};

/// A buffer that is rewritten whole in each frame. The driver gives it fresh memory each time, so a write never waits
/// for the draws that still read the old contents.
class StreamBuffer {
public:
    template <class T>
    void write(const std::vector<T>& items) {
        glNamedBufferData(name(), static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(), GL_STREAM_DRAW);
    }

    [[nodiscard]] GLuint name() const { return handle_.name(); }

private:
    Handle<Kind::buffer> handle_ = Handle<Kind::buffer>::from(glCreateBuffers);
};

}  // namespace rl::gl
