#pragma once

#include <list>
#include <memory>
#include <set>

#include "core/io/scene_loader.hpp"
#include "core/job/render_job.hpp"
#include "core/pipeline/renderer.hpp"
#include "core/report/result.hpp"

namespace rl {

class Session;
struct ResidentScene;

/// A renderer that is set up for one job. Several shots may take turns at drawing, and each keeps its bakes and its
/// history, but its last frame can be read only until another has its turn. It must not outlive its session.
class Shot {
public:
    /// The job's camera, at the current time. A caller may move it.
    Camera camera;

    Shot(Shot&&) = default;
    /// Assigning member by member would free the renderer before its configuration.
    Shot& operator=(Shot&&) = delete;
    ~Shot() = default;

    /// The renderer, switched to this shot.
    [[nodiscard]] Renderer& renderer() const;
    [[nodiscard]] const LoadedScene& source() const;
    /// At the current time.
    [[nodiscard]] const Scene& scene() const { return scene_; }

    /// In stops. It is 0 unless the scene was metered.
    [[nodiscard]] float automaticExposure() const { return automaticExposure_; }

    /// Moves the scene and the camera to an instant of the animation.
    void seek(double seconds);

    /// Draws one frame, and returns its milliseconds. They include shader compilation, unless `warmUp` came first.
    double render(const Renderer::Progress& progress = {});
    void warmUp() { renderer().warmUp(camera); }

    /// Warms up, then times `frames` frames. An animation runs at 60 Hz, and its last frame is at the job's time.
    void bench(int frames, const Renderer::Progress& progress = {});

    /// Poses the scene as it is so many frames of 60 Hz before the job's time.
    void rewind(int frames);

    /// `render`, for a time that will be set against others. On a software device, what the frame waited for other
    /// programs is taken out of it.
    double renderForComparison();

    /// Draws the last frame again, untimed, and adds the work of its passes to the result.
    void countWork() { result_.work = renderer().countWork(camera); }

    /// Counts the one-off work since the last shot did so, such as loading, baking and compiling, as this one's.
    void claimSetupTimes();

    /// The last frame: linear for a float format, else tone-mapped.
    [[nodiscard]] Picture picture(const std::filesystem::path& file) const;

    /// The report's entry for the frames so far. It logs the notes that the session has not yet logged.
    [[nodiscard]] Result result();

private:
    friend class Session;
    Shot(Session& session, const RenderJob& job, std::shared_ptr<ResidentScene> resident);

    Session* session_;
    std::shared_ptr<ResidentScene> resident_;
    std::shared_ptr<Renderer::Configuration> configuration_;
    RenderJob job_;
    Scene scene_;
    float automaticExposure_ = 0;
    Result result_;
};

/// Keeps the device, and the last few scenes with their uploads and bakes, from one job to the next.
class Session {
public:
    Session();
    /// `alreadyRead` holds the files that the command read before it had a session, such as configs.
    Session(const DeviceRequest& request, const ProtectedInputs& alreadyRead);
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// Loads and bakes whatever the job needs and the session lacks. After an InputError, other jobs still work.
    Shot prepare(const RenderJob& job);

    /// Loads the job's scene, or finds it loaded. The reference is valid until another scene is asked for.
    const LoadedScene& load(const RenderJob& job);

    /// The files that no output may replace. Loading a job adds its scene's files and those that its options name.
    ProtectedInputs& inputs() { return inputs_; }

    /// Opens the device on first use.
    Device& device();

    /// Closes the device if it was reset, so that the next job opens the same one afresh. No Shot may be alive, and
    /// references into the device end. Scenes stay loaded, but are uploaded and baked again.
    void recoverDevice();

private:
    friend class Shot;
    std::shared_ptr<ResidentScene> findOrLoad(const RenderJob& job);

    DeviceRequest request_;
    ProtectedInputs inputs_;
    std::unique_ptr<Device> device_;
    std::list<std::shared_ptr<ResidentScene>> residents_;  ///< The most recently used comes first.
    size_t preparedJobs_ = 0;
    PassTimes unreportedSetup_;
    std::set<std::string> loggedNotes_;
};

}  // namespace rl
