#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/report/figure/canvas.hpp"

namespace rl {

struct Panel {
    std::string title;
    std::vector<std::string> figures;  ///< "41.3 ms", "FLIP 0.120"
    const Image8* image = nullptr;
    const Image8* errorMap = nullptr;  ///< From `heatMap`. Either every panel has one, or none has.
    std::string errorLabel;            ///< Printed on the error map.
    std::vector<Region> insets;        ///< In place of the style's.
};

struct FigureStyle {
    int width = 0;    ///< Of the whole figure. 0 keeps pictures of usual sizes at their own.
    int columns = 0;  ///< 0 aims at a landscape page.
    std::vector<Region> insets;
    std::vector<std::string> caption;  ///< Small lines at the foot.
};

/// Each panel under its labels, and above a strip of its insets and its error map. A picture of an extreme shape
/// is fitted into a box of a usual one.
Canvas gridFigure(std::span<const Panel> panels, const FigureStyle& style);

/// One picture cut into slanted bands, each from its own panel.
Canvas wipeFigure(std::span<const Panel> panels, const FigureStyle& style);

/// How many columns suit so many panels of this shape.
int naturalColumns(size_t panels, ivec2 imageSize);

}  // namespace rl
