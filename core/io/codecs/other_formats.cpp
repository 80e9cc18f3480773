#include "core/io/codecs/other_formats.hpp"

#include "core/io/module.hpp"

namespace rl {

const OtherFormats& otherFormats() {
    static const OtherFormats* const formats = reinterpret_cast<decltype(&reflectlabOtherFormats)>(
        moduleExport(REFLECTLAB_OIIO_MODULE, "reflectlabOtherFormats", "formats other than PNG, JPEG and WebP"))();
    return *formats;
}

}  // namespace rl
