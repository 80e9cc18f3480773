#pragma once

#include "core/gl/device_info.hpp"
#include "core/job/render_job.hpp"
#include "core/regression/automatic_choices.hpp"
#include "core/regression/suite.hpp"

/// The files in a suite's folder of references.
namespace rl {

/// How a reference was made: "device", "driver", "method", and each option that is not at its default.
using Provenance = std::map<std::string, std::string>;

Provenance provenanceOf(const RenderJob& job, const DeviceInfo& device, const std::filesystem::path& references);

/// A sentence for each entry that differs.
std::vector<std::string> provenanceChanges(const Provenance& reference, const Provenance& now);

/// NAME.png, or NAME@DEVICE.png for a case that keeps one for each device. It is the file that --update writes.
std::filesystem::path ownReferenceFile(const Suite& suite, const Case& item, const DeviceInfo& device);
/// The file that a case is judged against: its own, or else one that all chips of the device's model share.
std::filesystem::path referenceFile(const Suite& suite, const Case& item, const DeviceInfo& device);

/// What a reference says about itself. It is stored inside the PNG, so that the two always change together.
struct ReferenceRecord {
    Provenance provenance;                ///< It is empty for an image that another program made.
    std::optional<ChoiceValues> choices;  ///< References of version 0.2.0 and earlier have none, and no suite.
    std::filesystem::path suite;          ///< The suite that wrote it, as a resolved path.
};

void writeReference(const std::filesystem::path& file, const Image8& image, const ReferenceRecord& record,
                    const ProtectedInputs& inputs);
ReferenceRecord readReferenceRecord(const std::filesystem::path& file);

/// Either times or work.
struct Baseline {
    PassTimes passes;
    Provenance provenance;
    std::filesystem::path suite;  ///< As in `ReferenceRecord`.
    FrameWork work;
};

inline constexpr std::string_view baselineSuffix = ".timings.json";
inline constexpr std::string_view workBaselineSuffix = ".work.json";

/// NAME@DEVICE.timings.json. A software device's name includes the processor's.
std::filesystem::path baselineFile(const Suite& suite, const Case& item, const DeviceInfo& device);
/// NAME.work.json, which holds for every device.
std::filesystem::path workBaselineFile(const Suite& suite, const Case& item);
void writeBaseline(const std::filesystem::path& file, const Baseline& baseline, const ProtectedInputs& inputs);
Baseline readBaseline(const std::filesystem::path& file);

}  // namespace rl
