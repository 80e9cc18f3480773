#pragma once

#include "core/base/log.hpp"
#include "core/io/image_file.hpp"
#include "core/io/scene_loader.hpp"
#include "tests/support/input_error.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/vector_matchers.hpp"

namespace rl {

using testing::Contains;
using testing::HasSubstr;

/// Loads files that a test writes, as the commands would.
class Loading : public testing::Test {
protected:
    Loading() { log::setLevel(log::Level::error); }

    static LoadedScene load(const std::filesystem::path& file, const Overrides& flags = {}) {
        Settings settings;
        applySceneOptions(file, settings);
        return loadScene(file, settings.apply(flags));
    }

    LoadedScene load(const std::string& name, std::string_view contents, const Overrides& flags) const {
        return load(folder_.write(name, contents), flags);
    }

    [[nodiscard]] Scene sceneOf(const std::string& name, std::string_view contents) const {
        return load(name, contents, {}).at(0);
    }

    /// The message that refuses the file.
    [[nodiscard]] std::string refusal(const std::string& name, std::string_view contents,
                                      const Overrides& flags = {}) const {
        return inputError([&] { load(name, contents, flags); });
    }

    /// One row of RGBA texels.
    void writeTexture(const std::string& name, std::vector<uint8_t> texels) const {
        Image8 image(static_cast<int>(texels.size() / 4), 1, 4);
        image.values = std::move(texels);
        folder_.write(name, encodeImage(image));
    }

    ScratchFolder folder_;
};

/// The world position of a triangle's corner, counted through the whole mesh.
inline vec3 cornerOf(const Object& object, int corner) {
    const uvec3 triangle = object.mesh->triangles.at(static_cast<size_t>(corner / 3));
    return transformPoint(object.transform, object.mesh->positions[triangle[corner % 3]]);
}

}  // namespace rl
