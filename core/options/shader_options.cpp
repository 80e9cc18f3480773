#include "core/options/shader_options.hpp"

#include <mutex>

namespace rl {
namespace {

struct ShaderOptions {
    std::mutex mutex;
    std::map<std::string_view, Option> byKey;
};

ShaderOptions& shaderOptions() {
    static ShaderOptions all;
    return all;
}

}  // namespace

void addShaderOptions(const std::vector<Option>& options) {
    const std::scoped_lock lock(shaderOptions().mutex);
    for (const Option& option : options) shaderOptions().byKey.emplace(option.key, option);
}

const Option* findShaderOption(std::string_view key) {
    const std::scoped_lock lock(shaderOptions().mutex);
    const auto found = shaderOptions().byKey.find(key);
    return found == shaderOptions().byKey.end() ? nullptr : &found->second;
}

}  // namespace rl
