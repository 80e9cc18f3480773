#include "core/report/table.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/text.hpp"

namespace rl {
namespace {

using Row = std::vector<std::string>;

/// Control characters become spaces: no format here can hold them all, and a terminal would obey them.
std::string escaped(std::string_view text, const LetterReplacements& escapes) {
    std::string safe = withReplacements(text, escapes);
    std::ranges::replace_if(safe, [](unsigned char letter) { return std::iscntrl(letter) != 0; }, ' ');
    return safe;
}

std::string escapeCsv(std::string_view text) {
    std::string cell = escaped(text, {{'"', "\"\""}});
    const bool formula = trim(cell).find_first_of("=+-@") == 0 && !parseNumber(cell);
    if (formula) cell.insert(0, "'");  // Else a spreadsheet would run it.
    return cell.find_first_of(",;\"") == std::string::npos ? cell : fmt::format("\"{}\"", cell);
}

std::string escapeLatex(std::string_view text) {
    static const LetterReplacements escapes{{'\\', "\\textbackslash{}"},
                                            {'~', "\\textasciitilde{}"},
                                            {'^', "\\textasciicircum{}"},
                                            {'<', "\\textless{}"},
                                            {'>', "\\textgreater{}"},
                                            {'|', "\\textbar{}"},
                                            {'[', "{[}"},
                                            {'*', "{*}"},
                                            {'&', "\\&"},
                                            {'%', "\\%"},
                                            {'$', "\\$"},
                                            {'#', "\\#"},
                                            {'_', "\\_"},
                                            {'{', "\\{"},
                                            {'}', "\\}"}};
    return escaped(text, escapes);
}

std::string joined(Row cells, std::string (*escape)(std::string_view), std::string_view separator) {
    std::ranges::transform(cells, cells.begin(), escape);
    return fmt::format("{}", fmt::join(cells, separator));
}

size_t codePoints(std::string_view text) {
    const auto starts = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
    return static_cast<size_t>(std::ranges::count_if(text, starts));
}

}  // namespace

bool Table::numeric(size_t column) const {
    return std::ranges::all_of(rows, [&](const Row& row) { return row[column].empty() || parseNumber(row[column]); });
}

Table Table::withoutEmptyColumns() const {
    Table kept{.rows = std::vector<Row>(rows.size())};
    for (size_t column = 0; column < columns.size(); ++column) {
        if (std::ranges::all_of(rows, [&](const Row& row) { return row[column].empty(); })) continue;
        kept.columns.push_back(columns[column]);
        for (size_t i = 0; i < rows.size(); ++i) kept.rows[i].push_back(rows[i][column]);
    }
    return kept;
}

std::string Table::plain() const {
    std::vector<Row> all{columns};
    all.insert(all.end(), rows.begin(), rows.end());
    std::vector<std::string> lines(all.size());
    for (size_t column = 0; column < columns.size(); ++column) {
        size_t width = 0;
        for (const Row& row : all) width = std::max(width, codePoints(row[column]));
        const bool right = numeric(column);
        for (size_t i = 0; i < all.size(); ++i) {
            const std::string cell = escaped(all[i][column], {});
            const std::string padding(width - codePoints(cell), ' ');
            lines[i] += fmt::format("{}{}  ", right ? padding : cell, right ? cell : padding);
        }
    }
    std::string text;
    for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    return text;
}

std::string Table::csv() const {
    std::string text = joined(columns, escapeCsv, ",") + '\n';
    for (const Row& row : rows) text += joined(row, escapeCsv, ",") + '\n';
    return text;
}

std::string Table::markdown() const {
    std::string text = fmt::format("| {} |\n|", joined(columns, escapeMarkdown, " | "));
    for (size_t column = 0; column < columns.size(); ++column) text += numeric(column) ? "--:|" : "---|";
    for (const Row& row : rows) text += fmt::format("\n| {} |", joined(row, escapeMarkdown, " | "));
    return text + '\n';
}

std::string Table::latex() const {
    std::string text = "% Needs \\usepackage{booktabs}\n\\begin{tabular}{";
    for (size_t column = 0; column < columns.size(); ++column) text += numeric(column) ? 'r' : 'l';
    text += fmt::format("}}\n\\toprule\n{} \\\\\n\\midrule\n", joined(columns, escapeLatex, " & "));
    for (const Row& row : rows) text += joined(row, escapeLatex, " & ") + " \\\\\n";
    return text + "\\bottomrule\n\\end{tabular}\n";
}

void Table::print() const {
    const char* noColor = std::getenv("NO_COLOR");
    std::string text = plain();
    if (isatty(STDOUT_FILENO) != 0 && (noColor == nullptr || *noColor == '\0')) {
        text.insert(text.find('\n'), "\033[0m").insert(0, "\033[1m");
    }
    fmt::print("{}", text);
}

std::string escapeXml(std::string_view text) {
    static const LetterReplacements escapes{{'&', "&amp;"},  {'<', "&lt;"},   {'>', "&gt;"},
                                            {'"', "&quot;"}, {'\'', "&#39;"}, {'\n', "&#10;"}};
    return escaped(text, escapes);
}

std::string escapeMarkdown(std::string_view text) {
    static const LetterReplacements escapes{{'\\', "\\\\"}, {'|', "\\|"}, {'*', "\\*"},  {'_', "\\_"},  {'`', "\\`"},
                                            {'[', "\\["},   {']', "\\]"}, {'<', "&lt;"}, {'>', "&gt;"}, {'&', "&amp;"},
                                            {'~', "\\~"},   {'$', "\\$"}, {'#', "\\#"}};
    return escaped(text, escapes);
}

std::string msText(double ms) {
    if (ms < 1) return fmt::format("{:.3f}", ms);
    if (ms < 10) return fmt::format("{:.2f}", ms);
    return fmt::format("{:.{}f}", ms, ms < 1000 ? 1 : 0);
}

}  // namespace rl
