#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/base/stopwatch.hpp"
#include "core/gl/name.hpp"
#include "core/gl/sampler.hpp"
#include "core/gl/texture.hpp"

namespace rl::gl {

/// Either a vertex and a fragment shader, or a compute shader.
struct ProgramSource {
    std::string vertex;
    std::string fragment;
    std::string compute;

    auto operator<=>(const ProgramSource&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 errs.
};

/// A linked program and its inputs. An input that this variant has optimised away is ignored; one that the
/// source never names is a bug, and throws std::logic_error.
class Program {
public:
    /// `source` and `samplers` must outlive it. Compile time is added to `compileMs`.
    Program(const ProgramSource& source, SamplerCache& samplers, double& compileMs);

    Program& set(Name name, int value);
    Program& set(Name name, unsigned value);
    Program& set(Name name, float value);
    Program& set(Name name, vec2 value);
    Program& set(Name name, vec3 value);
    Program& set(Name name, vec4 value) { return set(name, std::span<const vec4>(&value, 1)); }
    Program& set(Name name, std::span<const vec4> values);
    Program& set(Name name, const mat3& value);
    Program& set(Name name, const mat4& value) { return set(name, std::span<const mat4>(&value, 1)); }
    Program& set(Name name, std::span<const mat4> values);
    /// `element` is the index in an array of samplers.
    Program& set(Name name, const Texture& texture, const Sampling& sampling = {}, size_t element = 0);

    /// Lets an object with a `bind(Program&)` member set its own group of inputs.
    template <class Inputs>
    Program& with(const Inputs& inputs) {
        inputs.bind(*this);
        return *this;
    }

    /// Whether this variant reads the input.
    [[nodiscard]] bool reads(Name name) const { return uniforms_.contains(name.hash()); }
    [[nodiscard]] bool isCompute() const { return !source_.compute.empty(); }

    /// Those of an earlier renderer may have been deleted, and binding such a name is an error.
    void forgetTextures();

    /// Binds the program and its textures, and calls `command`, which draws or dispatches.
    template <class Command>
    void run(const Command& command) {
        bind();
        if (!std::exchange(mayCompile_, false)) return command();
        const Stopwatch stopwatch;
        command();
        compileMs_ += stopwatch.ms();
    }

private:
    struct Uniform {
        GLint location = -1;
        size_t unit = 0;  ///< For a sampler.
    };

    /// Every sampler gets a texture unit of its own. A driver may keep one that only dead code reads, and which is
    /// never set. Left on unit 0 with one of another type, it would make the draw an error.
    void findUniforms();
    /// Null if this variant does not read it.
    const Uniform* find(Name name);
    void bind() const;

    const ProgramSource& source_;
    SamplerCache& samplerCache_;
    double& compileMs_;
    Handle<Kind::program> handle_;
    std::unordered_map<uint64_t, Uniform> uniforms_;  ///< By the hash of the name.
    std::unordered_set<uint64_t> optimisedAway_;
    std::vector<GLuint> textures_;
    std::vector<GLuint> samplers_;
    /// Drivers generate machine code inside a program's first draw, and llvmpipe again for each combination of
    /// sampler, format and size. This holds a hash of each combination so far.
    std::unordered_set<uint64_t> samplerVariants_;
    bool mayCompile_ = true;
};

}  // namespace rl::gl
