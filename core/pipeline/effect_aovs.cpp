#include "core/pipeline/effect_aovs.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/pipeline/inspection.hpp"
#include "core/post/effect.hpp"

namespace rl {

std::vector<std::string> effectAovNames(const Settings& settings) {
    std::vector<std::string> names;
    for (const Effect& effect : loadEffects(settings)) {
        for (const Effect::Buffer& buffer : effect.writes) {
            if (std::ranges::count(aovNames, lowercase(buffer.name)) > 0)
                throw InputError("{}: the buffer '{}' has the name of a built-in AOV.", effect.origin, buffer.name);
            if (std::ranges::count(names, buffer.name) == 0) names.push_back(buffer.name);
        }
    }
    return names;
}

}  // namespace rl
