#include "core/gl/program.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "core/base/error.hpp"
#include "core/base/stopwatch.hpp"
#include "core/gl/shader_source.hpp"

namespace rl::gl {
namespace {

using InfoLog = std::array<char, 4096>;

constexpr auto samplerTypes =
    std::to_array<GLenum>({GL_SAMPLER_2D, GL_SAMPLER_2D_ARRAY, GL_SAMPLER_2D_MULTISAMPLE, GL_SAMPLER_2D_SHADOW,
                           GL_SAMPLER_CUBE_MAP_ARRAY, GL_UNSIGNED_INT_SAMPLER_BUFFER});

Handle<Kind::shader> compileStage(GLenum stage, const std::string& source) {
    Handle<Kind::shader> shader(glCreateShader(stage));
    const char* text = source.c_str();
    glShaderSource(shader.name(), 1, &text, nullptr);
    glCompileShader(shader.name());
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        InfoLog log{};
        glGetShaderInfoLog(shader.name(), log.size(), nullptr, log.data());
        throw DeviceError("the driver rejected a shader:\n{}", explainLog(log.data(), source));
    }
    return shader;
}

}  // namespace

Program::Program(const ProgramSource& source, SamplerCache& samplers, double& compileMs)
    : source_(source), samplerCache_(samplers), compileMs_(compileMs), handle_(glCreateProgram()) {
    const Stopwatch stopwatch;
    glAttachShader(handle_.name(), compileStage(GL_VERTEX_SHADER, source.vertex).name());
    glAttachShader(handle_.name(), compileStage(GL_FRAGMENT_SHADER, source.fragment).name());
    glLinkProgram(handle_.name());
    GLint linked = GL_FALSE;
    glGetProgramiv(handle_.name(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        InfoLog log{};
        glGetProgramInfoLog(handle_.name(), log.size(), nullptr, log.data());
        throw DeviceError("the driver could not link a shader:\n{}", explainLog(log.data(), source.fragment));
    }
    assignTextureUnits();
    compileMs_ += stopwatch.ms();
}

void Program::assignTextureUnits() {
    GLint count = 0;
    glGetProgramiv(handle_.name(), GL_ACTIVE_UNIFORMS, &count);
    for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
        std::array<char, 256> name{};
        GLint size = 0;
        GLenum type = 0;
        glGetActiveUniform(handle_.name(), index, name.size(), nullptr, &size, &type, name.data());
        if (std::ranges::count(samplerTypes, type) == 0) continue;
        set(name.data(), uniform(name.data()).unit = static_cast<GLint>(textures_.size()));
        textures_.push_back(0);
        samplers_.push_back(0);
    }
}

Program::Uniform& Program::uniform(std::string_view name) {
    if (const auto known = uniforms_.find(name); known != uniforms_.end()) return known->second;
    const std::string key(name);
    if (source_.vertex.find(key) == std::string::npos && source_.fragment.find(key) == std::string::npos) {
        throw std::logic_error("the shader has no input named " + key);
    }
    return uniforms_[key] = {.location = glGetUniformLocation(handle_.name(), key.c_str())};
}

Program& Program::set(std::string_view name, int value) {
    glProgramUniform1i(handle_.name(), uniform(name).location, value);
    return *this;
}

Program& Program::set(std::string_view name, unsigned value) {
    glProgramUniform1ui(handle_.name(), uniform(name).location, value);
    return *this;
}

Program& Program::set(std::string_view name, float value) {
    glProgramUniform1f(handle_.name(), uniform(name).location, value);
    return *this;
}

Program& Program::set(std::string_view name, vec2 value) {
    glProgramUniform2fv(handle_.name(), uniform(name).location, 1, &value.x);
    return *this;
}

Program& Program::set(std::string_view name, vec3 value) {
    glProgramUniform3fv(handle_.name(), uniform(name).location, 1, &value.x);
    return *this;
}

Program& Program::set(std::string_view name, std::span<const vec4> values) {
    glProgramUniform4fv(handle_.name(), uniform(name).location, static_cast<GLsizei>(values.size()), &values.front().x);
    return *this;
}

Program& Program::set(std::string_view name, const mat3& value) {
    glProgramUniformMatrix3fv(handle_.name(), uniform(name).location, 1, GL_FALSE, &value[0].x);
    return *this;
}

Program& Program::set(std::string_view name, const mat4& value) {
    glProgramUniformMatrix4fv(handle_.name(), uniform(name).location, 1, GL_FALSE, &value[0].x);
    return *this;
}

Program& Program::set(std::string_view name, const Texture& texture, const Sampling& sampling) {
    const Uniform& input = uniform(name);
    if (input.location < 0) return *this;
    const auto unit = static_cast<size_t>(input.unit);
    textures_.at(unit) = texture.name();
    samplers_.at(unit) = samplerCache_.get(sampling);
    const ivec2 size = texture.size();
    mayCompile_ |= readings_.emplace(unit, samplers_[unit], texture.shape().format, size.x, size.y).second;
    return *this;
}

template <class Draw>
void Program::run(const Draw& draw) {
    glUseProgram(handle_.name());
    glBindTextures(0, static_cast<GLsizei>(textures_.size()), textures_.data());
    glBindSamplers(0, static_cast<GLsizei>(samplers_.size()), samplers_.data());
    const Stopwatch stopwatch;
    draw();
    if (std::exchange(mayCompile_, false)) compileMs_ += stopwatch.ms();
}

void Program::drawFullscreen() {
    glBindVertexArray(noVertices_.name());
    run([] { glDrawArrays(GL_TRIANGLES, 0, 3); });
}

void Program::drawTriangles(const Handle<Kind::vertexArray>& vertices, std::span<const TriangleRange> ranges) {
    std::vector<GLsizei> counts;
    std::vector<const void*> offsets;
    for (const auto& [first, count] : ranges) {
        counts.push_back(static_cast<GLsizei>(3 * count));
        offsets.push_back(reinterpret_cast<const void*>(first * sizeof(uvec3)));
    }
    glBindVertexArray(vertices.name());
    run([&] {
        glMultiDrawElements(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, offsets.data(),
                            static_cast<GLsizei>(ranges.size()));
    });
}

}  // namespace rl::gl
