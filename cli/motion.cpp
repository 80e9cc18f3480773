#include "cli/commands.hpp"
#include "cli/comparison_flags.hpp"
#include "core/base/text.hpp"
#include "core/experiment/ineffective_options.hpp"
#include "core/experiment/motion/motion_folder.hpp"
#include "core/experiment/motion/outside_frames.hpp"
#include "core/report/video.hpp"

namespace rl::cli {

ExitCode motionCommand(CommandLine& line) {
    ScoredRun run;
    MotionOptions options;
    bool noReference = false;
    run.addArguments(line, "A method or chain to render; repeat it. Default: six usual ones",
                     {"-o,--output", "DIR", "For the frames, GIFs, page and report", true});
    line.once({"--frames", "RANGE", "A count, or FIRST..LAST. Default: 24"},
              [&](const std::string& text) { options.frames = FrameRange::parse(text); });
    line.number({"--length", "N", "The frames of the whole run, of which --frames renders a range"}, options.length, 1,
                100000);
    line.number({"--fps", "N", "Frames a second. Default: 24"}, options.fps, 0.1, 1000.0);
    line.number({"--orbit", "DEGREES", "Turn the camera about what it looks at, over the whole run"},
                options.orbitDegrees, -3600.0F, 3600.0F);
    line.texts({"--through", "CAMERA", "Move through these cameras in turn; repeat it"}, options.keyCameras);
    line.flag("--no-reference", "Only render: measure no error, flicker or popping", noReference);
    line.number({"--budget-ms", "MS", "Adapt resolution and reflection quality to hold this frame time"},
                options.budgetMs, 0.001, 1e6);
    line.once({"--replay", "REPORT", "Repeat the quality levels of an earlier run with --budget-ms"},
              [&](const std::string& file) {
                  options.replayedLevels = readLevels(file);
                  line.inputs().add(file);
              });
    line.repeated(
        {"--image", "LABEL=DIR", "Another renderer's folder of frames, as a row; repeat it. DIR@1.5ms gives its time"},
        [&](const std::string& text) { options.pictures.push_back(OutsidePicture::parse(text)); });
    line.texts({"--label", "TEXT", "A method's title, in the order of the methods"}, options.labels);
    line.once({"--video", "FORMAT", "Also write videos at full size: mp4 or webm", false, videoFormats},
              [&](const std::string& name) { options.video = videoFormats[choose("--video", name, videoFormats)]; });
    line.example("reflectlab motion room.glb -m ssr+baked-probe -m mirror+baked-probe --size 480x270 -o out");
    line.example("reflectlab motion car.gltf -m mirror --floor 0.1 --orbit 360 --frames 96 --no-reference -o out");
    line.parse();
    if (options.budgetMs && !options.replayedLevels.empty())
        throw InputError("give --budget-ms or --replay, not both.");
    if (noReference && run.options.reference.rays) run.warn({"--reference-rays has no effect with --no-reference."});
    if (noReference && run.options.reference.method != ReferenceOptions().method)
        run.warn({"--reference has no effect with --no-reference."});
    if (!noReference) options.reference = run.options.reference;

    if (!options.pictures.empty())
        adoptSize(run.request, outsideFrames(options.pictures.front().file, options.frames).front());
    const RenderJob base = run.baseJob();
    const std::vector<RenderJob> jobs =
        comparedJobs(base, run.methods, noReference ? "" : run.options.reference.method);
    run.warnOfUnusedOptions(jobs);
    Session session(run.device, line.inputs());
    const Motion motion = renderMotion(session, base, jobs, options, run.output);
    run.warn(motion.warnings);
    // An option may matter in one frame only, so just the methods that were played to the end can be compared.
    run.warn(ineffectiveOptions(run.request, jobs, [&](const RenderJob& job) -> std::optional<std::string> {
        for (size_t i = 0; i < jobs.size(); ++i) {
            if (jobs[i].method.chain == job.method.chain && jobs[i].settings == job.settings)
                return outcomeHash(motion.sequences[i].pixels, motion.results[i].frames.back());
        }
        return std::nullopt;
    }));
    writeMotionFolder(run.output, run.info(line, session), motion, options, session.inputs());
    motionTable(motion).print();
    if (motion.reference) fmt::print("\n{}\n", motionSummary(motion));
    reportBusyMachine(motion.results);
    return ExitCode::success;
}

}  // namespace rl::cli
