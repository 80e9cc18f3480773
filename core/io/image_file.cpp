#include "core/io/image_file.hpp"

#include <algorithm>
#include <array>

#include "core/image/color.hpp"
#include "core/io/codecs/exif.hpp"
#include "core/io/codecs/gif.hpp"
#include "core/io/codecs/jpeg.hpp"
#include "core/io/codecs/other_formats.hpp"
#include "core/io/codecs/png.hpp"
#include "core/io/codecs/webp.hpp"
#include "core/io/files.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

constexpr std::array codecs{&pngCodec, &jpegCodec, &webpCodec};

/// Readers go by content, since models often call a JPEG file .png. Null for the other formats.
const Codec* codecOfBytes(std::string_view start) {
    const auto* found = std::ranges::find_if(codecs, [&](const Codec* codec) { return codec->recognizes(start); });
    return found == codecs.end() ? nullptr : *found;
}

/// Null for the other formats.
const Codec* codecOfExtension(std::string_view extension) {
    const auto* found = std::ranges::find_if(
        codecs, [&](const Codec* codec) { return std::ranges::contains(codec->extensions, extension); });
    return found == codecs.end() ? nullptr : *found;
}

std::string writableExtension(const fs::path& path) {
    std::string extension = extensionOf(path);
    if (codecOfExtension(extension) == nullptr && !otherFormats().writes(extension)) {
        throw InputError("{}: no image format is written under this extension; try .png, .jpg or .exr", path.string());
    }
    return extension;
}

Image8 toTexture(Picture picture, TextureEncoding encoding) {
    if (auto* bytes = std::get_if<Image8>(&picture)) return withChannels(std::move(*bytes), 4);
    if (const auto* words = std::get_if<Image16>(&picture)) return withChannels(requantized<uint8_t>(*words), 4);
    const auto& floats = std::get<ImageF>(picture);
    return withChannels(encoding == TextureEncoding::srgb ? toSrgb<uint8_t>(floats) : requantized<uint8_t>(floats), 4);
}

/// Also fills `extras`, unless it is null.
Picture decodeFile(const fs::path& path, ImageExtras* extras) {
    const std::string start = readStart(path, Codec::signatureSize);
    try {
        if (start.empty()) throw InputError("it is empty");
        const Codec* codec = codecOfBytes(start);
        const std::string bytes = codec != nullptr ? readFile(path) : "";
        Picture picture = codec != nullptr ? codec->decode(bytes) : otherFormats().read(path);
        if (extras != nullptr) *extras = codec != nullptr ? codec->extras(bytes) : otherFormats().extras(path);
        return picture;
    } catch (const InputError& error) {
        throw InputError("cannot read the image {}: {}", path.string(), error.what());
    }
}

}  // namespace

Image8 readTexture(const fs::path& path, TextureEncoding encoding) { return toTexture(readPicture(path), encoding); }

Image8 decodeTexture(std::span<const std::byte> bytes, std::string_view name, TextureEncoding encoding) try {
    const std::string_view file(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const Codec* codec = codecOfBytes(file);
    return toTexture(codec != nullptr ? codec->decode(file) : otherFormats().decode(file), encoding);
} catch (const InputError& error) {
    throw InputError("cannot read the embedded image {}: {}", name, error.what());
}

ImageF readLinearImage(const fs::path& path) {
    Picture picture = readPicture(path);
    if (const auto* bytes = std::get_if<Image8>(&picture)) return toLinear(*bytes);
    if (const auto* words = std::get_if<Image16>(&picture)) return toLinear(*words);
    return std::get<ImageF>(std::move(picture));
}

Picture readPicture(const fs::path& path) { return decodeFile(path, nullptr); }

ViewedImage viewImage(const fs::path& path) {
    ImageExtras extras;
    Picture stored = decodeFile(path, &extras);
    return {oriented(std::move(stored), extras.orientation), std::move(extras.unshown)};
}

bool hasImageExtension(const fs::path& path) {
    const std::string extension = extensionOf(path);
    return codecOfExtension(extension) != nullptr || otherFormats().reads(extension);
}

bool isFloatFormat(const fs::path& path) {
    const std::string extension = extensionOf(path);
    return extension == ".exr" || extension == ".hdr" || extension == ".rgbe";
}

void prepareImageOutput(const fs::path& path, const ProtectedInputs& inputs) {
    writableExtension(path);
    prepareOutput(path, inputs);
}

void writeImage(const fs::path& path, const Image8& image, const ProtectedInputs& inputs) {
    if (isFloatFormat(path)) return writeImage(path, toLinear(image), inputs);
    writeFile(path, encodeImage(image, writableExtension(path)), inputs);
}

void writeImage(const fs::path& path, const ImageF& image, const ProtectedInputs& inputs) {
    if (!isFloatFormat(path)) return writeImage(path, toSrgb<uint8_t>(image), inputs);
    writeFile(path, otherFormats().encode(image, extensionOf(path)), inputs);
}

void writePicture(const fs::path& path, const Picture& picture, const ProtectedInputs& inputs) {
    if (const auto* linear = std::get_if<ImageF>(&picture)) return writeImage(path, *linear, inputs);
    writeImage(path, std::get<Image8>(picture), inputs);
}

void writeArchivedPng(const fs::path& path, const Image8& image, const std::string& description,
                      const ProtectedInputs& inputs) {
    writeFile(path, encodeArchivedPng(image, description), inputs);
}

std::string readPngDescription(const fs::path& path) try {
    return pngDescription(readFile(path));
} catch (const InputError&) {
    return "";
}

std::string encodeImage(const Image8& image, const std::string& extension) {
    const Codec* codec = codecOfExtension(extension);
    return codec != nullptr ? codec->encode(image) : otherFormats().encode(image, extension);
}

void writeGif(const fs::path& path, std::span<const Image8> frames, double framesPerSecond,
              const ProtectedInputs& inputs) {
    writeFile(path, encodeAnimatedGif(frames, framesPerSecond), inputs);
}

}  // namespace rl
