#pragma once

#include <relalg/io/escape.hpp>
#include <relalg/value/display_width.hpp>
#include <relalg/value/function_ref.hpp>
#include <relalg/value/types.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace relalg::detail {

template <class Out>
concept text_output = std::derived_from<Out, std::ostream> || std::same_as<Out, std::string>;

/// Lines up cells for a terminal.
///
///     name   | pay
///     -------+-----
///     Ada    |  120
///     "NULL" | NULL
///
/// A bare NULL is the missing value; text with that spelling is shown in quotes.
class text_table {
public:
    /// Gives the text at a row and a column, or `std::nullopt` for NULL.
    using cell_source = function_ref<std::optional<std::string>(std::size_t, std::size_t)>;

    void add_column(std::string_view name, data_type type) {
        columns_.push_back({.name = escaped_for_terminal(name), .flush_right = is_numeric(type)});
    }

    /// Asks for each cell twice, to measure it and to write it, so that it holds only one line. Of more than
    /// `most_rows` rows it shows the first and the last. It prints nothing where there are no columns.
    template <text_output Out>
    void print(Out& out, std::size_t rows, std::size_t most_rows, cell_source const& cell_at) {
        if (columns_.empty()) {
            return;
        }
        bool const is_cut = rows > most_rows;
        std::size_t const gap = is_cut ? most_rows / 2 : rows;
        std::size_t const lines = is_cut ? most_rows + 1 : rows;
        auto const shown_at = [&](std::size_t line, std::size_t position) {
            return line == gap ? "⋮" : shown(cell_at(line < gap ? line : rows - (lines - line), position));
        };

        for (std::size_t position = 0; column & each : columns_) {
            each.width = display_width(each.name);
            for (std::size_t line = 0; line < lines; ++line) {
                each.width = std::max(each.width, display_width(shown_at(line, position)));
            }
            ++position;
        }
        write_line(out, aligned([&](std::size_t position) { return columns_[position].name; }));
        bool is_writable = write_line(out, rule());
        for (std::size_t line = 0; line < lines && is_writable; ++line) {
            is_writable = write_line(out, aligned([&](std::size_t position) { return shown_at(line, position); }));
        }
    }

    /// Prints cells that are held row by row.
    template <text_output Out>
    void print(Out& out, std::vector<std::optional<std::string>> const& cells) {
        std::size_t const width = columns_.size();
        std::size_t const rows = width > 0 ? cells.size() / width : 0;
        print(out, rows, rows, [&](std::size_t row, std::size_t position) { return cells[row * width + position]; });
    }

private:
    struct column {
        std::string name;
        bool flush_right = false;
        std::size_t width = 0;
    };

    static std::string shown(std::optional<std::string> const& text) {
        if (!text) {
            return "NULL";
        }
        return *text == "NULL" ? "\"NULL\"" : escaped_for_terminal(*text);
    }

    [[nodiscard]] std::string aligned(function_ref<std::string(std::size_t)> cell_at) const {
        std::string line;
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            std::string const cell = cell_at(i);
            std::size_t const padding = columns_[i].width - display_width(cell);
            line += i == 0 ? "" : " | ";
            line.append(columns_[i].flush_right ? padding : 0, ' ');
            line += cell;
            line.append(columns_[i].flush_right ? 0 : padding, ' ');
        }
        line.erase(line.find_last_not_of(' ') + 1);
        return line;
    }

    [[nodiscard]] std::string rule() const {
        std::string line;
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            line += i == 0 ? "" : "-+-";
            line.append(columns_[i].width, '-');
        }
        return line;
    }

    /// Unformatted, so that a width left set on the stream shifts nothing.
    static bool write_line(std::ostream& out, std::string_view line) {
        return !out.write(line.data(), static_cast<std::streamsize>(line.size())).put('\n').fail();
    }

    static bool write_line(std::string& out, std::string_view line) {
        out.append(line) += '\n';
        return true;
    }

    std::vector<column> columns_;
};

}  // namespace relalg::detail
