#include "core/options/option_paths.hpp"

#include "core/options/chain_text.hpp"
#include "core/options/effect_list.hpp"
#include "core/options/settings.hpp"

namespace rl {

std::string withPaths(std::string_view key, const std::string& value, const PathChange& change) {
    const Option* option = findOption(key);
    if (option->type == Option::Type::path && !value.empty()) return change(value).string();
    if (option->key == "method") {
        ChainText chain = ChainText::split(value);
        for (std::string& method : chain.methods) {
            if (isShaderFile(method)) method = change(method).string();
        }
        return chain.join();
    }
    if (option->key != postChainKey) return value;
    std::vector<EffectCall> calls = parseEffectList(value);
    for (EffectCall& call : calls) {
        if (call.isFile()) call.effect = change(call.effect).string();
    }
    return formatEffectList(calls);
}

std::vector<std::filesystem::path> pathsIn(std::string_view key, const std::string& value) {
    std::vector<std::filesystem::path> paths;
    withPaths(key, value, [&](const std::filesystem::path& path) { return paths.emplace_back(path); });
    return paths;
}

}  // namespace rl
