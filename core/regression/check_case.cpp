#include "core/regression/check_case.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/hash.hpp"
#include "core/base/text.hpp"
#include "core/image/color_map.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"
#include "core/regression/references.hpp"
#include "core/regression/verdict.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

/// Windows and CI artifact stores refuse some letters. The hash keeps names apart, as no case's own name has an "@".
std::string portableName(const std::string& name) {
    const std::string plain = withReplacements(name, {{':', "_"}, {'"', "_"}, {'<', "_"}, {'>', "_"}, {'|', "_"}});
    return plain == name ? name : fmt::format("{}@{:.8}", plain, Hash().text(name).hex());
}

/// One case, from its render to its verdict.
class CaseCheck {
public:
    CaseCheck(const CheckRequest& request, const Suite& suite, const Case& item, Session& session)
        : request_(&request),
          suite_(&suite),
          case_(&item),
          device_(session.device().info()),
          inputs_(&session.inputs()) {}

    void render(Session& session, InputHasher& hasher, Outcome& outcome) {
        const RenderJob job = makeJob(case_->request, {});
        provenance_ = provenanceOf(job, device_, suite_->references);
        Shot shot = session.prepare(job);
        choices_ = AutomaticChoices(shot, job.settings);
        if (request_->outputs.reportsTimes()) {
            recordInputs(job, shot, hasher);
            shot.warmUp();
        }
        shot.render();
        if (request_->work || request_->outputs.reportsTimes()) shot.countWork();
        outcome.result = shot.result();
        image_ = shot.renderer().displayImage();
        rejectFaults(shot, outcome);
        if (request_->work && acceptable_) checkWork(outcome);
        if (request_->timings && acceptable_) checkTimings(shot, outcome);
    }

    void checkImage(Outcome& outcome) const {
        if (!request_->outputs.folder.empty()) {
            outcome.result.image = fileIn(caseFolders[0]);
            writeImage(request_->outputs.folder / outcome.result.image, image_, *inputs_);
        }
        const fs::path file = referenceFile(*suite_, *case_, device_);
        Verdict verdict = judgeAgainst(file);
        if (verdict.difference) {
            keepEvidence(file, verdict, outcome);
            verdict.difference->errors = {};
            outcome.difference = verdict.difference;
        }
        const ReferenceRecord record = readReferenceRecord(file);
        if (record.choices) {
            std::ranges::move(choices_.changesFrom(*record.choices), std::back_inserter(verdict.problems));
        }
        if (verdict.problems.empty()) return addMissingChoices(file, record, outcome);
        if (request_->update && acceptable_) {
            writeReference(ownReferenceFile(*suite_, *case_, device_), image_,
                           {provenance_, choices_.values(), suite_->file}, *inputs_);
            return markUpdated(outcome);
        }
        for (const std::string& problem : verdict.problems) outcome.fail(ExitCode::different, problem);
        if (fs::exists(file)) explain(record.provenance, outcome);
    }

private:
    [[nodiscard]] std::string fileIn(std::string_view folder) const {
        return fmt::format("{}/{}.png", folder, portableName(case_->name));
    }

    /// References are inputs too, unless this run may rewrite them.
    void recordInputs(const RenderJob& job, const Shot& shot, InputHasher& hasher) const {
        hasher.ofJob(job, shot.source());
        if (request_->update) return;
        hasher.hashOf({referenceFile(*suite_, *case_, device_)});
        if (request_->work) hasher.hashOf({workBaselineFile(*suite_, *case_)});
        if (request_->timings) hasher.hashOf({baselineFile(*suite_, *case_, device_)});
    }

    /// A passing reference from an earlier release gains the automatic choices at --update, and keeps its pixels.
    void addMissingChoices(const fs::path& file, const ReferenceRecord& record, Outcome& outcome) const {
        if (record.choices || record.provenance.empty() || choices_.values().empty()) return;
        if (!request_->update || !acceptable_) {
            outcome.result.notes.emplace_back(
                "the reference does not record the automatic lights and framing; --update adds them");
            return;
        }
        const Picture pixels = readPicture(file);
        const auto* stored = std::get_if<Image8>(&pixels);
        writeReference(file, stored != nullptr ? *stored : image_, {record.provenance, choices_.values(), suite_->file},
                       *inputs_);
        markUpdated(outcome);
    }

    static void markUpdated(Outcome& outcome) {
        if (outcome.problems.empty()) outcome.status = "updated";
    }

    void explain(const Provenance& recorded, Outcome& outcome) const {
        for (const std::string& change : provenanceChanges(recorded, provenance_)) {
            if (!std::ranges::contains(outcome.result.notes, change)) outcome.result.notes.push_back(change);
        }
    }

    void rejectFaults(const Shot& shot, Outcome& outcome) {
        for (const std::string& fault : renderFaults(shot.renderer().linearImage(), shot.source().missingTextures)) {
            outcome.fail(ExitCode::different, fault);
        }
        acceptable_ = outcome.problems.empty();
        if (!acceptable_) outcome.commands.erase("accept");
    }

    [[nodiscard]] Verdict judgeAgainst(const fs::path& file) const {
        const ImageF mask = readMask(case_->mask);
        if (!fs::exists(file)) return {.problems = {fmt::format("the reference {} is missing", file.string())}};
        ViewedImage reference;
        try {
            reference = viewImage(file);
        } catch (const InputError& error) {
            return {.problems = {error.what()}};
        }
        return judge(std::move(reference), {image_}, mask, case_->tolerance);
    }

    void keepEvidence(const fs::path& reference, const Verdict& verdict, Outcome& outcome) const {
        const fs::path& folder = request_->outputs.folder;
        if (folder.empty() || verdict.difference->pixels.changed == 0) return;
        writeFile(folder / fileIn(caseFolders[1]), readFile(reference), *inputs_);
        writeImage(folder / fileIn(caseFolders[2]), heatMap(verdict.difference->errors), *inputs_);
        outcome.files = {{"expected", fileIn(caseFolders[1])}, {"errors", fileIn(caseFolders[2])}};
    }

    void checkWork(Outcome& outcome) const {
        const fs::path file = workBaselineFile(*suite_, *case_);
        const FrameWork& now = outcome.result.work;
        const Baseline baseline = fs::exists(file) ? readBaseline(file) : Baseline();
        const std::vector<std::string> increases = workIncreases(baseline.work, now, case_->maxWorkIncrease);
        if (request_->update) {
            // Less work is recorded too, so that the gain cannot be lost again unseen.
            if (increases.empty() && workIncreases(now, baseline.work, case_->maxWorkIncrease).empty()) return;
            writeBaseline(file, {.provenance = provenance_, .suite = suite_->file, .work = now}, *inputs_);
            return markUpdated(outcome);
        }
        if (!fs::exists(file))
            return outcome.fail(ExitCode::different, fmt::format("the work baseline {} is missing", file.string()));
        for (const std::string& increase : increases) outcome.fail(ExitCode::different, increase);
        if (!increases.empty()) explain(baseline.provenance, outcome);
    }

    void checkTimings(Shot& shot, Outcome& outcome) const {
        const DrawFrame draw = [&] {
            shot.renderer().pose(shot.scene());
            PassTimes passes = shot.renderer().render(shot.camera);
            // A software device is judged by processor time, which does not grow while a pass waits for a busy core.
            for (PassTime& pass : passes) pass.ms = device_.software ? pass.cpuMs : pass.ms;
            return passes;
        };
        const fs::path file = baselineFile(*suite_, *case_, device_);
        if (request_->update) return updateBaseline(file, measureBaseline(draw, case_->timing), outcome);
        if (!fs::exists(file)) {
            return outcome.fail(ExitCode::different,
                                fmt::format("this device's timing baseline {} is missing", file.string()));
        }
        const Baseline baseline = readBaseline(file);
        outcome.timings =
            comparePasses(baseline.passes, measureAgainst(baseline.passes, draw, case_->timing), case_->timing);
        for (const PassChange& pass : outcome.timings) {
            if (!pass.slower) continue;
            outcome.fail(ExitCode::different,
                         fmt::format("{} takes {:.3f} ms{}, and its baseline is {:.3f} ms", pass.name, pass.ms,
                                     device_.software ? " of processor time" : "", pass.baselineMs));
        }
        if (anySlower(outcome.timings)) explain(baseline.provenance, outcome);
    }

    void updateBaseline(const fs::path& file, const PassTimes& now, Outcome& outcome) const {
        if (fs::exists(file)) {
            const PassTimes before = readBaseline(file).passes;
            outcome.timings = comparePasses(before, now, case_->timing);
            if (!anySlower(outcome.timings) && !anySlower(comparePasses(now, before, case_->timing))) return;
        }
        writeBaseline(file, {now, provenance_, suite_->file}, *inputs_);
        markUpdated(outcome);
    }

    const CheckRequest* request_;
    const Suite* suite_;
    const Case* case_;
    DeviceInfo device_;  ///< A copy, since the device may be reopened while the case is judged.
    const ProtectedInputs* inputs_;
    Provenance provenance_;
    AutomaticChoices choices_;
    Image8 image_;
    bool acceptable_ = true;
};

}  // namespace

Task::Finish renderCase(const CheckRequest& request, const Suite& suite, const Case& item, Session& session,
                        InputHasher& hasher, Outcome& outcome) {
    session.recoverDevice();
    CaseCheck check(request, suite, item, session);
    outcome.status = "passed";
    check.render(session, hasher, outcome);
    return [check = std::move(check)](Outcome& finished) { check.checkImage(finished); };
}

}  // namespace rl
