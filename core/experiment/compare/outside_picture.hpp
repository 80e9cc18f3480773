#pragma once

#include "core/job/session.hpp"

namespace rl {

/// What another renderer drew, to be scored as a row: a picture, or a folder of frames.
struct OutsidePicture {
    std::string label;
    std::filesystem::path file;
    std::optional<double> frameMs;  ///< As the user measured it.

    /// Reads "LABEL=FILE", "LABEL=FILE@1.5ms", or a file alone, whose stem is then its label. Throws InputError.
    static OutsidePicture parse(std::string_view text);

    /// Its row of a report, as yet without an error.
    [[nodiscard]] Result result() const;
};

/// A picture as the job would show it, and its linear light if the file holds that.
struct ShownPicture {
    Image8 image;
    ImageF linear;
};

/// Throws InputError unless the file is a picture of the job's size.
Picture readOutsidePicture(const std::filesystem::path& file, const RenderJob& job, ProtectedInputs& inputs);

/// A float picture is taken to be exposed already, and gets the job's effects and tone mapping.
ShownPicture showOutsidePicture(Session& session, const RenderJob& job, Picture picture);

/// Gives the request the picture's size, unless it sets a size itself.
void adoptSize(SceneRequest& request, const std::filesystem::path& picture);

/// A different file stem for each, which no method has. Throws InputError if two share a label.
std::vector<std::string> outsideStems(std::span<const OutsidePicture> pictures);

}  // namespace rl
