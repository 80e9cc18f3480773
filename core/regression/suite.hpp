#pragma once

#include "core/image/tolerance.hpp"
#include "core/io/protected_inputs.hpp"
#include "core/options/scene_request.hpp"
#include "core/regression/timing_gate.hpp"
#include "core/regression/work_gate.hpp"

namespace rl {

struct Case {
    std::string name;  ///< A relative path that stays within its folder, unique in any letter case.
    SceneRequest request;
    std::filesystem::path mask;  ///< May be empty.
    Tolerance tolerance = driverNoiseTolerance();
    TimingRules timing;
    double maxWorkIncrease = defaultMaxWorkIncrease;
    bool perDevice = false;
};

struct Suite {
    std::filesystem::path file;
    std::filesystem::path references;
    std::vector<Case> cases;  ///< At least one.
};

/// Reads the format of docs/regression.md. `commandLine` outranks the file's options. Throws InputError.
/// The suite, and the scenes, configs and masks that it names, are added to `inputs`.
Suite readSuite(const std::filesystem::path& file, const OptionLayers& commandLine, ProtectedInputs& inputs);

}  // namespace rl
