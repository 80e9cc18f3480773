#pragma once

#include <functional>
#include <string>

#include "core/base/error.hpp"

namespace rl {

/// The message of the InputError that `action` throws.
inline std::string inputError(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(nothing was thrown)";
}

}  // namespace rl
