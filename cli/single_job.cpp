#include "cli/single_job.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/log.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"
#include "core/job/unread_options.hpp"
#include "core/report/report.hpp"

namespace rl::cli {

void SingleJob::addArguments(CommandLine& line, bool imageRequired) {
    line.repeated(
        {"-m,--method", "METHOD", "A method or a chain, with any options: ssr+baked-probe:backfaces=off"},
        [this](const std::string& text) {
            if (method)
                throw InputError("one method is rendered here. Chain methods with +, or use `compare` for several.");
            method = MethodSpec::parse(text);
        });
    line.text({"-o,--output", "IMAGE", "PNG, JPEG or the like; EXR and HDR get linear light", imageRequired}, image);
    line.report("Timings and settings, as JSON", report);
    line.text({"--trace", "FILE", "Timings as a Chrome trace, for Perfetto"}, trace);
    addSceneArguments(line, request);
    addDeviceFlags(line, device);
}

Shot SingleJob::prepare(Session& session, const RenderJob& job) {
    warnings = unusedFlags(request, {&job, 1}, method.has_value());
    std::ranges::move(unreadOptions(request, job), std::back_inserter(warnings));
    for (const std::string& warning : warnings) log::warning("{}", warning);
    session.load(job);
    if (!image.empty()) prepareImageOutput(image, session.inputs());
    prepareOutputs({image, report, trace}, session.inputs());
    return session.prepare(job);
}

void SingleJob::write(const CommandLine& line, Session& session, const Shot& shot, Result result) const {
    if (!image.empty()) {
        writePicture(image, shot.picture(image), session.inputs());
        const bool besideReport = image.is_relative() && std::filesystem::is_directory(report.parent_path()) &&
                                  report != standardOutput && !std::filesystem::is_other(report);
        result.image = besideReport ? std::filesystem::proximate(image, report.parent_path()) : image;
    }
    if (!report.empty())
        writeReport(report, {line.asTyped(), request.scene, session.device().info(), presetsOf(request), warnings},
                    {&result, 1}, session.inputs());
    if (!trace.empty()) writeTrace(trace, {&result, 1}, session.inputs());
}

}  // namespace rl::cli
