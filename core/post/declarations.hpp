#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rl {

/// A global `uniform` or `out` variable of an effect.
struct Declaration {
    std::string name;
    std::string type;
    bool isOutput = false;
    bool hasDefault = false;
    int line = 0;
};

struct EffectSource {
    /// Line for line the same, less comments, #version and layouts. Outputs have become plain globals.
    std::string code;
    std::vector<Declaration> declarations;
    bool namesEntryPoint = false;
    int discardLine = 0;  ///< Of the first `discard`, or 0.
};

/// Finds what an effect's GLSL takes and gives. Mistakes in it are left for the compiler.
EffectSource scanEffect(std::string_view glsl);

}  // namespace rl
