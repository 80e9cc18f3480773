#pragma once

#include "cli/shared_flags.hpp"
#include "core/experiment/compare/comparison_folder.hpp"

namespace rl::cli {

/// The arguments of every command that scores methods against a reference.
struct ScoredRun {
    SceneRequest request;
    DeviceRequest device;
    std::vector<MethodSpec> methods;
    std::filesystem::path output;
    CompareOptions options;
    std::vector<std::string> warnings;

    void addArguments(CommandLine& line, const std::string& methodHelp, const CommandLine::Argument& outputArgument);
    /// --frames, where it means the frames that are timed.
    void addTimedFrames(CommandLine& line);

    /// The job that the methods vary.
    [[nodiscard]] RenderJob baseJob() const { return makeJob(request, MethodSpec::parse("none")); }
    /// Logs each, and keeps it for the report.
    void warn(const std::vector<std::string>& sentences);
    /// Warns of the flags that the jobs cannot obey, and of a config's method, for a command with methods of its own.
    void warnOfUnusedOptions(std::span<const RenderJob> jobs);
    [[nodiscard]] RunInfo info(const CommandLine& line, Session& session) const {
        return {line.asTyped(), request.scene, session.device().info(), presetsOf(request), warnings};
    }
};

class FigureFlags {
public:
    explicit FigureFlags(CommandLine& line);

    /// Throws InputError for an inset outside any job's image, or for more labels than jobs. Warns of flags that the
    /// layout ignores.
    [[nodiscard]] FigureOptions options(std::span<const RenderJob> jobs) const;

private:
    FigureOptions options_;
    std::vector<std::string> insets_;
};

}  // namespace rl::cli
