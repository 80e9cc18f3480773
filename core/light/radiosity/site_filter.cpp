#include "core/light/radiosity/site_filter.hpp"

namespace rl {

SiteFilter::SiteFilter(std::vector<SiteLinks> links) : links_{std::move(links)}, spare_(links_[0].size()) {
    for (size_t level = 1; level < levelCount; ++level) {
        const std::vector<SiteLinks>& shorter = links_[level - 1];
        links_[level] = shorter;
        forEachSite(shorter.size(), [&](size_t i) {
            for (size_t slot = 0; slot < 4; ++slot) {
                const SiteLinks& next = shorter[shorter[i].to[slot]];
                if (next.weight[slot] == 0) continue;
                links_[level][i].to[slot] = next.to[slot];
                links_[level][i].weight[slot] *= next.weight[slot];
            }
        });
    }
}

void SiteFilter::blur(std::vector<vec4>& values, size_t level) const {
    for (const size_t back : {0U, 2U}) {
        forEachSite(values.size(), [&](size_t i) {
            const auto& [to, weight] = links_[level][i];
            const vec4 own = values[i];
            spare_[i] = own + 0.25F * (weight[back] * (values[to[back]] - own) +
                                       weight[back + 1] * (values[to[back + 1]] - own));
        });
        values.swap(spare_);
    }
}

std::vector<vec4> SiteFilter::blurred(std::vector<vec4> values, size_t levels) const {
    for (size_t level = 0; level < std::min(levels, levelCount); ++level) blur(values, level);
    return values;
}

std::vector<vec3> SiteFilter::denoised(std::vector<vec4> values) const {
    // The noise is itself only estimated, and what is left of it shows more than a little blur does.
    constexpr float caution = 2;
    std::vector<vec3> result(values.size(), vec3(0));
    std::vector<vec4> energies(values.size());
    std::vector<vec4> details;
    std::vector<vec4> wider;
    for (size_t level = 0; level < levelCount; ++level) {
        details = values;
        blur(values, level);
        forEachSite(values.size(), [&](size_t i) {
            details[i] -= values[i];
            const vec2 amplitudes(luminance(details[i]), details[i].w);
            energies[i] = {amplitudes * amplitudes, 0, 0};
        });
        energies = blurred(std::move(energies), level + 2);
        // Two bright outliers side by side may cancel in the difference, so the noise of a wider area counts too.
        wider = energies;
        for (size_t more = level + 2; more < levelCount; ++more) blur(wider, more);
        forEachSite(values.size(), [&](size_t i) {
            const float noise = caution * std::max(energies[i].y, wider[i].y);
            if (energies[i].x > noise) result[i] += (1 - noise / energies[i].x) * vec3(details[i]);
        });
    }
    forEachSite(values.size(), [&](size_t i) { result[i] = glm::max(result[i] + vec3(values[i]), 0.0F); });
    return result;
}

}  // namespace rl
