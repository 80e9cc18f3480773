#include "core/experiment/motion/outside_frames.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"

namespace rl {

std::vector<std::filesystem::path> outsideFrames(const std::filesystem::path& folder, const FrameRange& frames) {
    constexpr std::string_view digits = "0123456789";
    if (std::error_code missing; !is_directory(folder, missing))
        throw InputError("--image: {} is not a folder of frames.", folder.string());
    std::map<double, std::filesystem::path> numbered;
    for (const std::filesystem::path& name : listFiles(folder)) {
        std::string stem = name.stem().string();
        stem.erase(stem.find_last_of(digits) + 1);
        const auto number = parseNumber(stem.substr(stem.find_last_not_of(digits) + 1));
        if (!number || name.has_parent_path() || !hasImageExtension(name)) continue;
        if (const auto [other, isNew] = numbered.emplace(*number, folder / name); !isNew)
            throw InputError("--image: {} and {} have the same number.", other->second.string(), name.string());
    }
    std::vector<std::filesystem::path> files;
    for (const auto& [number, file] : numbered) {
        if (std::ssize(files) > frames.last) break;
        if (number != numbered.begin()->first + static_cast<double>(files.size()))
            throw InputError("--image: a frame is missing after {}.", files.back().string());
        files.push_back(file);
    }
    if (std::ssize(files) <= frames.last) {
        throw InputError(
            "--image: {} has {} numbered pictures, and frames 0 to {} need {}. --frames sets their number.",
            folder.string(), files.size(), frames.last, frames.last + 1);
    }
    return files;
}

}  // namespace rl
