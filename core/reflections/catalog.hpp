#pragma once

#include <span>
#include <string_view>

namespace rl {

class Method;
struct MethodContext;

struct MethodInfo {
    std::string_view name;     ///< "baked-probe"
    std::string_view section;  ///< Its options' prefix in the table: "probe". May be empty.
    std::string_view summary;
};

/// Every method that a chain may name.
std::span<const MethodInfo> methodCatalog();

}  // namespace rl
