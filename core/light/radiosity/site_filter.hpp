#pragma once

#include "core/light/radiosity/site_graph.hpp"

namespace rl {

/// Blurs values along the links between sites, as an a-trous wavelet transform does along the rows of an image.
class SiteFilter {
public:
    /// Each level reaches twice as far as the one before.
    static constexpr size_t levelCount = 4;

    explicit SiteFilter(std::vector<SiteLinks> links);

    /// Applies the first `levels` levels.
    [[nodiscard]] std::vector<vec4> blurred(std::vector<vec4> values, size_t levels) const;

    /// Each value is the mean of two independent estimates of a colour, with half the difference of their luminances
    /// in `w`. That difference measures the noise in each band of detail, and a band is kept as far as it stands out
    /// from its noise (Wiener shrinkage). A shadow's edge therefore stays sharp while a plain wall becomes smooth.
    [[nodiscard]] std::vector<vec3> denoised(std::vector<vec4> values) const;

private:
    void blur(std::vector<vec4>& values, size_t level) const;

    std::array<std::vector<SiteLinks>, levelCount> links_;
    mutable std::vector<vec4> spare_;
};

}  // namespace rl
