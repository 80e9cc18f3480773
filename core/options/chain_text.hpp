#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rl {

/// The parts of "./mine.glsl+baked-probe@godot-4:steps=8", which is the value of the option `method`.
struct ChainText {
    std::vector<std::string> methods;  ///< Names or paths. There are none in "@godot-4".
    std::string rest;                  ///< From the @ or the colon on.

    /// A path that starts with a dot or a slash runs up to ".glsl", and so may hold +, @ and colons.
    static ChainText split(std::string_view text);
    [[nodiscard]] std::string join() const;
};

/// Whether a method is a user's GLSL file, and not a built-in one.
bool isShaderFile(std::string_view method);

}  // namespace rl
