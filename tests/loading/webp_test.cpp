#include "core/io/webp.hpp"

#include <gmock/gmock.h>

#include "core/base/error.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"

namespace rl {

TEST(Webp, AlphaIsNotMultipliedIn) {
    const char* file = REFLECTLAB_SOURCE_DIR "/tests/loading/files/translucent.webp";
    const auto stored = testing::ElementsAre(200, 100, 50, 64, 200, 100, 50, 64);
    const std::string bytes = readOwnFile(file);
    EXPECT_THAT(readTexture(file).values, stored);
    EXPECT_THAT(decodeTexture(std::as_bytes(std::span(bytes)), "a").values, stored);
    EXPECT_THROW(decodeWebp(bytes.substr(0, bytes.size() / 2), "a"), InputError);
}

}  // namespace rl
