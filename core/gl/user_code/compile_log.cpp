#include "core/gl/user_code/compile_log.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"

namespace rl {
namespace {

/// A user's lines are numbered from here. Logs differ by driver, and some lose the source number, but all give the
/// line, and no other number in them is this large.
constexpr int lineZero = 70'000'000;

}  // namespace

std::string numberedAsUsers(std::string_view code) { return fmt::format("#line {} 1\n{}", lineZero + 1, code); }

std::string inUsersTerms(std::string_view log, std::string_view file, std::string_view code) {
    const std::string zero = std::to_string(lineZero);
    const auto lastLine = std::ranges::count(code.substr(0, code.find_last_not_of(" \t\n")), '\n') + 1;
    std::string message;
    for (const std::string& entry : split(log, '\n')) {
        const size_t at = entry.find(zero.substr(0, 2));
        const auto number = at == std::string::npos ? std::nullopt : parseNumber(entry.substr(at, zero.size()));
        if (!number || *number <= lineZero) continue;
        const size_t colon = entry.find(':', at);
        message += fmt::format("\n{}:{}: {}", file, std::min(static_cast<long>(*number) - lineZero, lastLine),
                               trim(entry.substr(colon + 1)));
    }
    return message.empty() ? fmt::format(" {}", log) : message;
}

}  // namespace rl
