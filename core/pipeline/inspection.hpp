#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/image/image.hpp"

namespace rl {

struct InspectionRequest {
    std::vector<std::string> aovs;   ///< From `aovNames`.
    std::vector<std::string> dumps;  ///< Pass names, as in the timings, or "all".
};

/// The fraction of the reflecting pixels that fall in one class.
struct Share {
    std::string name;
    double fraction = 0;
    vec3 color{0};  ///< Its colour in the AOV's preview, sRGB-encoded, from 0 to 1.
};

struct Aov {
    ImageF values;              ///< In scene units, or an index into `shares`. For float formats.
    Image8 preview;             ///< RGB, scaled to be looked at. For 8-bit formats.
    std::vector<Share> shares;  ///< For an AOV of classes.
};

/// Why each pixel looks as it does.
struct Inspection {
    std::map<std::string, Aov> aovs;
    std::map<std::string, ImageF> dumps;  ///< By "PASS.TEXTURE", such as "ssr/trace.hits".
};

}  // namespace rl
