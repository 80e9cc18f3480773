#pragma once

#include "core/image/image.hpp"

namespace rl {

/// LDR-FLIP (Andersson et al. 2020) at 67 pixels per degree: one channel, from 0 (alike) to 1. The images are
/// sRGB-encoded RGB or RGBA of one size; alpha is ignored.
ImageF flipMap(const Image8& reference, const Image8& test);
ImageF flipMap(const Image16& reference, const Image16& test);

/// HDR-FLIP (Andersson et al. 2021): the largest LDR-FLIP over the exposures that the reference's range calls for.
ImageF hdrFlipMap(const ImageF& reference, const ImageF& test);

}  // namespace rl
