#pragma once

#include <map>

#include "core/gl/program.hpp"

namespace rl::gl {

/// A context's programs. Each is compiled once, whichever renderer asks for it.
class ProgramCache {
public:
    /// If REFLECTLAB_DUMP_SHADERS names a folder, each new source is also written there.
    Program& get(ProgramSource source);

    /// All the time spent on compiling so far.
    [[nodiscard]] double compileMs() const { return compileMs_; }

private:
    SamplerCache samplers_;
    double compileMs_ = 0;
    std::map<ProgramSource, std::unique_ptr<Program>> programs_;
};

}  // namespace rl::gl
