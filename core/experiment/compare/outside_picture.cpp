#include "core/experiment/compare/outside_picture.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/image/color.hpp"
#include "core/image/difference.hpp"
#include "core/io/image_file.hpp"

namespace rl {
namespace {

bool pathExists(std::string_view path) {
    std::error_code missing;
    return std::filesystem::exists(path, missing);
}

/// The colour without alpha, which engines fill with whatever their passes left there.
template <class T>
Image<T> colorChannels(const Image<T>& image) {
    return withChannels(image, 3);
}

}  // namespace

OutsidePicture OutsidePicture::parse(std::string_view text) {
    OutsidePicture picture;
    if (const size_t at = text.rfind('@'); at != std::string_view::npos && lowercase(text).ends_with("ms")) {
        picture.frameMs = parseNumber(trim(text.substr(at + 1, text.size() - at - 3)));
        if (!picture.frameMs || *picture.frameMs <= 0 || *picture.frameMs > 1e9)
            throw InputError("--image: a time is a positive number, as in shot.png@1.5ms, not '{}'.", text.substr(at));
        text = text.substr(0, at);
    }
    // Labels and file names may both hold an equals sign.
    size_t equals = pathExists(text) ? std::string_view::npos : text.find('=');
    for (size_t other = equals; other != std::string_view::npos; other = text.find('=', other + 1)) {
        if (!pathExists(trim(text.substr(other + 1)))) continue;
        equals = other;
        break;
    }
    picture.file = equals == std::string_view::npos ? text : trim(text.substr(equals + 1));
    const std::filesystem::path named = picture.file.has_filename() ? picture.file : picture.file.parent_path();
    picture.label =
        equals == std::string_view::npos ? named.stem().string() : std::string(trim(text.substr(0, equals)));
    if (picture.label.empty() || picture.file.empty()) throw InputError("--image must be LABEL=FILE, not '{}'.", text);
    return picture;
}

Result OutsidePicture::result() const {
    Result row{.method = label, .source = file.string()};
    if (frameMs) row.frames = {{{"given", *frameMs}}};
    return row;
}

Picture readOutsidePicture(const std::filesystem::path& file, const RenderJob& job, ProtectedInputs& inputs) {
    inputs.add(file);
    Picture picture = viewImage(file).picture;
    if (const ivec2 size = sizeOf(picture); size != job.settings.size("size")) {
        throw InputError(
            "{0} is {1}x{2}, but the methods are drawn at {3}. Draw it at that size, or give --size {1}x{2}.",
            file.string(), size.x, size.y, job.settings.text("size"));
    }
    return picture;
}

ShownPicture showOutsidePicture(Session& session, const RenderJob& job, Picture picture) {
    if (const auto* bytes = std::get_if<Image8>(&picture)) return {colorChannels(*bytes)};
    if (const auto* words = std::get_if<Image16>(&picture)) return {colorChannels(requantized<uint8_t>(*words))};
    ImageF linear = colorChannels(std::get<ImageF>(picture));
    for (float& value : linear.values) value = value > 0 ? std::min(value, 1e18F) : 0;
    const Shot shot = session.prepare(job.with(MethodSpec::parse("none")));
    return {shot.renderer().display(linear, shot.camera), std::move(linear)};
}

void adoptSize(SceneRequest& request, const std::filesystem::path& picture) {
    const ivec2 size = sizeOf(viewImage(picture).picture);
    Overrides& lowest = request.options.preset;
    lowest.insert(lowest.begin(), {"size", fmt::format("{}x{}", size.x, size.y), picture.string()});
}

std::vector<std::string> outsideStems(std::span<const OutsidePicture> pictures) {
    std::vector<std::string> stems;
    for (const OutsidePicture& picture : pictures) {
        if (std::ranges::count(pictures, picture.label, &OutsidePicture::label) > 1)
            throw InputError("--image: two pictures are labelled '{}'.", picture.label);
        stems.push_back(fmt::format("image-{}-{}", stems.size() + 1, fileStem(picture.label)));
    }
    return stems;
}

}  // namespace rl
