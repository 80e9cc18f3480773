#include "core/reflections/catalog.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/options/chain_text.hpp"
#include "core/options/declare.hpp"
#include "core/reflections/user/user_shader.hpp"

// The registry. Each entry names a function in a method's folder that returns its MethodInfo.
#define EACH_METHOD(ENTRY)     \
    ENTRY(environmentMethod)   \
    ENTRY(mirrorMethod)        \
    ENTRY(bakedProbeMethod)    \
    ENTRY(realtimeProbeMethod) \
    ENTRY(ssrMethod)           \
    ENTRY(ssprMethod)          \
    ENTRY(sdfMethod)           \
    ENTRY(raytracedMethod)     \
    ENTRY(pathtracedMethod)

#define DECLARE_METHOD(describe) MethodInfo describe();
#define DESCRIBE_METHOD(describe) describe(),

namespace rl {

EACH_METHOD(DECLARE_METHOD)

std::span<const MethodInfo> methodCatalog() {
    static const std::vector<MethodInfo> methods{EACH_METHOD(DESCRIBE_METHOD)};
    return methods;
}

const MethodInfo& findMethod(std::string_view name) {
    if (isShaderFile(name)) return UserShader::load(name).info;
    const auto found = std::ranges::find(methodCatalog(), name, &MethodInfo::name);
    if (found == methodCatalog().end()) throw InputError("there is no method named '{}'", name);
    return *found;
}

std::vector<Option> declare::methodOptions() {
    std::vector<Option> options;
    for (const MethodInfo& method : methodCatalog()) std::ranges::copy(method.options, std::back_inserter(options));
    return options;
}

}  // namespace rl
