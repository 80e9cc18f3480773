#include "cli/commands.hpp"
#include "cli/single_job.hpp"
#include "core/base/progress.hpp"
#include "core/io/files.hpp"
#include "core/job/inspection_files.hpp"

namespace rl::cli {

ExitCode renderCommand(CommandLine& line) {
    SingleJob run;
    std::vector<std::string> aovs;
    std::vector<std::string> dumps;
    run.addArguments(line, true);
    line.texts({"--aov", "NAMES",
                "Also write depth, normal, roughness, reflection, confidence, hit-distance, method, ssr-end, "
                "reflective-mask, an effect's buffer, or all"},
               aovs);
    line.texts({"--dump", "PASSES", "Also write the textures of these passes, or of all, as EXR"}, dumps);
    line.example("reflectlab render room.glb -m ssr+baked-probe -o room.png");
    line.example("reflectlab render car.gltf --floor 0.1 -m mirror --samples 16 -o car.exr");
    line.parse();

    const RenderJob job = makeJob(run.request, run.method);
    const InspectionRequest wanted = parseInspection(aovs, dumps, job);
    Session session(run.device, line.inputs());
    Shot shot = run.prepare(session, job);
    for (const std::string& name : wanted.aovs) prepareOutput(aovFile(run.image, name), session.inputs());
    if (!run.report.empty() || !run.trace.empty()) shot.warmUp();
    {
        Progress progress("Rendering");
        shot.render([&](double done) { progress.update(done); });
    }

    if (!run.report.empty()) shot.countWork();
    Result result = shot.result();
    const bool inspects = !wanted.aovs.empty() || !wanted.dumps.empty();
    const Inspection inspection = inspects ? shot.renderer().inspect(shot.camera, wanted) : Inspection();
    result.takeShares(inspection);
    run.write(line, session, shot, result);
    writeInspection(run.image, inspection, session.inputs());
    return ExitCode::success;
}

}  // namespace rl::cli
