#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/gl/timings.hpp"
#include "core/pipeline/inspection.hpp"
#include "core/report/table.hpp"

/// index.html: one file that works offline. Every string is shown as text, except the plots.
namespace rl {

/// Shown over its picture, on request.
struct ViewerOverlay {
    std::string name;  ///< The choice stays as the user moves between pictures with an overlay of this name.
    std::string png;   ///< The file's bytes, from `encodeImage`.
    std::vector<Share> legend;
    bool errorScale = false;  ///< Whether the legend is the colour bar of `heatMap`.
};

/// A place that a note names.
struct ViewerMark {
    std::string label;
    ivec2 pixel;
};

struct ViewerPicture {
    std::string label;
    std::string png;
    std::vector<ViewerOverlay> overlays;
    std::vector<ViewerMark> marks;
    std::vector<std::string> frames;  ///< Of an animation, in place of `png`. Each is a PNG or a JPEG.
};

struct ViewerFact {
    std::string label;
    std::string text;
};

/// A row of the table. Choosing it shows its picture against its reference.
struct ViewerEntry {
    std::string name;
    std::optional<bool> passed;      ///< Failures are listed first, and marked.
    std::vector<std::string> cells;  ///< One for each of the page's columns.
    PassTimes passes;
    std::optional<ViewerPicture> picture;
    std::optional<ViewerPicture> reference;  ///< Without one, the page's serves.
    std::vector<std::string> notes;
    std::vector<ViewerFact> commands;  ///< Each gets a button that copies it.
    std::vector<bool> best;            ///< For each cell, whether it is its column's best.
    size_t frame = 0;                  ///< The one of an animation that choosing it shows.
};

struct ViewerPage {
    std::string title;
    std::string summary;
    std::vector<ViewerFact> facts;     ///< Device, size and the like.
    std::string command;               ///< Repeats the run.
    std::vector<std::string> columns;  ///< The first heads the names, and the rest the cells.
    std::optional<ViewerPicture> reference;
    std::vector<ViewerEntry> entries;
    std::vector<std::string> plots;  ///< SVG, from plot.hpp.
    std::optional<size_t> opening;   ///< The entry that is shown at first. Without one, the top row is.
    std::optional<Table> means;      ///< Of a study.
    int firstFrame = 0;              ///< The number of an animation's first frame.
    double framesPerSecond = 24;
};

std::string viewerHtml(const ViewerPage& page);

}  // namespace rl
