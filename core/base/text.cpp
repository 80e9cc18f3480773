#include "core/base/text.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/error.hpp"

namespace rl {
namespace {

size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j < row.size(); ++j) {
            const size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
            diagonal = std::exchange(row[j], best);
        }
    }
    return row.back();
}

}  // namespace

std::string lowercase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        parts.emplace_back(trim(text.substr(start, end - start)));
        start = end + 1;
    }
    return parts;
}

std::optional<double> parseNumber(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end() || !std::isfinite(number)) return std::nullopt;
    return number;
}

std::optional<int> parseWholeNumber(std::string_view text, double min, double max) {
    const auto number = parseNumber(text);
    if (!number || *number < min || *number > max || *number != std::floor(*number)) return std::nullopt;
    return static_cast<int>(*number);
}

std::string alternatives(std::span<const std::string_view> words) {
    std::string list;
    for (size_t i = 0; i < words.size(); ++i) {
        if (i > 0) list += i + 1 == words.size() ? " or " : ", ";
        list += words[i];
    }
    return list;
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> candidates) {
    const std::string word = lowercase(typed);
    std::string_view closest;
    size_t limit = std::max<size_t>(word.size() / 3, word.size() > 3 ? 2 : 1) + 1;
    for (const std::string_view candidate : candidates) {
        const std::string whole = lowercase(candidate);
        const std::string leaf = whole.substr(whole.rfind('.') + 1);  // "backfaces" finds "ssr.backfaces".
        size_t distance = std::min(editDistance(word, whole), editDistance(word, leaf));
        if (word.size() > 2 && (leaf.starts_with(word) || leaf.ends_with(word))) distance = std::min(distance, 1UL);
        if (distance < limit) {
            limit = distance;
            closest = candidate;
        }
    }
    return closest.empty() ? "" : fmt::format(" Did you mean '{}'?", closest);
}

size_t choose(std::string_view subject, std::string_view typed, std::span<const std::string_view> choices) {
    const auto found = std::ranges::find(choices, lowercase(trim(typed)), lowercase);
    if (found != choices.end()) return static_cast<size_t>(found - choices.begin());
    throw InputError("{} must be {}, not '{}'.{}", subject, alternatives(choices), typed, suggestion(typed, choices));
}

std::string withReplacements(std::string_view text, const LetterReplacements& replacements) {
    std::string result;
    for (const char letter : text) {
        const auto found = replacements.find(letter);
        result += found == replacements.end() ? std::string_view(&letter, 1) : found->second;
    }
    return result;
}

std::string withBackslashes(std::string_view text, std::string_view letters) {
    std::string result;
    for (const char letter : text) {
        if (letters.contains(letter)) result += '\\';
        result += letter;
    }
    return result;
}

std::string shellQuote(std::string_view word) {
    const auto plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || std::string_view("+,-./:=@_").contains(static_cast<char>(letter));
    };
    if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
    return fmt::format("'{}'", withReplacements(word, {{'\'', "'\\''"}}));
}

}  // namespace rl
