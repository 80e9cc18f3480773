#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/gl/device.hpp"
#include "core/gl/timings.hpp"
#include "core/gl/work.hpp"
#include "core/options/settings.hpp"
#include "core/pipeline/inspection.hpp"
#include "core/render/bake_store.hpp"
#include "core/scene/scene.hpp"

namespace rl {

/// Renders one scene with any chain of methods. The scene's upload and its bakes outlive `configure`.
class Renderer {
public:
    /// Called with the part of the frame that is done, from 0 to 1.
    using Progress = std::function<void(double)>;

    Renderer(Device& device, const Scene& scene);
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// A chain of methods with its settings, its bakes and its history. It must not outlive its renderer.
    struct Configuration;

    /// Chooses the methods (names from `methodCatalog`), bakes what they need and forgets earlier frames.
    /// A caller that keeps the result can `resume` it after other configurations.
    std::shared_ptr<Configuration> configure(const std::vector<std::string>& chain, const Settings& settings,
                                             const BakeStore& store = {});

    /// Goes on where a configuration left off, without baking or compiling. Configurations share scratch textures,
    /// which a bake may free, so make them all before warming any up. It drops the last frame of another one.
    void resume(const std::shared_ptr<Configuration>& configuration);

    /// Takes the same scene at another time. Only its lights and the poses of its dynamic objects may differ.
    void pose(const Scene& scene);

    /// Draws up to two samples and discards them, so that shader compilation stays out of the frames that follow.
    void warmUp(const Camera& camera);

    /// Sends the device a frame: everything that a moving camera or object would change. It never waits for a GPU.
    void submit(const Camera& camera, const Progress& progress = {});
    /// The pass times of the frames submitted so far, oldest first, but for the last `framesLeftInFlight`. It waits
    /// for those frames, and throws DeviceError if one went wrong.
    std::vector<PassTimes> collectTimes(size_t framesLeftInFlight = 0);
    /// Submits a frame and waits for its times, which add up to the frame's.
    PassTimes render(const Camera& camera, const Progress& progress = {});

    /// Draws the last frame again, untimed, and counts the work of its passes. Of several samples, the first is drawn
    /// and stands for them all.
    FrameWork countWork(const Camera& camera);

    /// The last frame, tone-mapped, as sRGB-encoded RGB.
    [[nodiscard]] Image8 displayImage() const;
    /// The last frame as linear RGB, after exposure and the effects that come before tone mapping.
    [[nodiscard]] ImageF linearImage() const;

    /// Takes a `linearImage` that `camera` made without effects to what `displayImage` would be with them.
    Image8 display(const ImageF& linear, const Camera& camera);

    /// One channel: 1 where the camera sees a glossy surface, else 0. It does not depend on the chain.
    ImageF reflectiveMask(const Camera& camera);

    /// Draws the first sample of the last frame again, untimed, and keeps what is asked for. Throws InputError for an
    /// unknown name.
    Inspection inspect(const Camera& camera, const InspectionRequest& request);

    /// One-off work since the last call: "upload", "compile" and each bake.
    PassTimes takeSetupTimes();

    /// What the user should know about the frames since `configure`, such as dropped mirror planes.
    [[nodiscard]] std::vector<std::string> notes() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace rl
