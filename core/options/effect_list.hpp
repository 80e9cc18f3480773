#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

/// The value of `post.chain`, such as "edges,./fog.glsl:distance=40:color=0.5 0.6 0.7". A backslash before a comma,
/// a colon or a backslash makes it part of a name.
namespace rl {

class TomlValue;

inline constexpr std::string_view postChainKey = "post.chain";

struct EffectCall {
    std::string effect;  ///< A built-in effect's name, or a path.
    std::map<std::string, std::string> arguments;

    [[nodiscard]] bool isFile() const { return effect.find_first_of("./") != std::string::npos; }
};

/// Also takes a list as TOML writes it. Throws InputError, prefixed with `source`, for an argument without a value.
std::vector<EffectCall> parseEffectList(std::string_view text, std::string_view source = postChainKey);

/// What `parseEffectList` reads back.
std::string formatEffectList(const std::vector<EffectCall>& calls);

/// The text for a TOML list whose items are such texts, or tables like `{ effect = "./fog.glsl", distance = 40 }`.
std::string effectListText(const TomlValue& list);

}  // namespace rl
