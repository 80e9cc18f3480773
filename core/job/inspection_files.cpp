#include "core/job/inspection_files.hpp"

#include "core/base/log.hpp"
#include "core/base/text.hpp"
#include "core/io/image_file.hpp"
#include "core/pipeline/aovs.hpp"

namespace rl {

InspectionRequest parseInspection(const std::vector<std::string>& aovs, const std::vector<std::string>& dumps,
                                  const RenderJob& job) {
    InspectionRequest request;
    for (const std::string& list : aovs) {
        for (const std::string& name : split(list, ',')) {
            if (lowercase(name) == "all") {
                request.aovs = aovNames(job.method.chain, job.settings);
            } else {
                request.aovs.push_back(chooseAov(name, job.method.chain, job.settings));
            }
        }
    }
    for (const std::string& list : dumps) {
        for (const std::string& name : split(list, ',')) request.dumps.push_back(lowercase(name));
    }
    return request;
}

std::filesystem::path aovFile(const std::filesystem::path& image, std::string_view name) {
    return std::filesystem::path(image).replace_extension(
        fmt::format(".{}{}", fileStem(name), image.extension().string()));
}

void writeInspection(const std::filesystem::path& image, const Inspection& inspection, const ProtectedInputs& inputs) {
    for (const auto& [name, aov] : inspection.aovs) {
        const auto file = aovFile(image, name);
        if (isFloatFormat(file)) {
            writeImage(file, aov.values, inputs);
        } else {
            writeImage(file, aov.preview, inputs);
        }
        log::info("wrote {}", file.string());
    }
    for (const auto& [name, texture] : inspection.dumps) {
        const auto file = aovFile(image, name).replace_extension(".exr");
        writeImage(file, texture, inputs);
        log::info("wrote {}", file.string());
    }
}

}  // namespace rl
