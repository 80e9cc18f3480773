#include "core/regression/diff.hpp"

#include <algorithm>

#include "cli/commands.hpp"

namespace rl::cli {

ExitCode diffCommand(CommandLine& line) {
    DiffRequest request;
    bool json = false;
    bool ignoreNoise = false;
    std::map<std::string_view, std::optional<float>> bounds;
    line.text({"REFERENCE", "", "An image, or a folder of them", true}, request.reference);
    line.text({"TEST", "", "The image or folder to judge", true}, request.test);
    line.text({"--mask", "IMAGE", "Compare only where this is white"}, request.mask);
    line.text({"-o,--output", "HEATMAP", "Where to draw the errors: an image, or a folder for folders"},
              request.heatMap);
    line.flag("--json", "Print one JSON object", json);
    line.flag("--ignore-noise", "Pass what drivers do differently, as check does. Default: any change fails",
              ignoreNoise);
    for (const Limit& limit : limitTable()) {
        std::string flag = fmt::format("--{}", limit.key);
        std::ranges::replace(flag, '_', '-');
        line.number({flag, "X", std::string(limit.help)}, bounds[limit.key], 0.0F, limit.largest);
    }
    line.example("reflectlab diff expected.png actual.png --max-flip 0.02 -o errors.png");
    line.parse();

    request.tolerance = ignoreNoise ? driverNoiseTolerance() : Tolerance();
    for (const auto& [key, bound] : bounds) {
        if (bound) request.tolerance[key] = *bound;
    }
    if (request.tolerance.empty()) request.tolerance = exactTolerance();

    const DiffResult result = runDiff(request);
    fmt::print("{}", json ? diffJson(result) : diffText(result));
    return result.code();
}

}  // namespace rl::cli
