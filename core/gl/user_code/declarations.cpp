#include "core/gl/user_code/declarations.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <span>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace rl {
namespace {

/// A word or a mark in the code, through which it can be blanked.
struct Token {
    std::span<char> letters;
    int line = 0;
    int nesting = 0;    ///< The brackets around it. A bracket lies outside its own pair.
    int directive = 0;  ///< The line where its preprocessor directive starts, or 0.

    [[nodiscard]] std::string_view text() const { return {letters.data(), letters.size()}; }
    [[nodiscard]] bool isWord() const {
        return std::isalpha(static_cast<unsigned char>(letters[0])) != 0 || letters[0] == '_';
    }
};

void blank(std::span<char> letters) {
    std::ranges::replace_if(letters, [](char letter) { return letter != '\n'; }, ' ');
}

/// Drivers differ on a byte order mark and on carriage returns.
std::string plainLines(std::string_view glsl) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    std::string code(glsl.substr(glsl.starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
    if (!code.contains('\n')) std::ranges::replace(code, '\r', '\n');
    std::erase(code, '\r');
    return code + '\n';
}

/// They also differ on what a comment may hold.
std::string withoutComments(std::string code) {
    for (size_t at = 0; at < code.size(); ++at) {
        const std::string_view rest = std::string_view(code).substr(at);
        if (rest.starts_with("//") || rest.starts_with("#version")) {
            blank({&code[at], rest.find('\n')});
        } else if (rest.starts_with("/*") && rest.find("*/", 2) != std::string_view::npos) {
            blank({&code[at], rest.find("*/", 2) + 2});
        }
    }
    return code;
}

std::vector<Token> tokenize(std::string& code) {
    const auto inWord = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    std::vector<Token> tokens;
    int line = 1;
    int nesting = 0;
    int directive = 0;
    for (auto at = code.begin(); at != code.end();) {
        const auto end = std::max(std::find_if_not(at, code.end(), inWord), at + 1);
        if (*at == '\n') {
            ++line;
            if (directive > 0 && at[-1] != '\\') directive = 0;
        } else if (std::isspace(static_cast<unsigned char>(*at)) == 0) {
            if (*at == '#' && directive == 0) directive = line;
            if (directive == 0 && (*at == ')' || *at == '}')) --nesting;
            tokens.push_back({{at, end}, line, nesting, directive});
            if (directive == 0 && (*at == '(' || *at == '{')) ++nesting;
        }
        at = end;
    }
    return tokens;
}

void addGlobal(const Token& name, std::span<const Token> definition, UserCode& source) {
    std::set<std::string>& words = source.globals[std::string(name.text())];
    for (size_t i = 1; i < definition.size(); ++i) {
        if (definition[i].isWord() && definition[i - 1].text() != ".") words.emplace(definition[i].text());
    }
}

/// A statement's names follow a type or a comma, outside any brackets.
void findGlobals(std::span<const Token> statement, UserCode& source) {
    for (size_t i = 1; i + 1 < statement.size(); ++i) {
        const Token& before = statement[i - 1];
        if (statement[i].nesting == 0 && statement[i].isWord() && (before.isWord() || before.text() == ",") &&
            std::string_view("(=;[,{").contains(statement[i + 1].text())) {
            // Variables that are declared together do not use each other.
            addGlobal(statement[i], statement[i + 1].text() == "(" ? statement.subspan(i) : statement.first(0), source);
        }
    }
}

void findMacros(std::span<const Token> tokens, UserCode& source) {
    for (auto token = tokens.begin(); tokens.end() - token > 2; ++token) {
        if (token->text() != "#" || token[1].text() != "define") continue;
        const auto end =
            std::find_if(token, tokens.end(), [&](const Token& other) { return other.directive != token->directive; });
        if (end - token > 2) addGlobal(token[2], {token + 2, end}, source);
    }
}

/// Reads a global statement like `layout(location = 1) out highp float a, b = 2;`.
void scanStatement(std::span<const Token> statement, UserCode& source) {
    std::vector<Token> outer;
    std::ranges::copy_if(statement, std::back_inserter(outer), [](const Token& token) {
        return token.nesting == 0 && token.text() != "lowp" && token.text() != "mediump" && token.text() != "highp";
    });
    const auto storage = std::ranges::find_if(
        outer, [](const Token& token) { return token.text() == "uniform" || token.text() == "out"; });
    if (outer.end() - storage < 4) return;
    const bool isOutput = storage->text() == "out";
    for (auto name = storage + 2; name + 1 != outer.end(); ++name) {
        if (name != storage + 2 && name[-1].text() != ",") continue;
        const std::string_view next = name[1].text();
        const auto end = std::find_if(name, outer.end() - 1, [](const Token& token) { return token.text() == ","; });
        const std::string_view initializer(name[1].letters.data(), end->letters.data());
        source.declarations.push_back({.name = std::string(name->text()),
                                       .type = std::string(storage[1].text()) + (next == "[" ? "[]" : ""),
                                       .isOutput = isOutput,
                                       .initializer = std::string(next == "=" ? trim(initializer.substr(1)) : ""),
                                       .line = name->line});
    }
    blank({statement.front().letters.data(), storage->letters.data()});
    if (isOutput) blank(storage->letters);
}

}  // namespace

bool UserCode::reaches(const std::string& global, const std::string& word) const {
    std::set<std::string> seen{global};
    for (std::vector<std::string> open{global}; !open.empty();) {
        const auto definition = globals.find(open.back());
        open.pop_back();
        if (definition == globals.end()) continue;
        for (const std::string& used : definition->second) {
            if (used == word) return true;
            if (seen.insert(used).second) open.push_back(used);
        }
    }
    return false;
}

std::string readShaderFile(const std::filesystem::path& file) {
    constexpr uintmax_t maxBytes = 1 << 20;
    std::error_code error;
    const uintmax_t bytes = std::filesystem::file_size(file, error);
    if (error) throw InputError("cannot read {}: {}.", file.string(), error.message());
    if (bytes > maxBytes) throw InputError("{} is over the limit of 1 MiB for a shader.", file.string());
    std::ifstream stream(file, std::ios::binary);
    std::string text(bytes, '\0');
    if (!stream.read(text.data(), static_cast<std::streamsize>(bytes)))
        throw InputError("cannot read {}: {}.", file.string(), std::generic_category().message(errno));
    if (text.contains('\0')) throw InputError("{} must be GLSL, saved as UTF-8.", file.string());
    return text;
}

UserCode scanUserCode(std::string_view glsl) {
    const std::string text = plainLines(glsl);
    UserCode source{withoutComments(text)};
    std::vector<Token> tokens = tokenize(source.code);
    for (const Token& token : tokens) {
        if (token.isWord()) source.firstLines.emplace(token.text(), token.line);
    }
    findMacros(tokens, source);
    std::erase_if(tokens, [](const Token& token) { return token.directive > 0; });
    for (auto first = tokens.begin(), token = first; token != tokens.end(); ++token) {
        if (token->nesting != 0 || (token->text() != ";" && token->text() != "}")) continue;
        findGlobals({first, token + 1}, source);
        scanStatement({first, token + 1}, source);
        first = token + 1;
    }
    const std::vector<std::string> lines = split(text, '\n');
    for (Declaration& declaration : source.declarations) {
        const std::string& line = lines.at(static_cast<size_t>(declaration.line - 1));
        if (line.contains("//")) declaration.comment = trim(line.substr(line.find("//") + 2));
    }
    return source;
}

}  // namespace rl
