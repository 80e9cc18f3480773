#include "core/pipeline/dumps.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/base/error.hpp"

namespace rl {

std::map<std::string, ImageF> dumpPasses(gl::Gpu& gpu, const std::vector<std::string>& passes,
                                         const std::function<void()>& draw) {
    if (passes.empty()) {
        draw();
        return {};
    }
    std::map<std::string, ImageF> dumps;
    std::set<std::string, std::less<>> offering{"all"};
    const auto receive = [&](std::string_view pass, std::string_view name, const gl::Texture& texture) {
        offering.emplace(pass);
        if (!std::ranges::contains(passes, pass) && !std::ranges::contains(passes, "all")) return;
        // A method's answers build up plane by plane, so the last is kept. Of anything else, the first is the camera's.
        const std::string key = fmt::format("{}.{}", pass, name);
        if (name == "answer" || name == "hit" || !dumps.contains(key))
            dumps[key] = texture.read<float>(texture.channels());
    };
    gpu.dumpTo(receive, draw);
    for (const std::string& pass : passes) {
        if (!offering.contains(pass))
            throw InputError("this frame has no pass '{}' to dump; choose from {}", pass, fmt::join(offering, ", "));
    }
    return dumps;
}

}  // namespace rl
