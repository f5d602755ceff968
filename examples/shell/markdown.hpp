#pragma once

#include <relalg/io/escape.hpp>
#include <relalg/table/results.hpp>

#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

namespace shell {

/// `text` as a cell that renders as just that text: no emphasis, link, HTML or new column.
inline std::string markdown_cell(std::string_view text) {
    constexpr std::string_view markup = "\\`*_[]<>|&~$";
    std::string cell;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\n') {
            cell += "<br>";
        } else if (!text.substr(i).starts_with("\r\n")) {
            cell.append(markup.find(text[i]) == std::string_view::npos ? "" : "\\") += text[i];
        }
    }
    return relalg::detail::escaped_for_terminal(cell);
}

/// NULL is in italics, which no text can be.
inline void write_markdown(std::ostream& out, relalg::table const& rows) {
    std::string rule = "|";
    out << '|';
    for (relalg::table_column const& column : rows.columns()) {
        out << ' ' << markdown_cell(column.name) << " |";
        rule += relalg::detail::is_numeric(column.type) ? " ---: |" : " --- |";
    }
    out << '\n' << rule << '\n';
    relalg::detail::column_views const columns = relalg::detail::data_of(rows).rows->views();
    for (relalg::detail::row_id row = 0; row < rows.size(); ++row) {
        out << '|';
        for (relalg::detail::column_view const& column : columns) {
            std::optional<std::string> const text = relalg::detail::text_at_row(column, row);
            out << ' ' << (text ? markdown_cell(*text) : "*NULL*") << " |";
        }
        out << '\n';
    }
}

}  // namespace shell
