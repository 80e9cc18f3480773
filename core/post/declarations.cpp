#include "core/post/declarations.hpp"

#include <algorithm>
#include <cctype>
#include <span>

namespace rl {
namespace {

/// A word or a mark in the code, through which it can be blanked.
struct Token {
    std::span<char> letters;
    int line = 0;
    int nesting = 0;  ///< The brackets around it. A bracket lies outside its own pair.

    [[nodiscard]] std::string_view text() const { return {letters.data(), letters.size()}; }
};

void blank(std::span<char> letters) {
    std::ranges::replace_if(letters, [](char letter) { return letter != '\n'; }, ' ');
}

/// Drivers differ on a byte order mark, on carriage returns, and on what a comment may hold.
std::string plainCode(std::string_view glsl) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    std::string code(glsl.substr(glsl.starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
    if (!code.contains('\n')) std::ranges::replace(code, '\r', '\n');
    std::erase(code, '\r');
    code += '\n';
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

/// Leaves out preprocessor lines.
std::vector<Token> tokenize(std::string& code) {
    const auto inWord = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    std::vector<Token> tokens;
    int line = 1;
    int nesting = 0;
    bool inDirective = false;
    for (auto at = code.begin(); at != code.end();) {
        const auto end = std::max(std::find_if_not(at, code.end(), inWord), at + 1);
        if (*at == '\n') {
            ++line;
            inDirective = inDirective && at[-1] == '\\';
        } else if (inDirective || *at == '#') {
            inDirective = true;
        } else if (std::isspace(static_cast<unsigned char>(*at)) == 0) {
            if (*at == ')' || *at == '}') --nesting;
            tokens.push_back({{at, end}, line, nesting});
            if (*at == '(' || *at == '{') ++nesting;
        }
        at = end;
    }
    return tokens;
}

/// Reads a global statement like `layout(location = 1) out highp float a, b = 2;`.
void scanStatement(std::span<const Token> statement, EffectSource& source) {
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
        source.declarations.push_back({.name = std::string(name->text()),
                                       .type = std::string(storage[1].text()) + (next == "[" ? "[]" : ""),
                                       .isOutput = isOutput,
                                       .hasDefault = next == "=",
                                       .line = name->line});
    }
    blank({statement.front().letters.data(), storage->letters.data()});
    if (isOutput) blank(storage->letters);
}

}  // namespace

EffectSource scanEffect(std::string_view glsl) {
    EffectSource source{plainCode(glsl)};
    const std::vector<Token> tokens = tokenize(source.code);
    source.namesEntryPoint = std::ranges::contains(tokens, "effect", &Token::text);
    if (const auto discard = std::ranges::find(tokens, "discard", &Token::text); discard != tokens.end())
        source.discardLine = discard->line;
    for (auto first = tokens.begin(), token = first; token != tokens.end(); ++token) {
        if (token->nesting != 0 || (token->text() != ";" && token->text() != "}")) continue;
        scanStatement({first, token + 1}, source);
        first = token + 1;
    }
    return source;
}

}  // namespace rl
