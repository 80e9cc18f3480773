#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/gl/sampler.hpp"
#include "core/gl/texture.hpp"

namespace rl::gl {

struct ProgramSource {
    std::string vertex;
    std::string fragment;

    auto operator<=>(const ProgramSource&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 errs.
};

struct TriangleRange {
    size_t first = 0;
    size_t count = 0;
};

/// A linked program and its inputs. An input that this variant has optimised away is ignored; one that the
/// source never names is a bug, and throws std::logic_error.
class Program {
public:
    /// `source` and `samplers` must outlive it. Compile time is added to `compileMs`.
    Program(const ProgramSource& source, SamplerCache& samplers, double& compileMs);

    Program& set(std::string_view name, int value);
    Program& set(std::string_view name, unsigned value);
    Program& set(std::string_view name, float value);
    Program& set(std::string_view name, vec2 value);
    Program& set(std::string_view name, vec3 value);
    Program& set(std::string_view name, vec4 value) { return set(name, std::span<const vec4>(&value, 1)); }
    Program& set(std::string_view name, std::span<const vec4> values);
    Program& set(std::string_view name, const mat3& value);
    Program& set(std::string_view name, const mat4& value);
    Program& set(std::string_view name, const Texture& texture, const Sampling& sampling = {});

    /// Those of an earlier renderer may have been deleted, and binding such a name is an error.
    void forgetTextures() { std::ranges::fill(textures_, 0); }

    /// Lets an object with a `bind(Program&)` member set its own group of inputs.
    template <class Inputs>
    Program& with(const Inputs& inputs) {
        inputs.bind(*this);
        return *this;
    }

    /// Draws one triangle over the viewport; the vertex shader makes its corners.
    void drawFullscreen();
    void drawTriangles(const Handle<Kind::vertexArray>& vertices, std::span<const TriangleRange> ranges);

private:
    struct Uniform {
        GLint location = -1;
        GLint unit = -1;  ///< For a sampler.
    };

    /// A driver may keep a sampler that only dead code reads, and which is never set. Left on unit 0 with one of
    /// another type, it would make the draw an error.
    void assignTextureUnits();
    Uniform& uniform(std::string_view name);
    template <class Draw>
    void run(const Draw& draw);

    const ProgramSource& source_;
    SamplerCache& samplerCache_;
    double& compileMs_;
    Handle<Kind::program> handle_;
    Handle<Kind::vertexArray> noVertices_ = Handle<Kind::vertexArray>::from(glCreateVertexArrays);
    std::map<std::string, Uniform, std::less<>> uniforms_;
    std::vector<GLuint> textures_;
    std::vector<GLuint> samplers_;
    /// Drivers generate machine code inside a program's first draw, and llvmpipe again for each way to read a texture.
    std::set<std::tuple<size_t, GLuint, GLenum, int, int>> readings_;
    bool mayCompile_ = true;
};

}  // namespace rl::gl
