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
    /// All of those but SCENE.
    void addFlags(CommandLine& line, const std::string& methodHelp, const CommandLine::Argument& outputArgument);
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

/// The flags of `compare` and `sweep` for their figure, their table and what they print.
class ComparisonFlags {
public:
    ComparisonFlags(CommandLine& line, CompareOptions& measuring);

    /// Throws InputError for an inset outside any job's image, or for more labels than jobs. Warns of flags that the
    /// layout ignores.
    [[nodiscard]] FigureOptions figure(std::span<const RenderJob> jobs) const;

    /// The report, under --json. Otherwise the tables, and a line on the reference.
    void print(const Json& report, const Comparison& comparison, const Table& table, bool withMeans = false) const;

    std::vector<std::string> labels;

private:
    FigureOptions options_;
    std::vector<std::string> insets_;
    bool json_ = false;
};

}  // namespace rl::cli
