// Checks and times every method on a scene built in memory. It links neither assimp nor OpenImageIO, so it is small
// enough to copy to a machine with a GPU. Usage: renderer_benchmark [--require-gpu] [KEY=VALUE]...

#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "core/base/error.hpp"
#include "core/base/stopwatch.hpp"
#include "core/image/flip.hpp"
#include "core/image/metrics.hpp"
#include "core/pipeline/renderer.hpp"
#include "tests/support/studio.hpp"

namespace rl {
namespace {

using Methods = std::vector<std::string>;

struct TimedFrame {
    PassTimes passes;
    double outsideMs = 0;
};

/// Frames are queued back to back, so from outside each takes as long as the slower of the GPU and the processor.
TimedFrame medianFrame(Renderer& renderer, const Camera& camera, size_t count) {
    renderer.warmUp(camera);
    const Stopwatch outside;
    for (size_t frame = 0; frame < count; ++frame) renderer.submit(camera);
    std::vector<PassTimes> frames = renderer.collectTimes();
    const double outsideMs = outside.ms() / static_cast<double>(count);
    std::ranges::sort(frames, {}, totalMs);
    return {frames[count / 2], outsideMs};
}

double slowerSideMs(const PassTimes& passes, bool software) {
    double cpuMs = 0;
    for (const PassTime& pass : passes) cpuMs += pass.cpuMs;
    return software ? totalMs(passes) : std::max(totalMs(passes), cpuMs);
}

/// Whether the timers agree with the clock, and each method is nearer to the reference than `none` is.
bool runBenchmark(const DeviceRequest& request, const Settings& settings) {
    Device device(request);
    fmt::print("{}, {}, timed by {}, at {}\n", device.info().renderer, device.info().version, device.info().timer,
               settings.text("size"));
    const Scene scene = studio::showroom();
    const Camera& camera = scene.cameras[0];
    Renderer renderer(device, scene);
    renderer.configure({"raytraced"}, settings);
    renderer.render(camera);
    const Image8 reference = renderer.displayImage();
    const ImageF mask = renderer.reflectiveMask(camera);

    Settings oneRay = settings;
    oneRay.set("reflections.rays", "1").set("reflections.denoise", "spatial");
    bool passed = true;
    std::optional<double> errorOfNone;
    for (const Methods& chain : {Methods{"none"},
                                 {"baked-probe"},
                                 {"realtime-probe"},
                                 {"sspr", "baked-probe"},
                                 {"ssr", "baked-probe"},
                                 {"ssr", "sdf"},
                                 {"mirror", "baked-probe"},
                                 {"ssr", "raytraced"},
                                 {"raytraced"}}) {
        renderer.configure(chain, oneRay);
        const TimedFrame frame = medianFrame(renderer, camera, device.info().software ? 3 : 101);
        const double error = meanOf(flipMap(reference, renderer.displayImage()), mask);
        const bool timersAgree =
            std::abs(slowerSideMs(frame.passes, device.info().software) / frame.outsideMs - 1) < 0.15;
        const bool reflects = !errorOfNone || error < *errorOfNone;
        errorOfNone = errorOfNone.value_or(error);
        passed = passed && timersAgree && reflects;

        fmt::print("\n{:<28}{:10.3f} ms ({:.3f} from outside), FLIP {:.4f}{}{}\n",
                   fmt::format("{}", fmt::join(chain, "+")), totalMs(frame.passes), frame.outsideMs, error,
                   timersAgree ? "" : "  TIMERS DISAGREE", reflects ? "" : "  WRONG PICTURE");
        for (const PassTime& pass : frame.passes) fmt::print("  {:<26}{:10.3f}\n", pass.name, pass.ms);
    }
    return passed;
}

}  // namespace
}  // namespace rl

int main(int argc, char** argv) try {
    rl::DeviceRequest request;
    rl::Settings settings;
    for (const std::string_view argument : std::span(argv + 1, argv + argc)) {
        if (argument == "--require-gpu") {
            request.requireGpu = true;
        } else {
            settings.set(argument.substr(0, argument.find('=')), argument.substr(argument.find('=') + 1));
        }
    }
    return rl::runBenchmark(request, settings) ? 0 : 1;
} catch (const rl::Error& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return static_cast<int>(error.code());
}
