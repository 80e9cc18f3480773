#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace rl {

/// Rows of text. Whatever a cell holds stays text in every format. Columns of numbers are aligned right.
struct Table {
    enum class Best { lowest, highest };

    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> rows;
    std::map<std::string, Best> best;  ///< The columns whose best value is set in bold, in every format that has bold.

    /// Rows compete within their "group", if there is such a column. A number that stands alone is not the best.
    [[nodiscard]] bool isBest(size_t row, size_t column) const;
    [[nodiscard]] bool numeric(size_t column) const;
    [[nodiscard]] Table withoutEmptyColumns() const;

    /// `styled` adds a terminal's codes for bold.
    [[nodiscard]] std::string plain(bool styled = false) const;
    [[nodiscard]] std::string csv() const;
    [[nodiscard]] std::string markdown() const;
    /// A tabular with the rules of the booktabs package.
    [[nodiscard]] std::string latex() const;

    /// To stdout, styled on a terminal unless NO_COLOR is set.
    void print() const;
};

/// For text and attribute values in XML, SVG and HTML.
std::string escapeXml(std::string_view text);
std::string escapeMarkdown(std::string_view text);

/// A time in milliseconds, to about three digits: "0.312", "12.3", "1234".
std::string msText(double ms);

}  // namespace rl
