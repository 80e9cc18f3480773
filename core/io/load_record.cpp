#include "core/io/load_record.hpp"

#include <algorithm>

#include "core/base/log.hpp"
#include "core/io/model/file_search.hpp"

namespace rl {
namespace {

template <class T>
bool addOnce(std::vector<T>& list, const T& entry) {
    if (std::ranges::contains(list, entry)) return false;
    list.push_back(entry);
    return true;
}

}  // namespace

std::optional<std::filesystem::path> LoadRecord::findFile(const std::filesystem::path& folder,
                                                          std::string_view reference) {
    if (!reference.empty()) searches.emplace(folder, reference);
    const auto found = findReferencedFile(folder, reference);
    if (!found) return std::nullopt;
    if (found->elsewhere) {
        note("'{}' is not where the model names it, so '{}' is taken, which may be another file of that name",
             reference, found->path.lexically_normal().lexically_proximate(folder.lexically_normal()).string());
    }
    return found->path;
}

void LoadRecord::addInput(const std::filesystem::path& file) {
    if (addOnce(inputs, file) && protection != nullptr) protection->add(file);
}

void LoadRecord::addMissingTexture(const std::string& name) {
    if (addOnce(missingTextures, name)) note("texture '{}' was not found, and is left out", name);
}

void LoadRecord::addNote(const std::string& text) {
    if (addOnce(notes, text)) log::warning("{}", text);
}

}  // namespace rl
