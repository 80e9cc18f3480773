#pragma once

#include "core/gl/device_info.hpp"
#include "core/job/render_job.hpp"
#include "core/regression/suite.hpp"

/// The files in a suite's folder of references.
namespace rl {

/// How a reference was made: "device", "driver", "method", and each option that is not at its default.
using Provenance = std::map<std::string, std::string>;

Provenance provenanceOf(const RenderJob& job, const DeviceInfo& device, const std::filesystem::path& references);

/// A sentence for each entry that differs.
std::vector<std::string> provenanceChanges(const Provenance& reference, const Provenance& now);

/// NAME.png, or NAME@DEVICE.png for a case that keeps one for each device.
std::filesystem::path referenceFile(const Suite& suite, const Case& item, const DeviceInfo& device);

/// The provenance goes inside the PNG, so that the two change together or not at all.
void writeReference(const std::filesystem::path& file, const Image8& image, const Provenance& provenance);
/// Empty for an image that another program made.
Provenance readProvenance(const std::filesystem::path& file);

struct Baseline {
    PassTimes passes;
    Provenance provenance;
};

/// NAME@DEVICE.timings.json. A software device's name includes the processor's.
std::filesystem::path baselineFile(const Suite& suite, const Case& item, const DeviceInfo& device);
void writeBaseline(const std::filesystem::path& file, const Baseline& baseline);
Baseline readBaseline(const std::filesystem::path& file);

struct Orphan {
    std::filesystem::path file;  ///< Within the folder.
    std::string caseName;        ///< Of the case that would own it.
    bool ours = false;           ///< Whether `check` wrote it.
};

/// The references and baselines that belong to no case.
std::vector<Orphan> findOrphans(const Suite& suite);

}  // namespace rl
