#include "core/oiio/layers.hpp"

#include <OpenImageIO/hash.h>
#include <OpenImageIO/strutil.h>

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

namespace rl {
namespace {

bool isOpenExr(const OIIO::ImageInput& input) { return std::string_view(input.format_name()) == "openexr"; }

/// Returns a name such as "ViewLayer.Combined.R". Some writers name the layer in the channel, some in the file's part,
/// and some in both.
std::string fullChannelName(const OIIO::ImageSpec& spec, int channel) {
    const std::string name(spec.channel_name(channel));
    const std::string part = spec.get_string_attribute("name");
    return part.empty() || name.contains('.') ? name : part + "." + name;
}

/// Splits at the last dot. If there is none, the first part is empty.
std::pair<std::string, std::string> splitAtLastDot(const std::string& name) {
    const size_t dot = name.rfind('.');
    if (dot == std::string::npos) return {"", name};
    return {name.substr(0, dot), name.substr(dot + 1)};
}

/// The layer with the lowest rank is taken to be the finished picture. Blender's "Composite" holds the compositor's
/// result.
int beautyRank(const std::string& layer) {
    constexpr std::array names{"combined", "beauty", "rgba", "rgb", "finalimage", "c", "ci", "color", "image"};
    if (layer.empty()) return 0;
    if (layer == "composite.combined") return 1;
    return 2 + static_cast<int>(std::ranges::find(names, splitAtLastDot(layer).second) - names.begin());
}

/// The layer's colour and alpha, or none if it holds other data, such as depth or normals.
std::vector<int> colorChannels(const OIIO::ImageSpec& spec, const std::string& layer) {
    const auto find = [&](std::string_view word, char letter) {
        for (int channel = 0; channel < spec.nchannels; ++channel) {
            const auto [prefix, suffix] = splitAtLastDot(OIIO::Strutil::lower(fullChannelName(spec, channel)));
            if (prefix == layer && (suffix == word || suffix == std::string(1, letter))) return channel;
        }
        return -1;
    };
    std::vector<int> channels{find("red", 'r'), find("green", 'g'), find("blue", 'b')};
    if (std::ranges::max(channels) < 0) {
        // Y is luminance, unless it is the second coordinate of a vector.
        if (find("y", 'y') < 0 || find("x", 'x') >= 0) return {};
        channels = {find("y", 'y')};
    }
    if (const int alpha = find("alpha", 'a'); alpha >= 0) channels.push_back(alpha);
    return channels;
}

std::optional<BeautyLayer> findNamedLayer(OIIO::ImageInput& input) {
    std::optional<BeautyLayer> best;
    int bestRank = std::numeric_limits<int>::max();
    for (int subimage = 0; bestRank > 0 && input.seek_subimage(subimage, 0); ++subimage) {
        const OIIO::ImageSpec& spec = input.spec();
        for (int channel = 0; channel < spec.nchannels && !spec.deep; ++channel) {
            const std::string layer = splitAtLastDot(OIIO::Strutil::lower(fullChannelName(spec, channel))).first;
            if (beautyRank(layer) >= bestRank) continue;
            if (std::vector<int> channels = colorChannels(spec, layer); !channels.empty()) {
                best = {subimage, std::move(channels)};
                bestRank = beautyRank(layer);
            }
        }
    }
    input.geterror();  // Seeking past the last subimage may leave an error behind.
    return best;
}

/// Zeros are skipped and positions are relative to the display window, so a tighter data window keeps the hash.
uint64_t hashChannel(const double* values, int stride, OIIO::ROI stored, OIIO::ROI window, bool onlyOutside) {
    uint64_t hash = 0;
    for (int y = stored.ybegin; y < stored.yend; ++y) {
        for (int x = stored.xbegin; x < stored.xend; ++x, values += stride) {
            if (*values == 0 || (onlyOutside && window.contains(x, y))) continue;
            const std::array<int64_t, 3> sample{x - window.xbegin, y - window.ybegin, std::bit_cast<int64_t>(*values)};
            hash = OIIO::fasthash::fasthash64(sample.data(), sizeof(sample), hash);
        }
    }
    return hash;
}

void hashSubimage(OIIO::ImageInput& input, int subimage, const BeautyLayer& beauty, ChannelHashes& hashes) {
    const OIIO::ImageSpec spec = input.spec();
    if (spec.deep || spec.depth != 1) throw InputError("one of its parts is not a flat, two-dimensional image");
    checkImageSize(spec.width, spec.height);
    const OIIO::ROI window = displayWindow(input, spec);
    const bool overscan = !window.contains(spec.roi());
    const auto shown = [&](int channel) {
        return subimage == beauty.subimage && std::ranges::contains(beauty.channels, channel);
    };
    // Doubles hold 32-bit object IDs exactly. Channels are read in groups, to bound the memory.
    constexpr size_t mostValues = size_t{1} << 26;
    const auto group =
        static_cast<int>(std::clamp<size_t>(mostValues / std::max<size_t>(spec.image_pixels(), 1), 1, 64));
    std::vector<double> values;
    for (int first = 0; first < spec.nchannels;) {
        if (shown(first) && !overscan) {
            ++first;
            continue;
        }
        const int count = std::min(group, spec.nchannels - first);
        values.resize(spec.image_pixels() * static_cast<size_t>(count));
        if (!input.read_image(subimage, 0, first, first + count, OIIO::TypeDesc::DOUBLE, values.data())) {
            throw InputError("{}", input.geterror());
        }
        for (int index = 0; index < count; ++index) {
            const int channel = first + index;
            if (shown(channel) && !overscan) continue;
            std::string name = fullChannelName(spec, channel);
            if (shown(channel)) name += " outside the display window";
            if (subimage > 0 && (!isOpenExr(input) || hashes.contains(name)))
                name += fmt::format(" of image {}", subimage + 1);
            hashes[name] = hashChannel(values.data() + index, count, spec.roi(), window, shown(channel));
        }
        first += count;
    }
}

}  // namespace

BeautyLayer findBeautyLayer(OIIO::ImageInput& input) {
    if (auto named = isOpenExr(input) ? findNamedLayer(input) : std::nullopt) return std::move(*named);
    const OIIO::ImageSpec spec = input.spec(0);
    if (spec.nchannels == 2) return {0, {0, 1}};
    if (spec.nchannels < 3) return {0, {0}};
    return {0, spec.alpha_channel == 3 ? std::vector{0, 1, 2, 3} : std::vector{0, 1, 2}};
}

OIIO::ROI displayWindow(const OIIO::ImageInput& input, const OIIO::ImageSpec& spec) {
    return isOpenExr(input) ? spec.roi_full() : spec.roi();
}

ChannelHashes hashUnshownChannels(OIIO::ImageInput& input) {
    const BeautyLayer beauty = findBeautyLayer(input);
    ChannelHashes hashes;
    for (int subimage = 0; input.seek_subimage(subimage, 0); ++subimage) hashSubimage(input, subimage, beauty, hashes);
    input.geterror();  // Seeking past the last subimage may leave an error behind.
    return hashes;
}

}  // namespace rl
