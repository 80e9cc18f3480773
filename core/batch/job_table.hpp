#pragma once

#include "core/base/hash.hpp"
#include "core/io/protected_inputs.hpp"
#include "core/options/scene_request.hpp"
#include "core/options/toml.hpp"

/// What the tables of a suite and of a job list share: a scene, a preset, a config, any options, and a matrix.
/// A caller reads its own keys first, since every key that is left must be an option.
/// The scenes and configs that the tables name are added to `inputs`.
namespace rl {

/// One combination of a matrix's values.
struct Variant {
    SceneRequest request;
    std::vector<std::pair<std::string, std::string>> labels;  ///< Each axis's key, and its value as a file name.

    /// Puts each label in place of its {KEY}, or else after a dash at the end. Fails at `source` for any other braces.
    [[nodiscard]] std::string expand(std::string pattern, const TomlValue& source) const;
};

/// Reads the [defaults] table, which every case or job starts from.
SceneRequest readDefaults(const TomlValue& table, ProtectedInputs& inputs);

/// Every variant of the table, with the last axis varying fastest. `commandLine` outranks the table.
std::vector<Variant> readVariants(const TomlValue& table, const SceneRequest& defaults, const OptionLayers& commandLine,
                                  ProtectedInputs& inputs);

/// Adds a job to the hash that all the shards of a run must agree on. It leaves out folders, which may differ from one
/// machine to the next.
void addToPlan(Hash& plan, const std::string& name, const SceneRequest& request);

}  // namespace rl
