#include "core/io/model/obj_repair.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/io/files.hpp"
#include "core/io/model/file_search.hpp"
#include "core/io/model/limits.hpp"
#include "core/io/model/text_repair.hpp"

namespace rl {
namespace {

constexpr std::string_view mergedLibrary = "repaired-materials.mtl";

std::string_view takeWord(std::string_view& text) {
    const std::string_view word(
        text.begin(), std::ranges::find_if(text, [](char letter) { return letter == ' ' || letter == '\t'; }));
    text = trim(text.substr(word.size()));
    return word;
}

/// A word, or several in quotes.
std::string_view takeName(std::string_view& text) {
    const size_t end = text.starts_with('"') || text.starts_with('\'') ? text.find(text[0], 1) : std::string_view::npos;
    if (end == std::string_view::npos) return takeWord(text);
    const std::string_view name = text.substr(1, end - 1);
    text = trim(text.substr(end + 1));
    return name;
}

/// Cuts at the first # that has a blank before it and no digit after it. Names such as "Material #25" and "oak#2.png"
/// are common.
std::string_view withoutComment(std::string_view text) {
    for (size_t at = text.find('#', 1); at != std::string_view::npos; at = text.find('#', at + 1)) {
        const bool numbers = at + 1 < text.size() && text[at + 1] >= '0' && text[at + 1] <= '9';
        if ((text[at - 1] == ' ' || text[at - 1] == '\t') && !numbers) return trim(text.substr(0, at));
    }
    return text;
}

/// The file's name in a statement, without quotes or a comment. What looks like a comment may be part of the name.
std::string_view fileNameIn(std::string_view text, const std::filesystem::path& folder) {
    if (findReferencedFile(folder, text)) return text;
    std::string_view rest = text = withoutComment(text);
    const std::string_view name = takeName(rest);
    return rest.empty() ? name : text;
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
    map.file = fileNameIn(text, folder);
    return map;
}

/// Blender's exporters write a roughness r as Ns = scale * (1 - r)^2. Returns that scale, or nothing if the library
/// holds ordinary Phong exponents. The headers are the first lines of the two files.
std::optional<float> blenderExponentScale(std::string_view objHeader, std::string_view mtlHeader) {
    if (!mtlHeader.contains("# Blender")) return std::nullopt;
    // The exporter of Blender 3.2 and later gives its version in the library. The older one gives it in the OBJ file.
    if (!mtlHeader.contains("# Blender MTL")) return 1000;
    constexpr std::string_view versionPrefix = "# Blender v";
    const size_t start = objHeader.find(versionPrefix);
    if (start == std::string_view::npos) return 900;
    const double version = parseNumber(objHeader.substr(start + versionPrefix.size(), 3)).value_or(3);
    if (version < 2.8) return std::nullopt;
    return version < 3.1 ? 900 : 1000;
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
    std::string flush(std::optional<float> blenderScale) {
        if (values_.contains("d")) values_.erase("tr");  // Exporters disagree on which way Tr runs.
        if (blenderScale && values_.contains("ns")) undoBlenderExport(*blenderScale);
        std::string text;
        for (const auto& [keyword, value] : std::exchange(values_, {})) {
            text += keyword.starts_with('k') || keyword == "tf" || keyword == "ps"
                        ? fmt::format("{} {} {} {}\n", spellings.at(keyword), value.x, value.y, value.z)
                        : fmt::format("{} {}\n", spellings.at(keyword), value.x);
        }
        return text;
    }

private:
    /// Blender writes its roughness into Ns and, under illum 3 or 6, its metalness into Ka.
    void undoBlenderExport(float exponentScale) {
        const float model = values_.contains("illum") ? values_["illum"].x : 2;
        const bool metal = (model == 3 || model == 6) && values_.contains("ka");
        values_.try_emplace("pr", 1 - std::sqrt(std::clamp(values_["ns"].x / exponentScale, 0.0F, 1.0F)));
        values_.try_emplace("pm", metal ? values_["ka"].x : 0);
    }

    inline static const std::map<std::string, std::string_view> spellings{
        {"ka", "Ka"},       {"kd", "Kd"}, {"ks", "Ks"},   {"ke", "Ke"}, {"ns", "Ns"},
        {"ni", "Ni"},       {"d", "d"},   {"tr", "Tr"},   {"pr", "Pr"}, {"pm", "Pm"},
        {"illum", "illum"}, {"pc", "Pc"}, {"pcr", "Pcr"}, {"ps", "Ps"}, {"tf", "Tf"}};
    std::map<std::string, vec3> values_;
};

/// The libraries that a `mtllib` statement names: one with spaces in its name, or several.
std::vector<std::filesystem::path> findLibraries(const std::filesystem::path& obj, std::string_view names,
                                                 LoadRecord& record) {
    names = fileNameIn(names, obj.parent_path());
    if (const auto whole = record.findFile(obj.parent_path(), names)) return {*whole};
    std::vector<std::filesystem::path> found;
    std::vector<std::string_view> missing;
    for (std::string_view rest = names; !rest.empty();) {
        const std::string_view name = takeName(rest);
        const auto path = record.findFile(obj.parent_path(), name);
        path ? found.push_back(*path) : missing.push_back(name);
    }
    if (found.empty()) {
        // The two files are often renamed together.
        if (const auto twin = record.findFile(obj.parent_path(), obj.stem().string() + ".mtl")) {
            record.note("material library '{}' was not found, so '{}' is taken", names, twin->filename().string());
            return {*twin};
        }
        missing = {names};
    }
    for (const std::string_view name : missing) {
        record.missingTextures.emplace_back(name);
        record.note("material library '{}' was not found, so its materials are plain grey", name);
    }
    return found;
}

/// Rewrites one library, and adds its texture statements to `maps`.
std::string repairMtl(std::string_view text, std::string_view objText, const std::filesystem::path& folder,
                      MtlMaps& maps, LoadRecord& record) {
    static const std::map<std::string, std::string_view> mapSpellings{
        {"map_kd", "map_Kd"}, {"map_ke", "map_Ke"}, {"map_ks", "map_Ks"}, {"map_ns", "map_Ns"},
        {"map_d", "map_d"},   {"map_pr", "map_Pr"}, {"map_pm", "map_Pm"}, {"map_bump", "bump"},
        {"bump", "bump"},     {"norm", "norm"},     {"map_kn", "norm"}};
    const std::optional<float> blenderScale = blenderExponentScale(objText.substr(0, 24), text.substr(0, 24));
    std::string repaired;
    MtlNumbers numbers;
    forEachStatement(text, [&](std::string_view word, std::string_view rest, std::string_view) {
        std::string keyword = lowercase(word);
        if (blenderScale && keyword == "map_ns") keyword = "map_pr";
        if (blenderScale && keyword.ends_with("refl")) keyword = "map_pm";
        if (keyword == "newmtl") {
            repaired += numbers.flush(blenderScale) + fmt::format("newmtl {}\n", rest);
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
    return repaired + numbers.flush(blenderScale);
}

/// assimp does not count a number such as .5, and then drops the whole vertex, which shifts every later index. It does
/// the same with a vertex whose colour has an alpha.
void appendVertex(std::string_view keyword, std::string_view numbers, std::string& obj) {
    constexpr size_t mostNumbers = 6;  // A position and a colour.
    constexpr auto isBlank = [](char letter) { return letter == ' ' || letter == '\t'; };
    obj += keyword;
    size_t count = 0;
    for (const char* start = numbers.begin(); start != numbers.end() && *start != '#'; ++count) {
        const std::string_view word(start, std::find_if(start, numbers.end(), isBlank));
        start = std::find_if_not(word.end(), numbers.end(), isBlank);
        const bool startsWithDigit = word[0] >= '0' && word[0] <= '9';
        // The letters start "nan" and "inf".
        if (!startsWithDigit && std::string_view("-+.nNiI").find(word[0]) == std::string_view::npos) {
            throw InputError("'{}' is not a number, in '{} {:.80}'", word, keyword, numbers);
        }
        if (count >= mostNumbers) continue;
        obj += ' ';
        if (word[0] == '.') obj += '0';
        obj += word;
    }
    if (keyword == "v" && count != 3 && count != 4 && count != 6 && count != 7) {
        throw InputError("the vertex 'v {:.80}' needs three coordinates, which a weight or a colour may follow",
                         numbers);
    }
    obj += '\n';
}

/// Removes each backslash that ends a line of numbers, and the line break after it. A path may end in one too.
void joinContinuedLines(std::string& text) {
    for (size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 1)) {
        const size_t end = text.find_first_not_of(" \t\r", at + 1);
        if (end == std::string::npos || text[end] != '\n') continue;
        const size_t lineStart = text.rfind('\n', at) + 1;
        const char first = text[text.find_first_not_of(" \t", lineStart)];
        if (first == 'v' || first == 'f') text.replace(at, end + 1 - at, end + 1 - at, ' ');
    }
}

/// Removes comments from the names of materials. A name that `newmtl` and `usemtl` spell alike is kept whole, since it
/// may hold a # of its own.
class MaterialNames {
public:
    explicit MaterialNames(std::string library) : library_(std::move(library)) {
        forEachStatement(library_, [&](std::string_view keyword, std::string_view name, std::string_view) {
            if (keyword == "newmtl") defined_.emplace(name);
        });
    }

    std::string_view use(std::string_view name) {
        return *used_.emplace(defined_.contains(name) ? name : withoutComment(name)).first;
    }

    /// The library with the names that were used. It leaves in `undefined` those that it lacks.
    std::string library(std::set<std::string, std::less<>>& undefined) const {
        undefined = used_;
        std::string text;
        forEachStatement(library_, [&](std::string_view keyword, std::string_view name, std::string_view line) {
            if (keyword != "newmtl") return text.append(line).push_back('\n');
            const std::string plain(used_.contains(name) ? name : withoutComment(name));
            text += fmt::format("newmtl {}\n", plain);
            undefined.erase(plain);
        });
        return text;
    }

private:
    std::string library_;
    std::set<std::string, std::less<>> defined_;
    std::set<std::string, std::less<>> used_;
};

/// All the libraries that an OBJ file names, as one.
std::string repairLibraries(const std::filesystem::path& file, std::string_view obj, MtlMaps& maps,
                            LoadRecord& record) {
    std::string library = "# All libraries\n";
    std::set<std::string_view> seen;
    constexpr std::string_view statement = "mtllib";
    // A search is far quicker than a second walk through every vertex.
    for (size_t at = obj.find(statement); at != std::string_view::npos; at = obj.find(statement, at)) {
        const size_t start = obj.find_last_of("\r\n", at) + 1;
        at = std::min(obj.find_first_of("\r\n", at), obj.size());
        forEachStatement(obj.substr(start, at - start), [&](std::string_view keyword, std::string_view names, auto) {
            if (keyword != statement || names.empty() || !seen.insert(names).second) return;
            for (const auto& path : findLibraries(file, names, record)) {
                record.addInput(path);
                library += repairMtl(readPlainText(path), obj, path.parent_path(), maps, record);
            }
        });
    }
    return library;
}

}  // namespace

RepairedObj repairObj(const std::filesystem::path& file, LoadRecord& record) {
    std::string original = readPlainText(file);
    joinContinuedLines(original);
    RepairedObj repaired;
    const size_t missingBefore = record.missingTextures.size();
    MaterialNames materials(repairLibraries(file, original, repaired.maps, record));
    std::string& obj = repaired.files[file.filename().string()] = fmt::format("mtllib {}\n", mergedLibrary);
    obj.reserve(obj.size() + original.size() + 1);
    std::unordered_set<std::string_view> objects;
    std::optional<std::string_view> newObject;
    forEachStatement(original, [&](std::string_view keyword, std::string_view rest, std::string_view line) {
        if (keyword == "v" || keyword == "vt" || keyword == "vn") {
            appendVertex(keyword, rest, obj);
        } else if (keyword == "f" || keyword == "l" || keyword == "p") {
            obj.append(trim(line.substr(0, line.find('#')))).push_back('\n');
            if (keyword != "f" || !newObject) return;
            objects.insert(*std::exchange(newObject, std::nullopt));
            objectLimit.check(objects.size());  // assimp's time grows with the square of their number.
        } else if (keyword == "usemtl") {
            obj += fmt::format("usemtl {}\n", materials.use(rest));
        } else if (keyword != "mtllib") {
            if (keyword == "o" || keyword == "g") newObject = rest;
            obj.append(line).push_back('\n');
        }
    });
    std::set<std::string, std::less<>> undefined;
    repaired.files[std::string(mergedLibrary)] = materials.library(undefined);
    if (!undefined.empty() && record.missingTextures.size() == missingBefore) {
        record.note("{} material(s), such as '{}', are used but not defined, and are plain grey", undefined.size(),
                    *undefined.begin());
    }
    return repaired;
}

}  // namespace rl
