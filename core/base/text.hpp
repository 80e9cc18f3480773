#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Reading what users type, and quoting it.
namespace rl {

std::string lowercase(std::string_view text);
std::string_view trim(std::string_view text);

/// The trimmed parts between the separators, empty ones included.
std::vector<std::string> split(std::string_view text, char separator);

/// The finite number that the whole text spells, whatever the locale.
std::optional<double> parseNumber(std::string_view text);

/// Like `parseNumber`, but only for a whole number from `min` to `max`.
std::optional<int> parseWholeNumber(std::string_view text, double min, double max);

/// Joins the words as "a, b or c".
std::string alternatives(std::span<const std::string_view> words);

/// " Did you mean 'x'?" for the candidate that `typed` most likely misspells, or nothing if none is close.
std::string suggestion(std::string_view typed, std::span<const std::string_view> candidates);

/// The index of `typed` among the choices, in any letter case. Throws InputError, whose message starts with `subject`.
size_t choose(std::string_view subject, std::string_view typed, std::span<const std::string_view> choices);

using LetterReplacements = std::map<char, std::string_view>;
std::string withReplacements(std::string_view text, const LetterReplacements& replacements);

/// The text with a backslash before each of `letters`.
std::string withBackslashes(std::string_view text, std::string_view letters);

/// Quotes the word for a POSIX shell, if it needs quotes.
std::string shellQuote(std::string_view word);

}  // namespace rl
