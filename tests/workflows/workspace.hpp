#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <nlohmann/json.hpp>

#include "core/base/text.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"
#include "core/report/report.hpp"
#include "tests/support/scratch_folder.hpp"

namespace rl {

/// A folder with scene.toml, an unlit red cube above a metal floor, in which to run the program as a user would.
class Workspace : public ScratchFolder {
public:
    struct Outcome {
        int code;
        std::string out;
        std::string err;
    };

    explicit Workspace(double floorRoughness = 0) { writeScene(floorRoughness); }

    void writeScene(double floorRoughness) const {
        write("scene.toml", fmt::format(R"(
            options = {{ size = "64x36", lights = "file", tonemap = "none", probe.resolution = 16, sdf.voxels = 2000 }}
            camera = {{ position = [0, 1.5, 4], target = [0, 0, 0] }}
            [[shape]]
            type = "plane"
            size = 6
            material = {{ color = [1, 1, 1], metallic = 1, roughness = {} }}
            [[shape]]
            type = "box"
            position = [0, 0.7, 0]
            material = {{ color = [1, 0, 0], unlit = true }})",
                                        floorRoughness));
    }

    Outcome shell(const std::string& command) const {
        const std::string line = fmt::format("cd {} && {} >stdout 2>stderr", shellQuote(path().string()), command);
        const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): users run it from a shell.
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, readFile(path() / "stdout"), readFile(path() / "stderr")};
    }

    Outcome run(const std::string& arguments) const { return shell(shellQuote(REFLECTLAB_PROGRAM) + ' ' + arguments); }

    [[nodiscard]] Json json(const std::string& file) const { return Json::parse(readFile(path() / file)); }
    [[nodiscard]] Image8 image(const std::string& file) const { return std::get<Image8>(readPicture(path() / file)); }
};

MATCHER(Succeeds, "") {
    *result_listener << "exit code " << arg.code << ": " << arg.err;
    return arg.code == 0;
}

inline double reflectiveError(const Json& result) { return result.at("error").at("flip_reflective"); }

}  // namespace rl
