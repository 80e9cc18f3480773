#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/io/protected_inputs.hpp"

namespace rl {

/// What loading read, and what the user should know about it. No list holds an entry twice.
struct LoadRecord {
    std::vector<std::filesystem::path> inputs;  ///< Every file that was read.
    std::vector<std::string> sources;           ///< Each model's name, format, units and animations, in words.
    std::vector<std::string> notes;             ///< What was approximated or left out. Loading has logged each.
    std::vector<std::string> missingTextures;   ///< As the model names them. They are among the notes too.
    /// The folder and the name of each search for a file, whether or not it found one.
    std::set<std::pair<std::filesystem::path, std::string>> searches;
    /// If it is set, each input is added to it at once, so that the file is protected even if loading then fails.
    ProtectedInputs* protection = nullptr;

    /// Calls `findReferencedFile`, records the search, and notes a file that was found elsewhere.
    std::optional<std::filesystem::path> findFile(const std::filesystem::path& folder, std::string_view reference);
    void addInput(const std::filesystem::path& file);
    void addMissingTexture(const std::string& name);
    void addNote(const std::string& text);

    template <class... Args>
    void note(fmt::format_string<Args...> format, Args&&... args) {
        addNote(fmt::format(format, std::forward<Args>(args)...));
    }
};

}  // namespace rl
