#pragma once

#include <filesystem>

#include "core/io/codecs/codec.hpp"

namespace rl {

/// Every format of OpenImageIO's that has no Codec. Its functions fail as a Codec's do. Extensions are in lower case,
/// with the dot.
class OtherFormats {
public:
    virtual ~OtherFormats() = default;

    [[nodiscard]] virtual bool reads(const std::string& extension) const = 0;
    [[nodiscard]] virtual bool writes(const std::string& extension) const = 0;

    /// Of an OpenEXR file, it reads the beauty layer within the display window.
    [[nodiscard]] virtual Picture read(const std::filesystem::path& file) const = 0;
    [[nodiscard]] virtual ImageExtras extras(const std::filesystem::path& file) const = 0;
    /// Knows only the formats that models embed.
    [[nodiscard]] virtual Picture decode(std::string_view bytes) const = 0;

    [[nodiscard]] virtual std::string encode(const Image8& image, const std::string& extension) const = 0;
    [[nodiscard]] virtual std::string encode(const ImageF& image, const std::string& extension) const = 0;
};

/// Loads the module that core/oiio builds, on first use: OpenImageIO brings 260 libraries, which take longer to load
/// than a small picture takes to render. Throws InputError if the module is missing.
const OtherFormats& otherFormats();

/// The module's one export.
extern "C" [[gnu::visibility("default")]] const OtherFormats* reflectlabOtherFormats();

}  // namespace rl
