#pragma once

#include <relalg/csv/cell.hpp>
#include <relalg/csv/cell_reader.hpp>
#include <relalg/csv/grid.hpp>
#include <relalg/csv/header.hpp>
#include <relalg/csv/options.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/names.hpp>
#include <relalg/value/null.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Whether a declared heading can hold a row whose cells are all empty.
enum class empty_cells : std::uint8_t { do_not_fit, fit };

/// The data rows of a CSV text, seen through the columns that have the wanted names.
class csv_rows {
public:
    /// Reads the header. `name` is what errors call the input.
    csv_rows(std::istream& in, std::string name, csv_options const& options, name_list wanted, empty_cells empty)
        : grid_(in, std::move(name), adapted(options, empty), wanted), wanted_(wanted), columns_(find_columns()),
          cells_(wanted.size(), cell_reader(options.decimal_mark, options.date_order)) {}

    /// Moves to the next row, if there is one.
    [[nodiscard]] bool next() { return grid_.next(); }

    /// Throws `cause` again, with the place of the current row.
    [[noreturn]] void fail_on_row(error const& cause) const {
        grid_.reader().fail_at(grid_.reader().fields()[0].start, cause.kind(), cause.what());
    }

    /// The current row's value for `wanted[index]`. Throws, naming the place and the attribute, where it is not a T.
    template <class T>
    [[nodiscard]] T get(std::size_t index) {
        std::optional<std::string_view> const text = grid_[columns_[index]];
        if constexpr (nullable<T>) {
            if (is_missing<T>(text)) {
                return T();
            }
        } else if (columns_[index] >= grid_.reader().fields().size()) {
            grid_.fail_on_width();
        }
        cell_reader& cells = cells_[index];
        bool const had_mark = cells.decimal_mark().has_value();
        auto value = cells.read<present_t<T>>(text.value_or(""), [&](cell_test const& test) { search(index, test); });
        if (!value) {
            fail_on_cell<present_t<T>>(index);
        }
        if (number<T> && !had_mark && cells.decimal_mark()) {
            check_decimal_marks(index);
        }
        return *std::move(value);
    }

private:
    /// The declared names show where the header is, so there is one unless the caller says not.
    static csv_options adapted(csv_options options, empty_cells empty) {
        options.header = options.header.value_or(true);
        options.keep_empty_rows = options.keep_empty_rows && empty == empty_cells::fit;
        return options;
    }

    /// With no header, the attributes take the columns in order.
    [[nodiscard]] std::vector<std::size_t> find_columns() const {
        std::vector<std::string_view> const header = trimmed_names(grid_.header());
        bool const are_in_order = !grid_.layout().has_header || grid_.layout().is_verbatim;
        std::vector<std::size_t> positions;
        std::vector<std::string_view> missing;
        std::vector<std::string_view> repeated;
        for (std::size_t i = 0; i < wanted_.size(); ++i) {
            std::size_t const found = !are_in_order       ? find_column(header, wanted_, i)
                                      : i < header.size() ? i
                                                          : not_found;
            if (!is_position(found)) {
                (found == not_found ? missing : repeated).push_back(wanted_[i]);
            }
            positions.push_back(found);
        }
        auto const fail_on_header = [&](std::string const& cause) {
            grid_.reader().fail_at({grid_.first_line(), 1}, error_kind::name, cause);
        };
        if (!missing.empty() && !grid_.layout().has_header) {
            fail_on_header("the first row has no field for " + quoted_list(missing));
        }
        if (!missing.empty()) {
            fail_on_header("the header lacks " + quoted_list(missing) + "; it has " + quoted_list(header));
        }
        if (!repeated.empty()) {
            fail_on_header("the header repeats " + quoted_list(repeated));
        }
        return positions;
    }

    /// Looks a bounded way ahead, so that memory stays bounded too.
    void search(std::size_t index, cell_test const& test) {
        constexpr std::size_t most_lines = 100'000;
        constexpr std::size_t most_bytes = std::size_t{4} << 20U;
        csv_grid ahead(grid_, grid_.reader().peek_lines(most_lines, most_bytes));
        try {
            while (ahead.next() && !test(without_spaces_around(ahead[columns_[index]].value_or("")))) {
            }
        } catch (error const&) {
            // The text may end inside quotes. A real fault is reported when its row is reached.
        }
    }

    /// A point that was only assumed in one column does not stand beside decimal commas in another.
    void check_decimal_marks(std::size_t newest) const {
        auto const assuming =
            std::find_if(cells_.begin(), cells_.end(), [](auto const& cells) { return cells.assumes_point(); });
        bool const has_commas =
            std::any_of(cells_.begin(), cells_.end(), [](auto const& cells) { return cells.decimal_mark() == ','; });
        if (assuming == cells_.end()) {
            return;
        }
        std::string const name = quoted_for_message(wanted_[static_cast<std::size_t>(assuming - cells_.begin())]);
        if (has_commas) {
            fail_at_cell(newest, "the points in " + name + " may mark decimals or thousands; "
                                     + std::string(decimal_mark_advice));
        }
        if (cells_[newest].assumes_point() && grid_.layout().delimiter == ';') {
            grid_.warn(": the column " + quoted_for_message(wanted_[newest]) + " " + remark_on_assumed_point());
        }
    }

    template <class T>
    [[noreturn]] void fail_on_cell(std::size_t index) const {
        std::string_view const text = grid_[columns_[index]].value_or("");
        std::string const name = quoted_for_message(wanted_[index]);
        if (without_spaces_around(text).empty()) {
            fail_at_cell(index, name + " must be " + expected_cell<T>()
                                    + ", but the cell is empty; declare it std::optional to allow NULL");
        }
        fail_at_cell(index, name + " " + cells_[index].complaint<T>(text));
    }

    [[noreturn]] void fail_at_cell(std::size_t index, std::string const& cause) const {
        grid_.reader().fail_at(grid_.reader().fields()[columns_[index]].start, error_kind::value, cause);
    }

    csv_grid grid_;
    name_list wanted_;
    std::vector<std::size_t> columns_;
    std::vector<cell_reader> cells_;
};

}  // namespace relalg::detail
