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

/// A row's cells in a format, with the best ones between `before` and `after`.
std::string markedRow(const Table& table, size_t row, std::string (*escape)(std::string_view),
                      std::string_view separator, std::string_view before, std::string_view after) {
    Row cells;
    for (const std::string& cell : table.rows[row])
        cells.push_back(table.isBest(row, cells.size()) ? fmt::format("{}{}{}", before, escape(cell), after)
                                                        : escape(cell));
    return fmt::format("{}", fmt::join(cells, separator));
}

size_t codePoints(std::string_view text) {
    const auto starts = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
    return static_cast<size_t>(std::ranges::count_if(text, starts));
}

}  // namespace

bool Table::isBest(size_t row, size_t column) const {
    const auto sense = best.find(columns[column]);
    const auto own = parseNumber(rows[row][column]);
    if (sense == best.end() || !own) return false;
    const auto group = static_cast<size_t>(std::ranges::find(columns, "group") - columns.begin());
    bool beatsAny = false;
    for (const Row& other : rows) {
        const auto value = parseNumber(other[column]);
        if (!value || *value == *own || (group < columns.size() && other[group] != rows[row][group])) continue;
        if ((*value < *own) == (sense->second == Best::lowest)) return false;
        beatsAny = true;
    }
    return beatsAny;
}

bool Table::numeric(size_t column) const {
    return std::ranges::all_of(rows, [&](const Row& row) { return row[column].empty() || parseNumber(row[column]); });
}

Table Table::withoutEmptyColumns() const {
    Table kept{.rows = std::vector<Row>(rows.size()), .best = best};
    for (size_t column = 0; column < columns.size(); ++column) {
        if (std::ranges::all_of(rows, [&](const Row& row) { return row[column].empty(); })) continue;
        kept.columns.push_back(columns[column]);
        for (size_t i = 0; i < rows.size(); ++i) kept.rows[i].push_back(rows[i][column]);
    }
    return kept;
}

std::string Table::plain(bool styled) const {
    std::vector<Row> all{columns};
    all.insert(all.end(), rows.begin(), rows.end());
    std::vector<std::string> lines(all.size());
    for (size_t column = 0; column < columns.size(); ++column) {
        size_t width = 0;
        for (const Row& row : all) width = std::max(width, codePoints(row[column]));
        const bool right = numeric(column);
        for (size_t i = 0; i < all.size(); ++i) {
            std::string cell = escaped(all[i][column], {});
            const std::string padding(width - codePoints(cell), ' ');
            if (styled && (i == 0 || isBest(i - 1, column))) cell = fmt::format("\033[1m{}\033[0m", cell);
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
    for (size_t row = 0; row < rows.size(); ++row)
        text += fmt::format("\n| {} |", markedRow(*this, row, escapeMarkdown, " | ", "**", "**"));
    return text + '\n';
}

std::string Table::latex() const {
    std::string text = "% Needs \\usepackage{booktabs}\n\\begin{tabular}{";
    for (size_t column = 0; column < columns.size(); ++column) text += numeric(column) ? 'r' : 'l';
    text += fmt::format("}}\n\\toprule\n{} \\\\\n\\midrule\n", joined(columns, escapeLatex, " & "));
    for (size_t row = 0; row < rows.size(); ++row)
        text += markedRow(*this, row, escapeLatex, " & ", "\\textbf{", "}") + " \\\\\n";
    return text + "\\bottomrule\n\\end{tabular}\n";
}

void Table::print() const {
    const char* noColor = std::getenv("NO_COLOR");
    fmt::print("{}", plain(isatty(STDOUT_FILENO) != 0 && (noColor == nullptr || *noColor == '\0')));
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
