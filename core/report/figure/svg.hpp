#pragma once

#include "core/report/figure/drawing.hpp"

namespace rl {

/// "#ff8000" for an sRGB-encoded colour from 0 to 1.
std::string cssColor(vec3 color);

/// Cairo's own SVG surface is not used, since it turns text into outlines, which nobody can edit or search.
std::string svgOf(const Drawing& drawing);

}  // namespace rl
