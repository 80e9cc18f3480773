#pragma once

#include <deque>

#include "core/gl/user_code/arguments.hpp"
#include "core/reflections/catalog.hpp"

namespace rl {

/// A method in a user's GLSL file, read and checked but not yet compiled; see docs/methods/shaders.md.
class UserShader {
public:
    /// A texture that a function of the shader draws.
    struct Buffer {
        std::string name;
        std::string function;  ///< "glowPass"
        std::string history;   ///< "glowBefore", if the shader declares it.
        std::string pass;      ///< "mine.glsl/glow"
        float scale = 1;       ///< Of the view's size.
        bool readsRays = false;
    };

    /// Reads each file once in a run, and declares its options. Throws InputError.
    static const UserShader& load(std::string_view file);

    /// `info` points into it.
    UserShader(const UserShader&) = delete;
    UserShader& operator=(const UserShader&) = delete;
    ~UserShader() = default;

    /// Whether the shader calls any of these functions of reflections/user/interface.glsl.
    [[nodiscard]] bool calls(std::initializer_list<const char*> functions) const;

    /// By uniform. Those left out keep the default in the code. Throws InputError for a value that is malformed, or
    /// missing where there is no default.
    [[nodiscard]] std::map<std::string, UniformValue> arguments(const Settings& settings) const;

    std::string file;
    UserCode source;
    std::vector<Buffer> buffers;  ///< In the order that they are drawn.
    MethodInfo info;              ///< Its name is the file's, and the section of its options is the stem.

private:
    UserShader(std::string_view path, std::string section);

    void addParameter(const Declaration& parameter);
    void addKnob(const Declaration& parameter, const Option& option);
    void addBuffer(const Declaration& sampler);
    void checkBuffers();
    std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

    std::vector<Declaration> parameters_;  ///< One for each of the options.
    std::deque<std::string> texts_;
};

}  // namespace rl
