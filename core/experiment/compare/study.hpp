#pragma once

#include "core/experiment/compare/comparison.hpp"

/// What `compare` does: the same rows on each of several scenes and cameras.
namespace rl {

struct StudyRequest {
    std::vector<std::filesystem::path> scenes;
    OptionLayers options;
    std::vector<std::string> cameras;      ///< Of each scene, or the one word "all". With none, the options choose.
    std::vector<MethodSpec> methods;       ///< With none, the usual ones.
    std::vector<std::string> labels;       ///< In place of the first methods' names.
    std::vector<OutsidePicture> pictures;  ///< {scene} and {camera} in a path stand for the subject's.
    bool equalTime = false;
    std::optional<double> equalTimeMs;  ///< Without it, the slowest method's.
    CompareOptions measuring;
};

/// One scene through one camera.
struct StudySubject {
    SceneRequest request;
    std::string name;  ///< "gallery" or "gallery, low". Empty for a study's only subject.
    std::vector<RenderJob> jobs;
    std::vector<OutsidePicture> pictures;
    std::vector<std::string> stems;  ///< Of the files of its jobs, then of its pictures.
};

/// Loads every scene and picture, so that it throws any InputError before the work starts.
std::vector<StudySubject> planStudy(Session& session, const StudyRequest& request);

/// Each subject is a group of the comparison.
Comparison runStudy(Session& session, std::span<const StudySubject> subjects, const StudyRequest& request);

}  // namespace rl
