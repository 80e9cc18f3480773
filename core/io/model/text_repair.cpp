#include "core/io/model/text_repair.hpp"
#include "core/base/text.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/io/files.hpp"

namespace rl {

std::string readPlainText(const std::filesystem::path& file) {
    std::string text = readFile(file);
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw InputError("{} is UTF-16 text; save it as UTF-8", file.filename().string());
    }
    return text;
}

std::string repairCollada(std::string_view text) {
    std::string repaired;
    repaired.reserve(text.size());
    for (size_t tagEnd = text.find('>'); tagEnd != std::string_view::npos; tagEnd = text.find('>')) {
        repaired += text.substr(0, tagEnd + 1);
        text.remove_prefix(tagEnd + 1);
        const size_t content = text.find_first_not_of(" \t\r\n");
        if (content != std::string_view::npos && std::string_view("0123456789+-.").contains(text[content])) {
            text.remove_prefix(content);
        }
    }
    return repaired += text;
}

std::string repairStl(std::string_view text) {
    std::string repaired;
    for (size_t end = text.find("endsolid"); end != std::string_view::npos; end = text.find("endsolid")) {
        const std::string_view solid = text.substr(0, std::min(text.find_first_of("\r\n", end), text.size()));
        if (solid.contains("vertex")) repaired += solid;
        text.remove_prefix(solid.size());
    }
    repaired += text;
    if (!repaired.contains("vertex")) throw InputError("it has no triangles");
    return std::string(trim(repaired)) + '\n';
}

}  // namespace rl
