#include "core/gl/program.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <stdexcept>

#include "core/base/error.hpp"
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
    if (isCompute()) {
        glAttachShader(handle_.name(), compileStage(GL_COMPUTE_SHADER, source.compute).name());
    } else {
        glAttachShader(handle_.name(), compileStage(GL_VERTEX_SHADER, source.vertex).name());
        glAttachShader(handle_.name(), compileStage(GL_FRAGMENT_SHADER, source.fragment).name());
    }
    glLinkProgram(handle_.name());
    GLint linked = GL_FALSE;
    glGetProgramiv(handle_.name(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        InfoLog log{};
        glGetProgramInfoLog(handle_.name(), log.size(), nullptr, log.data());
        throw DeviceError("the driver could not link a shader:\n{}",
                          explainLog(log.data(), source.fragment + source.compute));
    }
    findUniforms();
    compileMs_ += stopwatch.ms();
}

void Program::findUniforms() {
    GLint count = 0;
    glGetProgramiv(handle_.name(), GL_ACTIVE_UNIFORMS, &count);
    for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
        std::array<char, 256> text{};
        GLint elements = 0;
        GLenum type = 0;
        glGetActiveUniform(handle_.name(), index, text.size(), nullptr, &elements, &type, text.data());
        const Uniform uniform{glGetUniformLocation(handle_.name(), text.data()), textures_.size()};
        if (uniform.location < 0) continue;  // It is a member of a uniform block.
        const std::string_view name = text.data();
        uniforms_[Name(name.substr(0, name.find('['))).hash()] = uniform;
        if (!std::ranges::contains(samplerTypes, type)) continue;

        std::vector<GLint> units(static_cast<size_t>(elements));
        std::iota(units.begin(), units.end(), static_cast<GLint>(uniform.unit));
        glProgramUniform1iv(handle_.name(), uniform.location, elements, units.data());
        textures_.resize(textures_.size() + units.size());
    }
    samplers_.resize(textures_.size());
}

const Program::Uniform* Program::find(Name name) {
    if (const auto found = uniforms_.find(name.hash()); found != uniforms_.end()) return &found->second;
    if (optimisedAway_.contains(name.hash())) return nullptr;
    const auto mentions = [&](const std::string& text) { return text.contains(name.text()); };
    if (!mentions(source_.vertex) && !mentions(source_.fragment) && !mentions(source_.compute))
        throw std::logic_error(fmt::format("the shader has no input named {}", name.text()));
    optimisedAway_.insert(name.hash());
    return nullptr;
}

Program& Program::set(Name name, int value) {
    if (const Uniform* input = find(name)) glProgramUniform1i(handle_.name(), input->location, value);
    return *this;
}

Program& Program::set(Name name, unsigned value) {
    if (const Uniform* input = find(name)) glProgramUniform1ui(handle_.name(), input->location, value);
    return *this;
}

Program& Program::set(Name name, float value) {
    if (const Uniform* input = find(name)) glProgramUniform1f(handle_.name(), input->location, value);
    return *this;
}

Program& Program::set(Name name, vec2 value) {
    if (const Uniform* input = find(name)) glProgramUniform2fv(handle_.name(), input->location, 1, &value.x);
    return *this;
}

Program& Program::set(Name name, vec3 value) {
    if (const Uniform* input = find(name)) glProgramUniform3fv(handle_.name(), input->location, 1, &value.x);
    return *this;
}

Program& Program::set(Name name, std::span<const vec4> values) {
    if (const Uniform* input = find(name))
        glProgramUniform4fv(handle_.name(), input->location, static_cast<GLsizei>(values.size()), &values.front().x);
    return *this;
}

Program& Program::set(Name name, const mat3& value) {
    if (const Uniform* input = find(name))
        glProgramUniformMatrix3fv(handle_.name(), input->location, 1, GL_FALSE, &value[0].x);
    return *this;
}

Program& Program::set(Name name, std::span<const mat4> values) {
    if (const Uniform* input = find(name)) {
        glProgramUniformMatrix4fv(handle_.name(), input->location, static_cast<GLsizei>(values.size()), GL_FALSE,
                                  &values.front()[0].x);
    }
    return *this;
}

Program& Program::set(Name name, const Texture& texture, const Sampling& sampling, size_t element) {
    const Uniform* input = find(name);
    if (input == nullptr) return *this;
    const size_t unit = input->unit + element;
    textures_.at(unit) = texture.name();
    samplers_.at(unit) = samplerCache_.get(sampling);

    const glm::uvec2 size(texture.size());
    uint64_t variant = combineHash(name.hash(), unit);
    for (const GLuint part : {samplers_[unit], texture.shape().format, size.x, size.y})
        variant = combineHash(variant, part);
    mayCompile_ |= samplerVariants_.insert(variant).second;
    return *this;
}

void Program::forgetTextures() { std::ranges::fill(textures_, 0); }

void Program::bind() const {
    glUseProgram(handle_.name());
    glBindTextures(0, static_cast<GLsizei>(textures_.size()), textures_.data());
    glBindSamplers(0, static_cast<GLsizei>(samplers_.size()), samplers_.data());
}

}  // namespace rl::gl
