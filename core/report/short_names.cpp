#include "core/report/short_names.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/options/option_paths.hpp"

namespace rl {
namespace {

struct NameParts {
    std::string chain;
    std::vector<std::string> options;
};

NameParts partsOfName(const std::string& name) {
    const size_t colon = name.find(':');
    if (colon == std::string::npos || !name.substr(colon).contains('=')) return {name};
    return {name.substr(0, colon), split(name.substr(colon + 1), ',')};
}

}  // namespace

std::vector<std::string> shortNames(std::span<const std::string> names) {
    std::vector<NameParts> all(names.size());
    std::ranges::transform(names, all.begin(), partsOfName);
    const auto withoutFolders = [](const std::string& chain) {
        return withPaths("method", chain, &std::filesystem::path::filename);
    };
    std::vector<std::string> shortened;
    for (auto [chain, options] : all) {
        const auto sameChain = [&](const NameParts& other) { return other.chain == chain; };
        const bool needsFolders = std::ranges::any_of(all, [&](const NameParts& other) {
            return !sameChain(other) && withoutFolders(other.chain) == withoutFolders(chain);
        });
        const std::string shown = needsFolders || !chain.contains('/') ? chain : withoutFolders(chain);
        std::erase_if(options, [&](const std::string& option) {
            return std::ranges::all_of(all, [&](const NameParts& other) {
                return !sameChain(other) || std::ranges::contains(other.options, option);
            });
        });
        const std::string own = fmt::format("{}", fmt::join(options, ","));
        shortened.push_back(own.empty()                           ? shown
                            : std::ranges::all_of(all, sameChain) ? own
                                                                  : fmt::format("{} ({})", own, shown));
    }
    return shortened;
}

}  // namespace rl
