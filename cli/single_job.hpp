#pragma once

#include "cli/shared_flags.hpp"
#include "core/job/session.hpp"

namespace rl::cli {

/// The arguments and outputs that `render` and `bench` share.
struct SingleJob {
    SceneRequest request;
    std::optional<MethodSpec> method;
    DeviceRequest device;
    std::filesystem::path image;
    std::filesystem::path report;
    std::filesystem::path trace;
    std::vector<std::string> warnings;  ///< Of flags that have no effect.

    void addArguments(CommandLine& line, bool imageRequired);

    /// Loads the scene, checks that the outputs can be written and replace no input, then bakes.
    Shot prepare(Session& session, const RenderJob& job);

    /// Writes whichever of the image, the report and the trace were asked for.
    void write(const CommandLine& line, Session& session, const Shot& shot, Result result) const;
};

}  // namespace rl::cli
