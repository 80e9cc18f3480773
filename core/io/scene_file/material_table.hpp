#pragma once

#include "core/io/model/texture_set.hpp"
#include "core/options/toml.hpp"

namespace rl {

/// Linear [r, g, b], one number for grey, or sRGB as "#rrggbb".
vec3 readColor(const TomlValue& value, float max);

/// Asks for the table's textures, so that those of many tables can be decoded together.
void requestTextures(const TomlValue& table, TextureSet& textures);

/// Sets the properties that the table gives, and leaves the rest.
void applyMaterialTable(const TomlValue& table, TextureSet& textures, Material& material);

}  // namespace rl
