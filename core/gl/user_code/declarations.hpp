#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

/// GLSL that users write: effects and methods.
namespace rl {

/// A global `uniform` or `out` variable.
struct Declaration {
    std::string name;
    std::string type;
    bool isOutput = false;
    std::string initializer;  ///< The text of its default, if it has one.
    std::string comment;      ///< What follows // on its line.
    int line = 0;
};

struct UserCode {
    /// Line for line the same, less comments, #version and layouts. Outputs have become plain globals.
    std::string code;
    std::vector<Declaration> declarations;
    /// Each global function, variable, type and macro, with the words in its definition.
    std::map<std::string, std::set<std::string>> globals;
    std::map<std::string, int> firstLines;  ///< Of every word.

    /// Whether a global's definition has the word, or that of any global which it uses.
    [[nodiscard]] bool reaches(const std::string& global, const std::string& word) const;
};

/// Throws InputError if the file cannot be read, or cannot be GLSL.
std::string readShaderFile(const std::filesystem::path& file);

/// Finds what the GLSL takes and gives. Mistakes in it are left for the compiler.
UserCode scanUserCode(std::string_view glsl);

}  // namespace rl
