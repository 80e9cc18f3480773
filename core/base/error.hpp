#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>

namespace rl {

/// The process's exit codes. Scripts depend on these numbers.
enum class ExitCode { success = 0, different = 1, input = 2, device = 3, output = 4 };

/// A failure that the user can act on. Its message names the cause.
class Error : public std::runtime_error {
public:
    Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
    [[nodiscard]] ExitCode code() const { return code_; }

private:
    ExitCode code_;
};

template <ExitCode Code>
class ErrorOf : public Error {
public:
    template <class... Args>
    explicit ErrorOf(fmt::format_string<Args...> format, Args&&... args)
        : Error(Code, fmt::format(format, std::forward<Args>(args)...)) {}
};

using InputError = ErrorOf<ExitCode::input>;
using DeviceError = ErrorOf<ExitCode::device>;
using OutputError = ErrorOf<ExitCode::output>;

}  // namespace rl
