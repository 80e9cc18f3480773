#include "core/io/files.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>
#include <set>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

std::string lastSystemError() { return std::generic_category().message(errno); }

/// A device, a pipe or an open file such as /dev/stdout, which a rename would destroy.
bool isStream(const fs::path& path) {
    std::error_code missing;
    return fs::is_other(path, missing) || path == standardOutput || path == "/dev/stderr" ||
           path.parent_path() == "/dev/fd";
}

/// The name is random, because processes on two machines that share a folder can have the same process ID.
fs::path temporaryBeside(const fs::path& path) {
    std::random_device random;
    return path.parent_path() / fmt::format(".partial-{:08x}{:08x}", random(), random());
}

std::error_code appendTo(const fs::path& path, std::string_view bytes) {
    // Standard output may be a socket, which cannot be opened by name. The program checks it for errors as it ends.
    if (path == standardOutput) {
        std::fwrite(bytes.data(), 1, bytes.size(), stdout);
        return {};
    }
    std::ofstream file(path, std::ios::binary | std::ios::app);
    file << bytes;
    file.close();
    return file ? std::error_code() : std::error_code(errno != 0 ? errno : EIO, std::generic_category());
}

}  // namespace

std::string readFile(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    std::error_code noSize;  // A pipe has none.
    if (const uintmax_t size = fs::file_size(path, noSize); !noSize) bytes.reserve(size);
    std::array<char, 1 << 16> chunk{};
    while (file.read(chunk.data(), chunk.size()).gcount() > 0)
        bytes.append(chunk.data(), static_cast<size_t>(file.gcount()));
    if (!file.eof()) throw InputError("cannot read {}: {}", path.string(), lastSystemError());
    return bytes;
}

std::string readStart(const fs::path& path, size_t count) {
    std::error_code error;
    if (!fs::is_regular_file(path, error)) {
        throw InputError("cannot read {}: {}", path.string(), error ? error.message() : "it is not a file");
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) throw InputError("cannot read {}: {}", path.string(), lastSystemError());
    std::string start(count, '\0');
    start.resize(static_cast<size_t>(file.read(start.data(), std::ssize(start)).gcount()));
    return start;
}

std::string extensionOf(const fs::path& path) { return lowercase(path.extension().string()); }

std::vector<fs::path> listFiles(const fs::path& folder) {
    std::vector<fs::path> names;
    if (!fs::is_directory(folder)) return names;
    constexpr auto options = fs::directory_options::follow_directory_symlink;
    for (fs::recursive_directory_iterator entry(folder, options); entry != end(entry); ++entry) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (!entry->is_directory()) {
            names.push_back(entry->path().lexically_relative(folder));
        }
    }
    std::ranges::sort(names);
    return names;
}

fs::path resolvedPath(const fs::path& path) {
    std::error_code error;
    // It takes two passes, because removing "missing/.." can expose a link that the first pass did not follow.
    const fs::path resolved = fs::weakly_canonical(fs::weakly_canonical(fs::absolute(path, error), error), error);
    return error ? path : resolved;
}

bool isWithin(const fs::path& path, const fs::path& folder) {
    const fs::path relative = resolvedPath(path).lexically_relative(resolvedPath(folder));
    return !relative.empty() && *relative.begin() != "..";
}

void prepareOutput(const fs::path& path, const ProtectedInputs& inputs) {
    if (isStream(path)) return;
    if (inputs.contains(path)) throw InputError("{} is an input, and cannot be an output", path.string());
    const fs::path target = resolvedPath(path);
    std::error_code error;
    if (!target.has_filename() || fs::is_directory(target, error)) {
        throw OutputError("cannot write {}: it is a folder", path.string());
    }
    fs::create_directories(target.parent_path(), error);
    if (error) throw OutputError("cannot write {}: {}", path.string(), error.message());
    if (access(target.parent_path().c_str(), W_OK) != 0) {
        throw OutputError("cannot write {}: {}", path.string(), lastSystemError());
    }
}

void prepareOutputs(const std::vector<fs::path>& paths, const ProtectedInputs& inputs) {
    std::set<fs::path> seen;
    for (const fs::path& path : paths) {
        if (path.empty()) continue;
        prepareOutput(path, inputs);
        if (!seen.insert(isStream(path) ? path : resolvedPath(path)).second) {
            throw InputError("{} is named for two outputs.", path.string());
        }
    }
}

void removeOutput(const fs::path& path, const ProtectedInputs& inputs) {
    if (isStream(path)) return;
    prepareOutput(path, inputs);
    std::error_code error;
    fs::remove(resolvedPath(path), error);
    if (error) throw OutputError("cannot replace {}: {}", path.string(), error.message());
}

void writeFile(const fs::path& path, std::string_view bytes, const ProtectedInputs& inputs) {
    prepareOutput(path, inputs);
    std::error_code error;
    if (isStream(path)) {
        error = appendTo(path, bytes);  // Standard output may be redirected to a log, which must be kept.
    } else {
        const fs::path target = resolvedPath(path);
        const fs::path temporary = temporaryBeside(target);
        error = appendTo(temporary, bytes);
        if (!error) fs::rename(temporary, target, error);
        if (std::error_code ignored; error) fs::remove(temporary, ignored);
    }
    if (error) throw OutputError("cannot write {}: {}", path.string(), error.message());
}

}  // namespace rl
