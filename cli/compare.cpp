#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/comparison_flags.hpp"
#include "core/base/text.hpp"
#include "core/experiment/compare/study.hpp"
#include "core/report/result_table.hpp"

namespace rl::cli {
namespace {

void addStudyFlags(CommandLine& line, StudyRequest& study) {
    line.repeated(
        {"--image", "LABEL=FILE", "Another renderer's picture, as a row; repeat it. FILE@1.5ms gives its time"},
        [&](const std::string& text) { study.pictures.push_back(OutsidePicture::parse(text)); });
    line.repeated({"--cameras", "NAMES", "Compare through each of these cameras, with commas, or through all"},
                  [&](const std::string& names) { study.cameras.append_range(split(names, ',')); });
    line.once({"--equal-time",
               "MS",
               "Give each method the samples that fill this frame time, or that of the slowest",
               false,
               {"slowest"}},
              [&](const std::string& text) {
                  study.equalTime = true;
                  study.equalTimeMs = parseNumber(text);
                  if (study.equalTimeMs <= 0.0 && lowercase(text) != "slowest")
                      throw InputError("--equal-time must be a number of milliseconds, or slowest, not '{}'.", text);
              });
}

}  // namespace

ExitCode compareCommand(CommandLine& line) {
    ScoredRun run;
    StudyRequest study;
    line.texts({"SCENE", "", "A model, or a TOML scene file. Several go in one table", true}, study.scenes);
    run.addFlags(line, "A method, a chain, a .glsl file or @PRESET to compare; repeat it. Default: the usual ones",
                 {"-o,--output", "DIR", "For the pictures, figure, page and report", true});
    run.addTimedFrames(line);
    addStudyFlags(line, study);
    ComparisonFlags flags(line, run.options);
    line.example("reflectlab compare room.glb -o out");
    line.example("reflectlab compare car.gltf --floor 0.1 -m ssr:backfaces=off -m ssr:backfaces=shaded -o out");
    line.example("reflectlab compare room.glb hall.glb -m ./mine.glsl+baked-probe -m @godot-4 -m @unity-hdrp -o out");
    line.example("reflectlab compare room.glb --image \"My engine=shot.png@2.1ms\" -o out");
    line.parse();
    study.options = run.request.options;
    study.methods = run.methods;
    study.labels = flags.labels;
    study.measuring = run.options;

    Session session(run.device, line.inputs());
    const std::vector<StudySubject> subjects = planStudy(session, study);
    std::vector<RenderJob> jobs;
    std::vector<std::string> stems;
    for (const StudySubject& subject : subjects) {
        jobs.append_range(subject.jobs);
        stems.append_range(subject.stems);
    }
    run.request.scene = study.scenes.front();
    run.warnOfUnusedOptions(jobs);
    const FigureOptions figure = flags.figure(jobs);
    const ComparisonFolder folder(run.output, stems, session.inputs());

    const Comparison comparison = runStudy(session, subjects, study);
    run.warn(comparison.warnings);
    RunInfo info = run.info(line, session);
    for (const StudySubject& subject : subjects) {
        if (subjects.size() > 1)
            info.subjects.push_back(
                {subject.name, subject.request.scene.string(), subject.jobs.front().settings.text("camera")});
    }
    const Table table = comparisonTable(comparison.results);
    flags.print(folder.write(info, comparison, table, figure), comparison, table, !info.subjects.empty());
    return ExitCode::success;
}

}  // namespace rl::cli
