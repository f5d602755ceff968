#pragma once

#include <relalg/io/escape.hpp>
#include <relalg/value/display_width.hpp>
#include <relalg/value/types.hpp>

#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Lines up cells for a terminal. Add every column, then the cells row by row.
///
///     name   | pay
///     -------+-----
///     Ada    |  120
///     "NULL" | NULL
///
/// A bare NULL is the missing value; text with that spelling is shown in quotes.
class text_table {
public:
    void add_column(std::string_view name, data_type type) {
        bool const is_number = type == data_type::integer || type == data_type::real;
        columns_.push_back({.width = 0, .flush_right = is_number});
        add_shown(escaped_for_terminal(name), columns_.back());
    }

    /// `std::nullopt` is NULL.
    void add_cell(std::optional<std::string> text) {
        if (!text) {
            add_to_row("NULL");
        } else if (*text == "NULL") {
            add_to_row("\"NULL\"");
        } else {
            add_to_row(escaped_for_terminal(*text));
        }
    }

    /// Adds a row that stands for rows left out. Call it between two rows.
    void add_elision() {
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            add_to_row("⋮");
        }
    }

    /// Prints nothing where there are no columns.
    void print(std::ostream& out) const {
        for (std::size_t first = 0; first < cells_.size(); first += columns_.size()) {
            write_line(out, row_from(first));
            if (first == 0) {
                write_line(out, rule());
            }
        }
    }

private:
    struct column {
        std::size_t width;
        bool flush_right;
    };

    void add_to_row(std::string shown) { add_shown(std::move(shown), columns_.at(next_column())); }

    [[nodiscard]] std::size_t next_column() const { return columns_.empty() ? 0 : cells_.size() % columns_.size(); }

    void add_shown(std::string shown, column& place) {
        if (std::size_t const width = display_width(shown); width > place.width) {
            place.width = width;
        }
        cells_.push_back(std::move(shown));
    }

    [[nodiscard]] std::string row_from(std::size_t first) const {
        std::string line;
        for (std::size_t i = 0; i < columns_.size() && first + i < cells_.size(); ++i) {
            std::string const& cell = cells_[first + i];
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
    static void write_line(std::ostream& out, std::string_view line) {
        out.write(line.data(), static_cast<std::streamsize>(line.size())).put('\n');
    }

    std::vector<column> columns_;
    std::vector<std::string> cells_;  ///< As shown, the names first.
};

}  // namespace relalg::detail
