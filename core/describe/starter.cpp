#include "core/describe/starter.hpp"

#include "core/base/error.hpp"
#include "core/base/resources.hpp"
#include "core/io/files.hpp"

namespace rl {

void writeStarter(const std::filesystem::path& folder) {
    std::map<std::filesystem::path, std::string_view> missing;
    for (const auto& [name, bytes] : resources()) {
        if (!name.starts_with("configs/") || name.starts_with("configs/presets/")) continue;
        const auto file = folder / std::filesystem::path(name).lexically_relative("configs");
        std::error_code unreachable;  // If the file cannot be reached, writing it reports why.
        if (!exists(symlink_status(file, unreachable))) {
            missing.emplace(file, bytes);
        } else if (!is_regular_file(file, unreachable) || readFile(file) != bytes) {
            throw InputError("{} exists, so nothing was written. Name another folder.", file.string());
        }
    }
    const ProtectedInputs noInputs;
    for (const auto& [file, bytes] : missing) prepareOutput(file, noInputs);
    for (const auto& [file, bytes] : missing) writeFile(file, bytes, noInputs);
}

}  // namespace rl
