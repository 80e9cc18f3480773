#include "core/io/image_file.hpp"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <OpenImageIO/strutil.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/base/error.hpp"
#include "core/image/color.hpp"
#include "core/io/files.hpp"
#include "core/io/webp.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

using Attributes = OIIO::ParamValueList;

constexpr uint64_t maxImagePixels = uint64_t{16384} * 16384;

template <class T>
constexpr OIIO::TypeDesc::BASETYPE valueType = OIIO::BaseTypeFromC<T>::value;

std::string lowerCaseExtension(const fs::path& path) { return OIIO::Strutil::lower(path.extension().string()); }

/// Without this, colour is multiplied by alpha on reading and divided on writing.
OIIO::ImageSpec straightAlpha(OIIO::ImageSpec spec = {}) {
    spec.attribute("oiio:UnassociatedAlpha", 1);
    return spec;
}

/// Grey or RGB, and alpha if it comes next. Later channels, such as depth, are left out.
int pictureChannels(const OIIO::ImageSpec& spec) {
    if (spec.nchannels <= 2) return spec.nchannels;
    return spec.alpha_channel == 3 ? 4 : 3;
}

template <class T>
Image<T> readValues(OIIO::ImageInput& input, std::string_view name) {
    Image<T> image(input.spec().width, input.spec().height, pictureChannels(input.spec()));
    if (!input.read_image(0, 0, 0, image.channels, valueType<T>, image.values.data()) || input.has_error()) {
        throw InputError("cannot read the image {}: {}", name, input.geterror());
    }
    const int channels = image.channels % 2 == 0 ? 4 : 3;
    return withChannels(std::move(image), channels);
}

/// `embedded` is the whole file, or empty if `name` is its path.
Picture readOpened(OIIO::ImageInput& input, std::string_view name, std::string_view embedded = {}) {
    const OIIO::ImageSpec& spec = input.spec();
    if (spec.width < 1 || spec.height < 1 || spec.nchannels < 1 || spec.depth != 1 || spec.deep) {
        throw InputError("{} is not a flat, two-dimensional image", name);
    }
    if (spec.image_pixels() > maxImagePixels) {
        throw InputError("{} is {}x{}, and the limit is {} pixels", name, spec.width, spec.height, maxImagePixels);
    }
    if (std::string_view(input.format_name()) == "webp" && spec.nchannels == 4) {
        return embedded.empty() ? decodeWebp(readOwnFile(name), name) : decodeWebp(embedded, name);
    }
    if (spec.format.is_floating_point()) return readValues<float>(input, name);
    if (spec.format.size() == 1) return readValues<uint8_t>(input, name);
    return readValues<uint16_t>(input, name);
}

Image8 toTexture(Picture picture, TextureEncoding encoding) {
    if (auto* bytes = std::get_if<Image8>(&picture)) return withChannels(std::move(*bytes), 4);
    if (const auto* linear = std::get_if<ImageF>(&picture); linear != nullptr && encoding == TextureEncoding::srgb) {
        return withChannels(toSrgb8(*linear), 4);
    }
    const auto quantize = [](const auto& image) {
        Image8 bytes(image.width, image.height, image.channels);
        std::ranges::transform(image.values, bytes.values.begin(), [](auto value) { return toByte(toUnit(value)); });
        return bytes;
    };
    return withChannels(std::visit(quantize, picture), 4);
}

std::unique_ptr<OIIO::ImageOutput> createWriter(const fs::path& path) {
    const std::string extension = lowerCaseExtension(path);
    // OpenImageIO 2.4 accepts these names, but writes 8-bit data, one bit or nothing under them.
    const bool misleading = extension == ".pfm" || extension == ".pbm" || extension == ".null" || extension == ".nul";
    auto writer = hasImageExtension(path) && !misleading ? OIIO::ImageOutput::create("image" + extension) : nullptr;
    if (!writer) {
        OIIO::geterror();
        throw InputError("{}: no image format is written under this extension; try .png, .jpg or .exr", path.string());
    }
    return writer;
}

template <class T>
OIIO::ImageSpec outputSpec(const Image<T>& image, std::string_view format) {
    OIIO::ImageSpec spec = straightAlpha({image.width, image.height, image.channels, valueType<T>});
    if (format == "png") {
        constexpr int filterUp = 0x20;
        spec.attribute("png:filter", filterUp);
        spec.attribute("png:compressionLevel", 1);
        spec.attribute("compression", "rle");
    }
    if (format == "openexr") spec.attribute("compression", "zip:1");
    return spec;
}

/// Writes one image, or the frames of an animation, to `name` or to the writer's proxy.
template <class T>
void writeFrames(OIIO::ImageOutput& writer, const fs::path& name, std::span<const Image<T>> frames,
                 const Attributes& extra) {
    const std::string_view format = writer.format_name();
    const bool takesAnyChannels = format == "png" || format == "openexr" || format == "tiff";
    auto mode = OIIO::ImageOutput::Create;
    for (const Image<T>& frame : frames) {
        const bool fits =
            takesAnyChannels || frame.channels == 3 || (frame.channels == 4 && writer.supports("alpha") != 0);
        const Image<T> rgb = fits ? Image<T>() : withChannels(frame, 3);
        const Image<T>& image = fits ? frame : rgb;
        OIIO::ImageSpec spec = outputSpec(image, format);
        spec.extra_attribs.merge(extra, true);
        if (!writer.open(name.string(), spec, mode) || !writer.write_image(valueType<T>, image.values.data())) {
            throw OutputError("cannot encode a {} image: {}", format, writer.geterror());
        }
        mode = OIIO::ImageOutput::AppendSubimage;
    }
    if (!writer.close()) throw OutputError("cannot encode a {} image: {}", format, writer.geterror());
}

template <class T>
std::string encodeFrames(const fs::path& name, std::span<const Image<T>> frames, const Attributes& extra = {}) {
    std::vector<unsigned char> bytes;
    OIIO::Filesystem::IOVecOutput memory(bytes);
    const auto writer = createWriter(name);
    if (!writer->set_ioproxy(&memory)) throw InputError("{} images cannot be embedded", writer->format_name());
    writeFrames(*writer, name, frames, extra);
    return {bytes.begin(), bytes.end()};
}

template <class T>
void saveFrames(const fs::path& path, std::span<const Image<T>> frames, const Attributes& extra = {}) {
    const auto writer = createWriter(path);
    // Several writers do not notice a full disk. So go through memory where the format allows, and else read back.
    if (writer->supports("ioproxy") != 0) return writeFile(path, encodeFrames(path, frames, extra));
    writeAtomically(path, [&](const fs::path& temporary) {
        writeFrames(*writer, temporary, frames, extra);
        try {
            readPicture(temporary);
        } catch (const InputError&) {
            throw OutputError("cannot write {}: the file came out damaged. Is the disk full?", path.string());
        }
    });
}

}  // namespace

Image8 readTexture(const fs::path& path, TextureEncoding encoding) {
    protectInput(path);
    return toTexture(readPicture(path), encoding);
}

Image8 decodeTexture(std::span<const std::byte> bytes, std::string_view name, TextureEncoding encoding) {
    const std::string_view file(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    // OpenImageIO 2.4 does not search its formats for data in memory. Targa has no signature, so it comes last.
    for (const char* format : {"png", "jpeg", "webp", "openexr", "tiff", "bmp", "dds", "hdr", "gif", "targa"}) {
        OIIO::Filesystem::IOMemReader memory(OIIO::cspan<unsigned char>(
            reinterpret_cast<const unsigned char*>(bytes.data()), static_cast<std::ptrdiff_t>(bytes.size())));
        const auto input = OIIO::ImageInput::create(format);
        if (!input || !input->set_ioproxy(&memory)) continue;
        OIIO::ImageSpec spec;
        if (input->open("embedded", spec, straightAlpha())) return toTexture(readOpened(*input, name, file), encoding);
        input->geterror();
    }
    throw InputError("the embedded image {} is damaged, or in a format that cannot be read", name);
}

ImageF readLinearImage(const fs::path& path) {
    protectInput(path);
    Picture picture = readPicture(path);
    if (const auto* bytes = std::get_if<Image8>(&picture)) return toLinear(*bytes);
    if (const auto* words = std::get_if<Image16>(&picture)) return toLinear(*words);
    return std::get<ImageF>(std::move(picture));
}

Picture readPicture(const fs::path& path) {
    std::error_code error;
    if (!fs::is_regular_file(path, error)) {
        throw InputError("cannot read the image {}: {}", path.string(), error ? error.message() : "it is not a file");
    }
    const OIIO::ImageSpec config = straightAlpha();
    const auto input = OIIO::ImageInput::open(path.string(), &config);
    if (!input) throw InputError("cannot read the image {}: {}", path.string(), OIIO::geterror());
    return readOpened(*input, path.string());
}

bool hasImageExtension(const fs::path& path) {
    static const std::set<std::string> extensions = [] {
        std::set<std::string> found;
        for (const auto& [format, names] : OIIO::get_extension_map()) {
            if (format == "ffmpeg" || format == "openvdb") continue;
            for (const std::string& name : names) found.insert("." + name);
        }
        return found;
    }();
    return extensions.contains(lowerCaseExtension(path));
}

bool isFloatFormat(const fs::path& path) {
    const std::string extension = lowerCaseExtension(path);
    return extension == ".exr" || extension == ".hdr" || extension == ".rgbe";
}

void prepareImageOutput(const fs::path& path) {
    createWriter(path);
    prepareOutput(path);
}

void writeImage(const fs::path& path, const Image8& image) {
    if (!isFloatFormat(path)) return saveFrames(path, std::span(&image, 1));
    const ImageF linear = toLinear(image);
    saveFrames(path, std::span(&linear, 1));
}

void writeImage(const fs::path& path, const ImageF& image) {
    if (isFloatFormat(path)) return saveFrames(path, std::span(&image, 1));
    const Image8 encoded = toSrgb8(image);
    saveFrames(path, std::span(&encoded, 1));
}

void writeArchivedPng(const fs::path& path, const Image8& image, const std::string& description) {
    Attributes attributes;
    attributes.attribute("ImageDescription", description);
    attributes.attribute("compression", "filtered");
    attributes.attribute("png:compressionLevel", 6);
    saveFrames(path, std::span(&image, 1), attributes);
}

std::string readImageDescription(const fs::path& path) {
    const auto input = OIIO::ImageInput::open(path.string());
    if (input) return input->spec().get_string_attribute("ImageDescription");
    OIIO::geterror();
    return "";
}

std::string encodeImage(const Image8& image, std::string_view extension) {
    return encodeFrames(fmt::format("image{}", extension), std::span(&image, 1));
}

void writeGif(const fs::path& path, std::span<const Image8> frames, double framesPerSecond) {
    Attributes attributes;
    attributes.attribute("FramesPerSecond", static_cast<float>(framesPerSecond));
    saveFrames(path, frames, attributes);
}

}  // namespace rl
