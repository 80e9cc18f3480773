#pragma once

#include "core/base/hash.hpp"
#include "core/options/scene_request.hpp"
#include "core/options/toml.hpp"

/// What the tables of a suite and of a job list share: a scene, a preset, a config, any options, and a matrix.
/// A caller reads its own keys first, since every key that is left must be an option.
namespace rl {

/// One combination of a matrix's values.
struct Variant {
    SceneRequest request;
    std::vector<std::pair<std::string, std::string>> labels;  ///< Each axis's key and value, fit for a file's name.

    /// Puts each label in place of its {KEY}, or else after a dash at the end. Fails at `source` for any other braces.
    [[nodiscard]] std::string expand(std::string pattern, const TomlValue& source) const;
};

/// What the [defaults] table gives to every other.
SceneRequest readDefaults(const TomlValue& table);

/// Every variant of the table, with the last axis varying fastest. `commandLine` outranks the table.
std::vector<Variant> readVariants(const TomlValue& table, const SceneRequest& defaults,
                                  const OptionLayers& commandLine);

/// Adds what was asked for to a fingerprint of the whole run, which shards must share. Paths may differ by machine.
void addToPlan(Hash& plan, const std::string& name, const SceneRequest& request);

}  // namespace rl
