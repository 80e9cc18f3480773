#include "core/experiment/compare/study.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/log.hpp"
#include "core/base/text.hpp"
#include "core/experiment/compare/equal_time.hpp"
#include "core/experiment/engines.hpp"
#include "core/experiment/ineffective_options.hpp"
#include "core/io/files.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

/// The scenes' stems or, where those are alike, their folders' names, or else their whole paths.
std::vector<std::string> sceneNames(const std::vector<fs::path>& scenes) {
    const std::array<std::function<fs::path(const fs::path&)>, 3> spellings{
        &fs::path::stem, [](const fs::path& scene) { return resolvedPath(scene).parent_path().filename(); },
        &fs::path::lexically_normal};
    for (const auto& spell : spellings) {
        std::vector<std::string> names;
        names.reserve(scenes.size());
        for (const fs::path& scene : scenes) names.push_back(spell(scene).string());
        if (std::set(names.begin(), names.end()).size() == names.size()) return names;
    }
    throw InputError("a scene is given twice.");
}

std::vector<std::string> camerasOf(Session& session, const SceneRequest& scene, const std::vector<std::string>& asked) {
    if (asked.size() != 1 || lowercase(asked[0]) != "all") return asked;
    const std::vector<Camera> cameras = session.load(makeJob(scene, MethodSpec::parse("none"))).at(0).cameras;
    std::vector<std::string> names;
    for (const Camera& camera : cameras) {
        const bool unique = !camera.name.empty() && std::ranges::count(cameras, camera.name, &Camera::name) == 1;
        names.push_back(unique ? camera.name : std::to_string(names.size()));
    }
    return names;
}

std::string withField(std::string text, std::string_view field, std::string_view value) {
    for (size_t at = text.find(field); at != std::string::npos; at = text.find(field, at + value.size()))
        text.replace(at, field.size(), value);
    return text;
}

StudySubject planSubject(Session& session, const StudyRequest& request, SceneRequest scene,
                         const std::string& sceneName, const std::string& camera) {
    StudySubject subject{.request = std::move(scene), .pictures = request.pictures};
    for (const auto& [key, value] :
         {std::pair<std::string, std::string>{"camera", camera}, {"eye", ""}, {"target", ""}}) {
        if (!camera.empty()) subject.request.options.flags.push_back({key, value, "--cameras"});
    }
    for (OutsidePicture& picture : subject.pictures)
        picture.file = withField(withField(picture.file.string(), "{scene}", sceneName), "{camera}", camera);
    if (!subject.pictures.empty()) adoptSize(subject.request, subject.pictures.front().file);

    const RenderJob base = makeJob(subject.request, MethodSpec::parse("none"));
    subject.jobs = comparedJobs(base, request.methods, request.measuring.reference.method);
    if (request.labels.size() > subject.jobs.size())
        throw InputError("there are {} labels for {} methods.", request.labels.size(), subject.jobs.size());
    for (const OutsidePicture& picture : subject.pictures) readOutsidePicture(picture.file, base, session.inputs());
    for (const RenderJob& job : subject.jobs) session.load(job);
    selectCamera(session.load(base).at(0), base.settings);
    subject.stems = methodStems(subject.jobs);
    subject.stems.append_range(outsideStems(subject.pictures));
    return subject;
}

void nameGroups(std::vector<StudySubject>& subjects) {
    std::set<fs::path> files;
    for (size_t i = 0; i < subjects.size(); ++i) {
        StudySubject& subject = subjects[i];
        if (std::ranges::count(subjects, subject.name, &StudySubject::name) > 1)
            throw InputError("--cameras names a camera twice.");
        for (std::string& stem : subject.stems) stem = fmt::format("{}-{}/{}", i + 1, fileStem(subject.name), stem);
        for (const OutsidePicture& picture : subject.pictures) {
            if (!files.insert(picture.label / resolvedPath(picture.file).relative_path()).second)
                throw InputError("--image: {} cannot show several views. Put {{scene}} or {{camera}} in its path.",
                                 picture.file.string());
        }
    }
}

Comparison compareSubject(Session& session, const StudySubject& subject, const StudyRequest& request) {
    std::vector<std::string> warnings;
    const std::vector<RenderJob> jobs =
        request.equalTime ? atEqualTime(session, subject.jobs, request.equalTimeMs, request.measuring.timing, warnings)
                          : subject.jobs;
    const RenderJob base = makeJob(subject.request, MethodSpec::parse("none"));
    Comparison comparison = compareJobs(session, base, jobs, request.measuring, subject.pictures);
    comparison.warnings.append_range(warnings);
    comparison.warnings.append_range(
        ineffectiveOptions(session, subject.request, jobs, comparison, request.measuring.timing));
    for (size_t i = 0; i < jobs.size(); ++i) {
        Result& result = comparison.results[i];
        if (request.equalTime) result.label = subject.jobs[i].method.text();
        if (i < request.labels.size()) result.label = request.labels[i];
        result.beyondEngines = beyondEngines(jobs[i]);
    }
    return comparison;
}

void addMissing(std::vector<std::string>& list, const std::vector<std::string>& more) {
    for (const std::string& line : more) {
        if (!std::ranges::contains(list, line)) list.push_back(line);
    }
}

}  // namespace

std::vector<StudySubject> planStudy(Session& session, const StudyRequest& request) {
    const std::vector<std::string> names = sceneNames(request.scenes);
    std::vector<StudySubject> subjects;
    for (size_t i = 0; i < request.scenes.size(); ++i) {
        const SceneRequest scene{request.scenes[i], request.options};
        std::vector<std::string> cameras = camerasOf(session, scene, request.cameras);
        if (cameras.empty()) cameras.emplace_back();
        for (const std::string& camera : cameras) {
            subjects.push_back(planSubject(session, request, scene, names[i], camera));
            subjects.back().name = camera.empty() ? names[i] : fmt::format("{}, {}", names[i], camera);
        }
    }
    std::vector<RenderJob> all;
    for (const StudySubject& subject : subjects) all.append_range(subject.jobs);
    checkComparisonSize(all);
    if (subjects.size() > 1) {
        nameGroups(subjects);
    } else {
        subjects.front().name.clear();
    }
    return subjects;
}

Comparison runStudy(Session& session, std::span<const StudySubject> subjects, const StudyRequest& request) {
    Comparison whole;
    for (const StudySubject& subject : subjects) {
        if (subjects.size() > 1) log::info("{} ({} of {})", subject.name, whole.references.size() + 1, subjects.size());
        Comparison part = compareSubject(session, subject, request);
        for (size_t i = 0; i < part.results.size(); ++i) {
            whole.results.emplace_back(std::move(part.results[i])).group = subject.name;
            whole.contenders.emplace_back(std::move(part.contenders[i])).reference = whole.references.size();
        }
        whole.references.emplace_back(std::move(part.references.front())).result.group = subject.name;
        for (std::string& warning : part.warnings) {
            if (subjects.size() > 1) warning = fmt::format("{}: {}", subject.name, warning);
        }
        addMissing(whole.omissions, part.omissions);
        addMissing(whole.warnings, part.warnings);
    }
    return whole;
}

}  // namespace rl
