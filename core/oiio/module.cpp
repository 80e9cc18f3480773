// The shared module behind `otherFormats`. It calls nothing in the program that loads it.
#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include <algorithm>
#include <set>

#include "core/io/codecs/other_formats.hpp"
#include "core/oiio/layers.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

template <class T>
constexpr OIIO::TypeDesc::BASETYPE valueType = OIIO::BaseTypeFromC<T>::value;

/// Without this, colour is multiplied by alpha on reading and divided on writing.
OIIO::ImageSpec straightAlpha(OIIO::ImageSpec spec = {}) {
    spec.attribute("oiio:UnassociatedAlpha", 1);
    return spec;
}

template <class T>
Image<T> readLayer(OIIO::ImageInput& input, const BeautyLayer& layer) {
    const OIIO::ImageSpec spec = input.spec(layer.subimage);
    const OIIO::ROI window = displayWindow(input, spec);
    checkImageSize(window.width(), window.height());
    int first = spec.nchannels;
    for (const int channel : layer.channels) first = channel < 0 ? first : std::min(first, channel);
    Image<T> stored(spec.width, spec.height, std::ranges::max(layer.channels) + 1 - first);
    if (!input.read_image(layer.subimage, 0, first, first + stored.channels, valueType<T>, stored.values.data()) ||
        input.has_error()) {
        throw InputError("{}", input.geterror());
    }
    const int count = static_cast<int>(layer.channels.size());
    const int channels = count % 2 == 0 ? 4 : 3;
    const bool inOrder =
        layer.channels[0] == first && stored.channels == count && std::ranges::is_sorted(layer.channels);
    if (inOrder && window == spec.roi()) return withChannels(std::move(stored), channels);

    // A viewer shows the parts of the display window that hold no data as black and transparent.
    Image<T> shown(window.width(), window.height(), count);
    const OIIO::ROI common = OIIO::roi_intersection(window, spec.roi());
    for (int y = common.ybegin; y < common.yend; ++y) {
        for (int x = common.xbegin; x < common.xend; ++x) {
            const T* from = stored.pixel(x - spec.x, y - spec.y);
            std::ranges::transform(layer.channels, shown.pixel(x - window.xbegin, y - window.ybegin),
                                   [&](int channel) { return channel < 0 ? T{0} : from[channel - first]; });
        }
    }
    return withChannels(std::move(shown), channels);
}

Picture readOpened(OIIO::ImageInput& input) {
    const BeautyLayer layer = findBeautyLayer(input);
    const OIIO::ImageSpec spec = input.spec(layer.subimage);
    if (spec.width < 1 || spec.height < 1 || spec.nchannels < 1 || spec.depth != 1 || spec.deep) {
        throw InputError("it is not a flat, two-dimensional image");
    }
    checkImageSize(spec.width, spec.height);
    const OIIO::TypeDesc format = spec.channelformat(std::ranges::max(layer.channels));
    if (format.is_floating_point()) return readLayer<float>(input, layer);
    if (format.size() == 1) return readLayer<uint8_t>(input, layer);
    return readLayer<uint16_t>(input, layer);
}

std::unique_ptr<OIIO::ImageInput> openImage(const fs::path& file) {
    const OIIO::ImageSpec config = straightAlpha();
    auto input = OIIO::ImageInput::open(file.string(), &config);
    if (!input) throw InputError("{}", OIIO::geterror());
    return input;
}

Picture readFrom(const fs::path& file) { return readOpened(*openImage(file)); }

/// Writes to `name`, or to the writer's proxy.
template <class T>
void writeWith(OIIO::ImageOutput& writer, const std::string& name, const Image<T>& image) {
    const std::string_view format = writer.format_name();
    const bool fits = format == "openexr" || format == "tiff" || image.channels == 3 ||
                      (image.channels == 4 && writer.supports("alpha") != 0);
    if (!fits) return writeWith(writer, name, withChannels(image, 3));
    OIIO::ImageSpec spec = straightAlpha({image.width, image.height, image.channels, valueType<T>});
    if (format == "openexr") spec.attribute("compression", "zip:1");
    if (!writer.open(name, spec) || !writer.write_image(valueType<T>, image.values.data()) || !writer.close()) {
        throw OutputError("cannot encode a {} image: {}", format, writer.geterror());
    }
}

/// A temporary file, for the few formats that OpenImageIO cannot write to memory.
class ScratchImage {
public:
    explicit ScratchImage(const std::string& extension)
        : path_(fs::temp_directory_path() / (OIIO::Filesystem::unique_path() + extension)) {}
    ~ScratchImage() { OIIO::Filesystem::remove(path_); }
    ScratchImage(const ScratchImage&) = delete;
    ScratchImage& operator=(const ScratchImage&) = delete;

    [[nodiscard]] const std::string& path() const { return path_; }

    /// Decodes the file first, since several writers do not notice a full disk.
    [[nodiscard]] std::string bytes() const try {
        readFrom(path_);
        std::string bytes(fs::file_size(path_), '\0');
        bytes.resize(OIIO::Filesystem::read_bytes(path_, bytes.data(), bytes.size()));
        return bytes;
    } catch (const InputError&) {
        throw OutputError("cannot write {}: the file came out damaged. Is the disk full?", path_);
    }

private:
    std::string path_;
};

template <class T>
std::string encodeAs(const Image<T>& image, const std::string& extension) {
    const std::string name = "image" + extension;
    std::vector<unsigned char> bytes;
    OIIO::Filesystem::IOVecOutput memory(bytes);
    const auto writer = OIIO::ImageOutput::create(name);
    if (!writer) throw OutputError("cannot encode a {} image: {}", extension, OIIO::geterror());
    if (writer->supports("ioproxy") != 0 && writer->set_ioproxy(&memory)) {
        writeWith(*writer, name, image);
        return {bytes.begin(), bytes.end()};
    }
    const ScratchImage scratch(extension);
    writeWith(*writer, scratch.path(), image);
    return scratch.bytes();
}

class OiioFormats final : public OtherFormats {
public:
    OiioFormats() {
        for (const auto& [format, names] : OIIO::get_extension_map()) {
            if (format == "ffmpeg" || format == "openvdb") continue;
            for (const std::string& name : names) extensions_.insert("." + name);
        }
    }

    [[nodiscard]] bool reads(const std::string& extension) const override { return extensions_.contains(extension); }

    [[nodiscard]] bool writes(const std::string& extension) const override {
        // OpenImageIO 2.4 accepts these names, but writes 8-bit data, one bit or nothing under them.
        if (extension == ".pfm" || extension == ".pbm" || extension == ".null" || extension == ".nul") return false;
        const bool found = reads(extension) && OIIO::ImageOutput::create("image" + extension);
        OIIO::geterror();
        return found;
    }

    [[nodiscard]] Picture read(const fs::path& file) const override { return readFrom(file); }

    [[nodiscard]] ImageExtras extras(const fs::path& file) const override {
        const auto input = openImage(file);
        // libheif turns the pixels itself, and leaves the tag in place.
        const bool upright = std::string_view(input->format_name()) == "heif";
        const int orientation = upright ? 1 : input->spec().get_int_attribute("Orientation", 1);
        return {orientation, hashUnshownChannels(*input)};
    }

    [[nodiscard]] Picture decode(std::string_view bytes) const override {
        // OpenImageIO 2.4 does not search its formats for data in memory. Targa has no signature, so it comes last.
        for (const char* format : {"openexr", "tiff", "bmp", "dds", "hdr", "gif", "targa"}) {
            // libtiff would complain on standard error.
            if (format == std::string_view("tiff") && !bytes.starts_with("II") && !bytes.starts_with("MM")) continue;
            OIIO::Filesystem::IOMemReader memory(
                OIIO::cspan<unsigned char>(reinterpret_cast<const unsigned char*>(bytes.data()), std::ssize(bytes)));
            const auto input = OIIO::ImageInput::create(format);
            if (!input || !input->set_ioproxy(&memory)) continue;
            OIIO::ImageSpec spec;
            if (input->open("embedded", spec, straightAlpha())) return readOpened(*input);
            input->geterror();
        }
        throw InputError("it is damaged, or in a format that cannot be read");
    }

    [[nodiscard]] std::string encode(const Image8& image, const std::string& extension) const override {
        return encodeAs(image, extension);
    }

    [[nodiscard]] std::string encode(const ImageF& image, const std::string& extension) const override {
        return encodeAs(image, extension);
    }

private:
    std::set<std::string> extensions_;
};

}  // namespace

const OtherFormats* reflectlabOtherFormats() {
    static const OiioFormats formats;
    return &formats;
}

}  // namespace rl
