#pragma once

#include <relalg/io/escape.hpp>
#include <relalg/output/row_writer.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace relalg::detail {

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
    return escaped_for_terminal(cell);
}

/// Writes a table of GitHub's Markdown. NULL is in italics, which no text can be.
class markdown_writer final : public row_writer {
public:
    using row_writer::row_writer;

    void begin(std::span<output_column const> columns) override {
        for (output_column const& column : columns) {
            add_field(column.name);
        }
        end_record();
        for (output_column const& column : columns) {
            pending += is_numeric(column.type) ? "| ---: " : "| --- ";
        }
        end_record();
    }

    void add_cell(data_type type, std::string_view text) override {
        pending.append("| ").append(type == data_type::null ? "*NULL*" : markdown_cell(text)).append(" ");
    }

    void end_record() override {
        pending += "|\n";
        send();
    }
};

}  // namespace relalg::detail
