#include "core/options/chain_text.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace rl {
namespace {

constexpr std::string_view chainSyntax = "+@:";
constexpr std::string_view shaderExtension = ".glsl";

bool startsAsPath(std::string_view text) { return text.starts_with('.') || text.starts_with('/'); }

size_t endOfMethod(std::string_view text) {
    size_t end = text.find_first_of(chainSyntax);
    while (startsAsPath(trim(text)) && end != std::string_view::npos && !isShaderFile(trim(text.substr(0, end))))
        end = text.find_first_of(chainSyntax, end + 1);
    return std::min(end, text.size());
}

}  // namespace

ChainText ChainText::split(std::string_view text) {
    ChainText parts;
    text = trim(text);
    for (bool more = !text.starts_with('@'); more;) {
        const size_t end = endOfMethod(text);
        parts.methods.emplace_back(trim(text.substr(0, end)));
        more = text.substr(end).starts_with('+');
        text.remove_prefix(end + (more ? 1 : 0));
    }
    parts.rest = text;
    return parts;
}

std::string ChainText::join() const {
    std::string text;
    for (const std::string& method : methods) {
        if (&method != methods.data()) text += '+';
        if (!startsAsPath(method) && method.find_first_of(chainSyntax) != std::string::npos) text += "./";
        text += method;
    }
    return text + rest;
}

bool isShaderFile(std::string_view method) { return lowercase(method).ends_with(shaderExtension); }

}  // namespace rl
