#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/gl/user_code/arguments.hpp"
#include "core/options/settings.hpp"

namespace rl {

/// One step of the chain, built in or a user's, read and checked but not yet compiled.
struct Effect {
    /// Every device has eight outputs. Colour takes one, and normal and depth another.
    static constexpr size_t mostBuffers = 6;

    struct Buffer {
        std::string name;
        std::string type;  ///< float, vec2, vec3 or vec4.
    };

    std::string origin;  ///< The built-in effect's name, or the file's path.
    bool builtIn = false;
    std::string pass;  ///< "post/fog", unique in the chain.
    std::string code;
    std::map<std::string, UniformValue> arguments;  ///< Those left out keep the default in the code.
    std::vector<std::string> reads;                 ///< Buffers of earlier effects.
    std::vector<Buffer> writes;
    bool writesDepth = false;
    bool writesNormal = false;
};

/// The effects of `post.chain`. Throws InputError for a mistake in the chain, in arguments or in declarations.
std::vector<Effect> loadEffects(const Settings& settings);

}  // namespace rl
