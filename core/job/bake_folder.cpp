#include "core/job/bake_folder.hpp"

#include "core/base/error.hpp"
#include "core/base/log.hpp"
#include "core/io/image_file.hpp"

namespace rl {
namespace {

std::optional<ImageF> loadBake(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored)) return std::nullopt;
    try {
        Picture picture = readPicture(file);
        log::debug("reusing {}", file.string());
        if (auto* image = std::get_if<ImageF>(&picture)) return std::move(*image);
    } catch (const InputError& error) {
        log::warning("{}; it will be made again", error.what());
    }
    return std::nullopt;
}

void saveBakeFile(const std::filesystem::path& file, const ImageF& image, const ProtectedInputs& inputs) try {
    writeImage(file, image, inputs);
} catch (const OutputError& error) {
    log::warning("the bake will not be cached: {}", error.what());
}

}  // namespace

BakeStore bakeFolder(const std::filesystem::path& folder, const ProtectedInputs& inputs) {
    if (folder.empty()) return {};
    return {.load = [folder](const std::string& name) { return loadBake(folder / (name + ".exr")); },
            .save = [folder, &inputs](const std::string& name,
                                      const ImageF& image) { saveBakeFile(folder / (name + ".exr"), image, inputs); }};
}

}  // namespace rl
