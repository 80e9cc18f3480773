#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "core/image/image.hpp"
#include "core/io/codecs/codec.hpp"
#include "core/io/protected_inputs.hpp"

/// Image files, in the formats of codecs/ and any other of OpenImageIO's. Readers throw InputError. Writers are atomic
/// (see files.hpp), take the format from the extension, and throw OutputError. All may be called from several threads.
namespace rl {

/// What the bytes of a texture mean. Only a float file needs converting, and only for `srgb`.
enum class TextureEncoding { srgb, linear };

/// Always RGBA.
Image8 readTexture(const std::filesystem::path& path, TextureEncoding encoding = TextureEncoding::srgb);
/// The same for a file held in memory. `name` is for messages.
Image8 decodeTexture(std::span<const std::byte> bytes, std::string_view name,
                     TextureEncoding encoding = TextureEncoding::srgb);

/// Linear RGB or RGBA; an integer file is decoded from sRGB.
ImageF readLinearImage(const std::filesystem::path& path);

/// The file's own values, at their own precision.
Picture readPicture(const std::filesystem::path& path);

/// An image as a viewer shows it, which is how images are compared.
struct ViewedImage {
    Picture picture;        ///< Turned as the file's orientation says. Textures ignore that, as glTF requires.
    ChannelHashes unshown;  ///< What the file holds beside the picture.
};

ViewedImage viewImage(const std::filesystem::path& path);

/// Whether the extension is that of a readable image format.
bool hasImageExtension(const std::filesystem::path& path);
/// Whether the extension is that of a format that holds linear floats: EXR or Radiance HDR.
bool isFloatFormat(const std::filesystem::path& path);
/// Throws InputError unless the extension is that of a writable format, then calls `prepareOutput`.
void prepareImageOutput(const std::filesystem::path& path, const ProtectedInputs& inputs);

/// Takes sRGB-encoded values, and decodes them for a float format.
void writeImage(const std::filesystem::path& path, const Image8& image, const ProtectedInputs& inputs);
/// Takes linear values, and clamps and encodes them for an integer format. EXR keeps all 32 bits of every channel.
void writeImage(const std::filesystem::path& path, const ImageF& image, const ProtectedInputs& inputs);
/// Calls the `writeImage` that suits the picture's type.
void writePicture(const std::filesystem::path& path, const Picture& picture, const ProtectedInputs& inputs);

/// A PNG to be kept in a repository: slower and smaller than `writeImage`'s, with a description in ASCII.
void writeArchivedPng(const std::filesystem::path& path, const Image8& image, const std::string& description,
                      const ProtectedInputs& inputs);
/// Empty if the file has none, or cannot be read.
std::string readPngDescription(const std::filesystem::path& path);

/// The bytes of a file in the format of `extension`, such as ".png" or ".jpg".
std::string encodeImage(const Image8& image, const std::string& extension = ".png");

/// An animation that loops. The frames are RGB, of one size.
void writeGif(const std::filesystem::path& path, std::span<const Image8> frames, double framesPerSecond,
              const ProtectedInputs& inputs);

}  // namespace rl
