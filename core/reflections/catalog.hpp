#pragma once

#include <memory>
#include <span>
#include <string_view>

namespace rl {

class Method;
struct MethodContext;

struct MethodInfo {
    std::string_view name;     ///< "baked-probe"
    std::string_view section;  ///< Its options' prefix in the table: "probe". May be empty.
    std::string_view summary;
    std::unique_ptr<Method> (*create)(const MethodContext&) = nullptr;
};

/// Every method that a chain may name.
std::span<const MethodInfo> methodCatalog();

}  // namespace rl
