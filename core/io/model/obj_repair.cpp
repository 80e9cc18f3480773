#include "core/io/model/obj_repair.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/io/files.hpp"
#include "core/io/model/file_search.hpp"

namespace rl {
namespace {

constexpr std::string_view mergedLibrary = "repaired-materials.mtl";

std::string_view takeWord(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text = trim(text.substr(word.size()));
    return word;
}

/// Calls `visit(keyword, rest, line)` with each line that is not blank, trimmed.
template <class Visit>
void forEachStatement(std::string_view text, const Visit& visit) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    while (!text.empty()) {
        const auto length = static_cast<size_t>(
            std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }) - text.begin());
        const std::string_view line = trim(text.substr(0, length));
        text.remove_prefix(std::min(length + 1, text.size()));
        std::string_view rest = line;
        const std::string_view keyword = takeWord(rest);
        if (!keyword.empty()) visit(keyword, rest, line);
    }
}

std::string readPlainText(const std::filesystem::path& file) {
    std::string text = readFile(file);
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw InputError("{} is UTF-16 text; save it as UTF-8", file.filename().string());
    }
    return text;
}

/// Takes up to `most` numbers off the front.
std::vector<float> takeNumbers(std::string_view& text, size_t most) {
    std::vector<float> numbers;
    while (numbers.size() < most) {
        std::string_view rest = text;
        const auto number = parseNumber(takeWord(rest));
        if (!number) break;
        numbers.push_back(static_cast<float>(std::clamp(*number, -1e30, 1e30)));
        text = rest;
    }
    return numbers;
}

MtlMap parseMap(std::string_view text, const std::filesystem::path& folder) {
    MtlMap map{folder};
    while (text.starts_with('-') && text.find_first_of(" \t") != std::string_view::npos) {
        const std::string option = lowercase(takeWord(text));
        const std::vector<float> numbers = takeNumbers(text, 3);
        if (numbers.empty()) {
            const bool on = lowercase(takeWord(text)) == "on";
            if (option == "-clamp") map.clamp = on;
            continue;
        }
        if (option == "-s") map.scale = {numbers[0], numbers.size() > 1 ? numbers[1] : 1};
        if (option == "-o") map.offset = {numbers[0], numbers.size() > 1 ? numbers[1] : 0};
        if (option == "-bm") map.bumpScale = numbers[0];
    }
    const bool quoted = text.size() > 1 && text.starts_with('"') && text.ends_with('"');
    map.file = quoted ? text.substr(1, text.size() - 2) : text;
    return map;
}

/// One material's numeric statements, by lower-case keyword.
class MtlNumbers {
public:
    void add(const std::string& keyword, std::string_view text, LoadRecord& record) {
        if (!spellings.contains(keyword)) return;
        std::string_view rest = trim(text.substr(0, text.find('#')));
        if (rest.find(',') != std::string_view::npos) {
            throw InputError("'{} {}' in its materials has a comma; numbers need a decimal point", keyword, text);
        }
        const std::vector<float> numbers = takeNumbers(rest, 3);
        if (numbers.empty()) return record.note("the MTL statement '{} {}' is not understood", keyword, text);
        values_[keyword] = numbers.size() == 3 ? vec3(numbers[0], numbers[1], numbers[2]) : vec3(numbers[0]);
    }

    /// Writes the statements and forgets them.
    std::string flush(bool fromBlender) {
        if (values_.contains("d")) values_.erase("tr");  // Exporters disagree on which way Tr runs.
        if (fromBlender && values_.contains("ns")) undoBlenderExport();
        std::string text;
        for (const auto& [keyword, value] : std::exchange(values_, {})) {
            text += keyword.starts_with('k')
                        ? fmt::format("{} {} {} {}\n", spellings.at(keyword), value.x, value.y, value.z)
                        : fmt::format("{} {}\n", spellings.at(keyword), value.x);
        }
        return text;
    }

private:
    /// Blender writes its roughness into Ns and, under illum 3 or 6, its metalness into Ka.
    void undoBlenderExport() {
        const float model = values_.contains("illum") ? values_["illum"].x : 2;
        const bool metal = (model == 3 || model == 6) && values_.contains("ka");
        values_.try_emplace("pr", 1 - std::sqrt(std::clamp(values_["ns"].x / 1000, 0.0F, 1.0F)));
        values_.try_emplace("pm", metal ? values_["ka"].x : 0);
    }

    inline static const std::map<std::string, std::string_view> spellings{
        {"ka", "Ka"}, {"kd", "Kd"}, {"ks", "Ks"}, {"ke", "Ke"}, {"ns", "Ns"},      {"ni", "Ni"},
        {"d", "d"},   {"tr", "Tr"}, {"pr", "Pr"}, {"pm", "Pm"}, {"illum", "illum"}};
    std::map<std::string, vec3> values_;
};

/// The libraries that a `mtllib` statement names: one with spaces in its name, or several.
std::vector<std::filesystem::path> findLibraries(const std::filesystem::path& obj, std::string_view names,
                                                 LoadRecord& record) {
    if (const auto whole = record.findFile(obj.parent_path(), names)) return {*whole};
    std::vector<std::filesystem::path> found;
    std::vector<std::string_view> missing;
    for (std::string_view rest = names; !rest.empty();) {
        const std::string_view name = takeWord(rest);
        const auto path = record.findFile(obj.parent_path(), name);
        path ? found.push_back(*path) : missing.push_back(name);
    }
    if (found.empty()) {
        // The two files are often renamed together.
        if (const auto twin = record.findFile(obj.parent_path(), obj.stem().string() + ".mtl")) return {*twin};
        missing = {names};
    }
    for (const std::string_view name : missing) {
        record.missingTextures.emplace_back(name);
        record.note("material library '{}' was not found, so its materials are plain grey", name);
    }
    return found;
}

}  // namespace

std::string repairMtl(std::string_view text, const std::filesystem::path& folder, MtlMaps& maps, LoadRecord& record) {
    static const std::map<std::string, std::string_view> mapSpellings{
        {"map_kd", "map_Kd"}, {"map_ke", "map_Ke"}, {"map_ks", "map_Ks"}, {"map_ns", "map_Ns"},
        {"map_d", "map_d"},   {"map_pr", "map_Pr"}, {"map_pm", "map_Pm"}, {"map_bump", "bump"},
        {"bump", "bump"},     {"norm", "norm"},     {"map_kn", "norm"}};
    const bool fromBlender = text.substr(0, 16).find("# Blender") != std::string_view::npos;
    std::string repaired;
    MtlNumbers numbers;
    forEachStatement(text, [&](std::string_view word, std::string_view rest, std::string_view) {
        std::string keyword = lowercase(word);
        if (fromBlender && keyword == "map_ns") keyword = "map_pr";
        if (fromBlender && keyword.ends_with("refl")) keyword = "map_pm";
        if (keyword == "newmtl") {
            repaired += numbers.flush(fromBlender) + fmt::format("newmtl {}\n", rest);
        } else if (repaired.empty()) {
            return;  // assimp would apply the statement to a null material.
        } else if (mapSpellings.contains(keyword)) {
            const MtlMap map = parseMap(rest, folder);
            if (map.file.empty()) return;
            const std::string name = fmt::format("map{}", maps.size());
            maps[name] = map;
            repaired += fmt::format("{} {}\n", mapSpellings.at(keyword), name);
        } else if (keyword.ends_with("refl") || keyword.ends_with("disp")) {
            record.note("MTL reflection and displacement maps are left out");
        } else {
            numbers.add(keyword, rest, record);
        }
    });
    return repaired + numbers.flush(fromBlender);
}

RepairedObj repairObj(const std::filesystem::path& file, LoadRecord& record) {
    const std::string original = readPlainText(file);
    RepairedObj repaired;
    std::string& library = repaired.files[std::string(mergedLibrary)] = "# All libraries\n";
    std::string& obj = repaired.files[file.filename().string()] = fmt::format("mtllib {}\n", mergedLibrary);
    obj.reserve(obj.size() + original.size() + 1);
    std::set<std::string_view> libraries;
    std::set<std::string_view> used;
    const size_t missingBefore = record.missingTextures.size();
    forEachStatement(original, [&](std::string_view keyword, std::string_view rest, std::string_view line) {
        if (keyword == "usemtl") used.insert(rest);
        if (keyword != "mtllib") {
            obj.append(line).push_back('\n');
        } else if (!rest.empty() && libraries.insert(rest).second) {
            for (const auto& path : findLibraries(file, rest, record)) {
                record.addInput(path);
                library += repairMtl(readPlainText(path), path.parent_path(), repaired.maps, record);
            }
        }
    });
    forEachStatement(library, [&](std::string_view keyword, std::string_view rest, std::string_view) {
        if (keyword == "newmtl") used.erase(rest);
    });
    if (!used.empty() && record.missingTextures.size() == missingBefore) {
        record.note("{} material(s), such as '{}', are used but not defined, and are plain grey", used.size(),
                    *used.begin());
    }
    return repaired;
}

}  // namespace rl
