#pragma once

#include <glad/gl.h>

#include <utility>

namespace rl::gl {

enum class Kind { buffer, framebuffer, program, query, sampler, shader, texture, vertexArray };

/// Owns the name of one OpenGL object.
template <Kind K>
class Handle {
public:
    Handle() = default;
    explicit Handle(GLuint name) : name_(name) {}
    Handle(Handle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;

    ~Handle() {
        if (name_ == 0) return;
        if constexpr (K == Kind::buffer) glDeleteBuffers(1, &name_);
        if constexpr (K == Kind::framebuffer) glDeleteFramebuffers(1, &name_);
        if constexpr (K == Kind::program) glDeleteProgram(name_);
        if constexpr (K == Kind::query) glDeleteQueries(1, &name_);
        if constexpr (K == Kind::sampler) glDeleteSamplers(1, &name_);
        if constexpr (K == Kind::shader) glDeleteShader(name_);
        if constexpr (K == Kind::texture) glDeleteTextures(1, &name_);
        if constexpr (K == Kind::vertexArray) glDeleteVertexArrays(1, &name_);
    }

    /// `create` is a function such as glCreateTextures, and `leading` are its arguments before the count.
    template <class Create, class... Args>
    static Handle from(Create create, Args... leading) {
        GLuint name = 0;
        create(leading..., 1, &name);
        return Handle(name);
    }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
};

inline int limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

}  // namespace rl::gl
