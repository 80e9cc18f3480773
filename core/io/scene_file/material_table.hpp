#pragma once

#include "core/io/model/texture_set.hpp"
#include "core/io/schema/vocabulary.hpp"
#include "core/options/toml.hpp"

/// The keys that describe a material, in [[material]] or inline.
namespace rl::scene_file {

schema::Json materialSchema();

/// Asks for the table's textures, so that those of many tables can be decoded together.
void requestTextures(const TomlValue& table, TextureSet& textures);

/// Sets the properties that the table gives, and leaves the rest.
void applyMaterialTable(const TomlValue& table, TextureSet& textures, Material& material);

}  // namespace rl::scene_file
