#include "cli/commands.hpp"
#include "core/describe/schemas/schemas.hpp"

namespace rl::cli {

ExitCode schemaCommand(CommandLine& line) {
    std::string format;
    line.text({"FORMAT", "", "One of config, scene, suite, jobs or report", true, schemaNames()}, format);
    line.example("reflectlab schema scene > scene.schema.json");
    line.parse();

    fmt::print("{}", schemaText(format));
    return ExitCode::success;
}

}  // namespace rl::cli
